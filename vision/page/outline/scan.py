"""Tells a picture that is all paper, as a scan is, from a photo of a sheet on a table."""

import cv2
import numpy as np

from vision.arrays import Image
from vision.geometry import shrunk, unit
from vision.page.outline.mask import SheetMask
from vision.page.outline.search import Tracing

# The rim is looked at a little way in, since a scanner's lid may show along an edge.
_RIM_PX = 16
# Paper is at least this bright, and nearly all of a rim of paper has this share of its brightness.
_DARKEST_PAPER, _DIMMEST_RIM = 110, 0.8
# An outline round this share of the picture is the picture's own.
_WHOLE_PICTURE = 0.9
# Lines on a scan make a weak outline, or a printed frame within this many radians of upright.
_STRONGEST_PATCH, _UPRIGHT, _SAME_PAPER_LEVELS = 0.65, 0.02, 5
# The light is compared in this many patches each way. In a scan it varies by less than this share.
_PATCHES, _UNEVEN_LIGHT = 10, 0.04
_STROKE_LEVELS, _LEAST_STROKE_PX = 10, 50
# In a black-and-white scan of squares, nearly every pixel is beside white, and a good share are black.
_WHITE, _BESIDE_WHITE_SHARE, _BLACK, _BLACK_SHARE = 245, 0.98, 128, 0.08


def is_plain_scan(colours: Image, mask: SheetMask) -> bool:
    """Whether a small picture is so plainly a scan that no outline need be looked for."""
    return bool(
        np.mean(mask.paper > 0.5) > _WHOLE_PICTURE and _has_rim_of_paper(colours) and is_evenly_lit(colours)
    )


def paper_fills_frame(colours: Image, best: Tracing | None) -> bool:
    """Whether a small picture is paper right out to its rim, rather than the sheet that `best` goes round."""
    if not _has_rim_of_paper(colours):
        return False
    if best is None:
        return True
    inside = (
        cv2.fillPoly(np.zeros(colours.shape[:2], np.uint8), [np.rint(best.corners_px).astype(np.int32)], 1)[
            ::2, ::2
        ]
        > 0
    )
    if inside.mean() > _WHOLE_PICTURE:
        return True
    # Ruling and pencil lines can close round a patch of a scan, but the paper is the same on both sides.
    sparse = colours[::2, ::2]
    step = np.median(sparse[inside], axis=0) - np.median(sparse[~inside], axis=0)
    is_upright = (
        np.abs(unit(best.corners_px - np.roll(best.corners_px, 1, axis=0))).min(axis=1).max() < _UPRIGHT
    )
    may_be_patch = best.strength < _STRONGEST_PATCH or (is_upright and not best.has_crease)
    return bool(may_be_patch and np.abs(step).max() <= _SAME_PAPER_LEVELS and is_evenly_lit(colours))


def is_evenly_lit(colours: Image) -> bool:
    """Whether a picture of paper is as even as a scanner makes it. Each half may have its own shade."""
    grey = cv2.cvtColor(shrunk(colours, 0.25), cv2.COLOR_BGR2GRAY)
    paper = cv2.resize(
        cv2.dilate(grey, np.ones((7, 7), np.uint8)), (_PATCHES, _PATCHES), interpolation=cv2.INTER_AREA
    )
    level = np.log(paper[1:-1, 1:-1] + 1.0)
    # Along the crease, a scan does not change.
    return bool(min(np.ptp(level, axis=axis).mean() for axis in (0, 1)) < _UNEVEN_LIGHT)


def is_blank(colours: Image) -> bool:
    """Whether a small picture has no strokes at all."""
    strokes = cv2.morphologyEx(
        cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY), cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8)
    )
    return bool(np.count_nonzero(strokes > _STROKE_LEVELS) < _LEAST_STROKE_PX)


def _has_rim_of_paper(colours: Image) -> bool:
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
    rim = np.concatenate([grey[_RIM_PX], grey[-_RIM_PX - 1], grey[:, _RIM_PX], grey[:, -_RIM_PX - 1]])
    paper = float(np.percentile(grey[::4, ::4], 70))
    return bool(
        paper > _DARKEST_PAPER and np.percentile(cv2.medianBlur(rim[None], 5), 15) > _DIMMEST_RIM * paper
    )


def is_black_ruling_on_white(pixels: Image) -> bool:
    """Whether it is a black-and-white scan of squares, which looks grey and full of edges when small."""
    green = pixels[::3, ::3, 1].copy()
    between_lines = cv2.dilate(green, np.ones((5, 5), np.uint8))
    return bool(
        np.mean(between_lines > _WHITE) > _BESIDE_WHITE_SHARE and np.mean(green < _BLACK) > _BLACK_SHARE
    )
