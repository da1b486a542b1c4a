"""Finds what lies on the sheet: a hand, a pencil, a coin, an eraser."""

import cv2
import numpy as np

from vision.arrays import Image, Mask, Points
from vision.change.masks import disc, grown, parts_touching, resized
from vision.page import FlatSheet
from vision.read.ink import PX_PER_MM

_PX_PER_MM = 1.5
# No stroke is this wide, and no pencil is narrower. The larger disc is wider than a coin.
_THINNEST_PX, _WIDEST_PX = 7, 43
# A heavy dot or a blotted-out life is solid too, but smaller than this.
_LEAST_AREA_MM2 = 110.0
# Paper in most shadows keeps its colour to within this, as a log ratio; a hand does not.
_OFF_COLOUR = 0.2
# Shares of the paper's light. No shadow is as dark as the first. A silver coin is as dark as the second.
_BLACK, _GREY = 0.3, 0.8
# A coin's rim changes the light by at least this share in a millimetre; a shadow's edge is softer.
_SHARP_RIM = 0.07
_LARGEST_GREY_MM2 = 1200.0
# A tinted shadow is known by old ink that shows through it.
_LEAST_INK_IN_SHADOW_PX, _MOST_LOST_IN_SHADOW = 150, 0.25
# A thing's own shadow lies this close round it, and a pencil's point this far beyond its solid part.
_MARGIN_MM, _POINT_MM = 2.0, 20.0


def find_covers(colours: FlatSheet, corners_mm: Points, old_ink: Mask, lost: Mask) -> Mask:
    """Where solid things hide the paper, given where the last photo had ink and which of that is lost."""
    zoom = _PX_PER_MM / colours.px_per_mm
    small = cv2.resize(colours.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    on_paper = resized(~colours.beyond(corners_mm), small)
    without_ink = cv2.morphologyEx(small, cv2.MORPH_CLOSE, disc(_THINNEST_PX))
    light = without_ink.max(axis=-1)
    around = cv2.morphologyEx(light, cv2.MORPH_CLOSE, np.ones((_WIDEST_PX,) * 2, np.uint8))
    shade = light / np.maximum(around, 1).astype(np.float32)
    covers = np.zeros(shade.shape, bool)
    for patches in (*_coloured(without_ink, on_paper), shade < _BLACK, _grey_islands(shade, on_paper)):
        covers |= _solid(patches & on_paper, old_ink, lost)
    return resized(covers, colours.pixels)


def hidden_by(covers: Mask, stray_ink: Mask) -> Mask:
    """The covers with all that belongs to them: a margin, and whatever joins them that would pass for ink."""
    if not covers.any():
        return covers
    near = cv2.distanceTransform((~covers).astype(np.uint8), cv2.DIST_L2, 3) < _POINT_MM * PX_PER_MM
    return grown(parts_touching(grown(covers, _MARGIN_MM / 2) | (stray_ink & near), covers), _MARGIN_MM / 2)


def _coloured(without_ink: Image, on_paper: Mask) -> tuple[Mask, Mask]:
    """What is redder than the paper, and what differs in any other way: a hand may lie in its own shadow."""
    logs = cv2.log(without_ink.astype(np.float32) + 8)
    hues = logs[..., [0, 2]] - logs[..., [1]]
    brighter = on_paper & (logs[..., 1] >= np.median(logs[on_paper][:, 1]))
    tints = hues - np.median(hues[brighter], axis=0)
    off = np.hypot(tints[..., 0], tints[..., 1]) > _OFF_COLOUR
    reddish = tints[..., 1] > _OFF_COLOUR / 2
    return off & reddish, off & ~reddish


def _grey_islands(shade: Image, on_paper: Mask) -> Mask:
    """Small grey patches with a sharp rim and paper all round. A shadow comes in from the sheet's edge."""
    grey = ((shade < _GREY) | ~on_paper).astype(np.uint8)
    count, parts, sizes, _ = cv2.connectedComponentsWithStats(grey)
    rim = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, disc(3)) * grey > 0
    steps = cv2.morphologyEx(shade, cv2.MORPH_GRADIENT, disc(3)) * _PX_PER_MM / 2
    rim_px = np.bincount(parts[rim], minlength=count)
    sharp = np.bincount(parts[rim], steps[rim], count) > _SHARP_RIM * rim_px
    small = sizes[:, cv2.CC_STAT_AREA] < _LARGEST_GREY_MM2 * _PX_PER_MM**2
    return np.asarray((sharp & small)[parts.astype(np.intp)] & (grey > 0))


def _solid(patches: Mask, old_ink: Mask, lost: Mask) -> Mask:
    """The patches that are too large to be ink, less those that the old ink shows through."""
    solid = cv2.morphologyEx(patches.astype(np.uint8), cv2.MORPH_OPEN, disc(_THINNEST_PX - 2))
    count, parts, sizes, _ = cv2.connectedComponentsWithStats(solid)
    if count == 1:
        return np.asarray(solid > 0)
    inner = cv2.resize(parts * cv2.erode(solid, disc(5)), lost.shape[::-1], interpolation=cv2.INTER_NEAREST)
    old_px, lost_px = (np.bincount(inner[mask], minlength=count) for mask in (old_ink, lost))
    is_shadow = (old_px > _LEAST_INK_IN_SHADOW_PX) & (lost_px < _MOST_LOST_IN_SHADOW * old_px)
    is_large = sizes[:, cv2.CC_STAT_AREA] > _LEAST_AREA_MM2 * _PX_PER_MM**2
    return np.asarray((is_large & ~is_shadow)[parts.astype(np.intp)] & (solid > 0))
