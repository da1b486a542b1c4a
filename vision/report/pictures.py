"""Pictures of a ruling: the sheet with its marks joined to their landings, and the view under the lamp."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from rules.referee.questions import Region
from rules.referee.rulings import MarkRuling
from rules.sheet import Cross, Hit, Mark, MarkSizes, Point, Polyline, fold
from vision.arrays import Image, Points
from vision.geometry import sample
from vision.page import FlatSheet, Page
from vision.read.ink import paper_colour

PX_PER_MM = 5.0
EVIDENCE_SIDE_PX = 480
JPEG_QUALITY = 85
_LEAST_VIEW_MM = 44.0
_VOID_CROSS_MM, _VOID_DASH_MM = 13.0, 3.5
_SUBPIXEL_BITS = 4

Colour = tuple[int, int, int]  # blue, green, red
HIT: Colour = (40, 30, 190)
MISS: Colour = (125, 95, 40)
_WHITE: Colour = (255, 255, 255)
_FOLDED_INK: Colour = (20, 125, 240)
_TARGET_INK: Colour = (60, 35, 25)
_LAMP_LIGHT: Colour = (232, 249, 255)


def clean_sheet(page: Page) -> FlatSheet:
    """The flat sheet in even light, with white where the table was."""
    flat = page.flat(PX_PER_MM)
    evened = cv2.divide(flat.pixels, np.maximum(paper_colour(flat.pixels, PX_PER_MM), 1), scale=255)
    evened[flat.beyond(page.corners_mm)] = 255
    # Faint pencil is darkened until it can be seen on a screen.
    darkest = float(np.percentile(evened[::3, ::3, 1], 0.4))
    levels = 255 - np.maximum(251 - np.arange(256), 0) * np.clip(170 / (256 - darkest), 1, 3)
    return FlatSheet(cv2.LUT(evened, np.clip(levels, 0, 255).astype(np.uint8)), PX_PER_MM, flat.origin_px)


def encode(picture: Image, suffix: str = ".jpg") -> bytes:
    """The picture as the bytes of a file with that suffix."""
    settings = (
        [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1] if suffix == ".jpg" else []
    )
    return cv2.imencode(suffix, picture, settings)[1].tobytes()


def focus_mm(mark: Mark, hits: Sequence[Hit] = ()) -> Point:
    """The point of a mark that matters most: an X's crossing, or where an arrow passes what it hit."""
    if isinstance(mark, Cross):
        return mark.at
    along = np.vstack([np.linspace(dash[0], dash[-1], 26) for dash in mark.dashes])
    if not hits:
        return tuple(np.mean(mark.dashes[len(mark.dashes) // 2], axis=0).tolist())
    piece = hits[0].piece
    target = piece.centre if piece.side is mark.side else fold(piece.centre)
    return tuple(along[np.linalg.norm(along - target, axis=1).argmin()].tolist())


def evidence_square(mark: Mark, hits: Sequence[Hit]) -> tuple[Points, float]:
    """The centre and the side, in millimetres, of what a mark's evidence shows."""
    points = np.vstack(_landed_strokes(mark))
    if hits and not isinstance(mark, Cross):
        points = np.array([fold(focus_mm(mark, [hit])) for hit in hits])
    side_mm = np.ptp(points, axis=0).max() + _LEAST_VIEW_MM * (1 if isinstance(mark, Cross) else 1.4)
    return (points.min(axis=0) + points.max(axis=0)) / 2, float(side_mm)


def evidence(sheet: FlatSheet, mark: Mark, hits: Sequence[Hit], sizes: MarkSizes) -> Image:
    """The two halves' real ink laid over each other, as under the lamp, about where the mark lands."""
    strokes = _landed_strokes(mark)
    view, grid_mm = _view(*evidence_square(mark, hits))
    lamp = np.full((*grid_mm.shape[:2], 3), _LAMP_LIGHT, np.float32)
    for colour, seen_mm in ((_TARGET_INK, grid_mm), (_FOLDED_INK, grid_mm * (1, -1))):
        ink = 1 - sample(sheet.pixels, sheet.to_px(seen_mm)).min(axis=-1, keepdims=True) / np.float32(255)
        lamp *= 1 - np.minimum(1.3 * ink, 1) * (1 - np.float32(colour) / 255)  # type: ignore[arg-type]
    # Folded, nothing lies beyond the crease.
    lamp[grid_mm[..., 1] * strokes[0][0][1] < 0] = 200
    view.pixels[:] = lamp
    if isinstance(mark, Cross):
        _ring(view, strokes[0][0], sizes.cross_radius_mm, HIT if hits else MISS, 2)
    else:
        _lines(view, strokes, HIT if hits else MISS, 2)
    _scale_bar(view)
    return view.pixels


def close_up(sheet: FlatSheet, region: Region | None) -> Image:
    """A square of the sheet as drawn, with a ring on its middle; or the whole sheet. It shows no landing."""
    if region is None:
        return sheet.pixels
    view, grid_mm = _view(np.array(region.centre), region.side_mm)
    view.pixels[:] = sample(sheet.pixels, sheet.to_px(grid_mm))
    if region.ringed_mm:
        _ring(view, region.centre, region.ringed_mm, _FOLDED_INK, 3)
    return view.pixels


def erase_ink(sheet: FlatSheet, void: Iterable[Polyline]) -> FlatSheet:
    """The sheet with void ink painted out, so that no picture gives away where it would have landed."""
    painted = FlatSheet(sheet.pixels.copy(), sheet.px_per_mm, sheet.origin_px)
    for line in void:
        width_mm = _VOID_CROSS_MM if len(line) == 1 else _VOID_DASH_MM
        _lines(painted, [line * 2], _WHITE, round(width_mm * sheet.px_per_mm))
    return painted


def annotated(sheet: FlatSheet, rulings: Sequence[MarkRuling], sizes: MarkSizes, caption: str) -> Image:
    """Each mark, numbered and joined to its landing: a filled disc for a hit, a ring for a miss."""
    canvas = FlatSheet(sheet.pixels.copy(), sheet.px_per_mm, sheet.origin_px)
    for ruling in rulings:
        mark, colour = ruling.mark, HIT if ruling.all_hits else MISS
        at = focus_mm(mark, ruling.all_hits)
        dots = np.linspace(at, fold(at), int(abs(at[1])) + 2)
        _lines(canvas, [[dot, dot + np.array([0, 0.5])] for dot in dots], colour, 1)
        if isinstance(mark, Cross):
            _ring(canvas, fold(at), sizes.cross_radius_mm, colour, cv2.FILLED if ruling.all_hits else 2)
        else:
            _lines(
                canvas, [list(map(fold, dash)) for dash in mark.dashes], colour, 5 if ruling.all_hits else 2
            )
    for number, ruling in enumerate(rulings, 1):
        badge_mm = np.add(focus_mm(ruling.mark, ruling.all_hits), (5.5, -5.5))
        _ring(canvas, badge_mm, 3.2, HIT if ruling.all_hits else MISS, cv2.FILLED)
        _text(canvas.pixels, f"{number}{'' if ruling.sure else '?'}", canvas.to_px(badge_mm), 0.55, _WHITE)
    banner = np.full((70, canvas.pixels.shape[1], 3), _TARGET_INK, np.uint8)
    width_px = cv2.getTextSize(caption, cv2.FONT_HERSHEY_SIMPLEX, 1, 1)[0][0]
    _text(
        banner,
        caption,
        np.array(banner.shape[1::-1]) / 2,
        min(1.1, 0.94 * banner.shape[1] / width_px),
        _WHITE,
    )
    return np.vstack([banner, canvas.pixels])


def _landed_strokes(mark: Mark) -> list[list[Point]]:
    return [[fold(mark.at)]] if isinstance(mark, Cross) else [list(map(fold, dash)) for dash in mark.dashes]


def _view(centre_mm: Points, side_mm: float) -> tuple[FlatSheet, Points]:
    """An empty square picture about a point, and the place of each of its pixels."""
    zoom = EVIDENCE_SIDE_PX / side_mm
    left, top = (round(EVIDENCE_SIDE_PX / 2 - each * zoom) for each in centre_mm)
    view = FlatSheet(np.empty((EVIDENCE_SIDE_PX, EVIDENCE_SIDE_PX, 3), np.uint8), zoom, (left, top))
    return view, view.to_mm(np.stack(np.meshgrid(*[np.arange(EVIDENCE_SIDE_PX)] * 2), axis=-1))


def _fixed(canvas: FlatSheet, points_mm: ArrayLike) -> Image:
    return np.rint(canvas.to_px(points_mm) * 2**_SUBPIXEL_BITS).astype(np.int32)


def _ring(canvas: FlatSheet, centre_mm: ArrayLike, radius_mm: float, colour: Colour, thickness: int) -> None:
    radius = round(radius_mm * canvas.px_per_mm * 2**_SUBPIXEL_BITS)
    cv2.circle(
        canvas.pixels,
        _fixed(canvas, centre_mm).tolist(),
        radius,
        colour,
        thickness,
        cv2.LINE_AA,
        _SUBPIXEL_BITS,
    )


def _lines(canvas: FlatSheet, lines_mm: Iterable[ArrayLike], colour: Colour, thickness: int) -> None:
    paths = [_fixed(canvas, line) for line in lines_mm]
    cv2.polylines(canvas.pixels, paths, False, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def _text(picture: Image, text: str, centre_px: Points, size: float, colour: Colour) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, size, 1)
    corner = round(centre_px[0] - width / 2), round(centre_px[1] + height / 2.8)
    cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, size, colour, 1, cv2.LINE_AA)


def _scale_bar(view: FlatSheet) -> None:
    length_px, row = math.ceil(10 * view.px_per_mm), EVIDENCE_SIDE_PX - 16
    cv2.line(view.pixels, (16, row), (16 + length_px, row), MISS, 3)
    _text(view.pixels, "10 mm", np.array([16 + max(length_px, 50) / 2, row - 14]), 0.55, MISS)
