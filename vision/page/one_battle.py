"""Picks the one sheet with a battle on it out of a photo, and refuses a photo of two battles."""

from itertools import combinations

import numpy as np
from shapely import Polygon

from vision.arrays import Image
from vision.errors import Unreadable
from vision.page.crease.find import Crease, find_crease, find_drawn_crease
from vision.page.outline.find import Outline, OutlineFinder

# A sheet with less drawing than this, in pixels at the search size, is blank.
_LEAST_INK_PX = 60
# Two outlines further apart than this are not the halves of one sheet.
_GAP_MM = 4.0
# A bare crease this strong marks a battle. Two lines whose ends are this near are one line.
_CLEAR_CREASE, _JOINED_MM = 0.025, 1.5


def find_battle_crease(pixels: Image) -> Crease | None:
    """The crease and the outline of the battle in a BGR photo, or None if there is no sheet.

    Raises Unreadable if there are two battles.
    """
    finder = OutlineFinder.of(pixels)
    if finder is None:
        return None
    sheets = finder.several()
    if len(sheets) > 1 and (crease := _among(pixels, sheets)):
        return crease
    outline = finder.largest()
    if outline is None:
        return None
    crease = find_crease(pixels, outline)
    if _is_two_touching(pixels, crease):
        raise _two_battles()
    return crease


def _among(pixels: Image, sheets: list[Outline]) -> Crease | None:
    """The crease of the one battle among several outlines. None if they touch, and so may be one sheet."""
    are_apart = all(_gap_mm(*pair) > _GAP_MM for pair in combinations(sheets, 2))
    creases = [find_crease(pixels, each) for each in sheets if each.ink_px >= _LEAST_INK_PX]
    # One half of a sheet that was folded in four has a bare crease of its own, but never a drawn one.
    if sum(each.drawn or (are_apart and each.strength >= _CLEAR_CREASE) for each in creases) > 1:
        raise _two_battles()
    return max(creases, key=lambda each: each.strength) if creases and are_apart else None


def _is_two_touching(pixels: Image, crease: Crease) -> bool:
    """Whether an outline goes round two sheets: each half has a drawn line, and the two do not join."""
    if crease.outline is None:
        return False
    along, across = np.linalg.norm(np.diff(crease.corners_px[:3], axis=0), axis=1)
    if along < across and crease.seen and crease.error_mm < _JOINED_MM:
        return False
    long_way = crease.outline if along > across else crease.outline.turned(1)
    lines = (find_drawn_crease(pixels, half) for half in long_way.halves())
    if not ((first := next(lines)) and (second := next(lines))):
        return False
    apart_px = np.linalg.norm(first.ends_px[:, None] - second.ends_px, axis=-1).min()
    return bool(apart_px > _JOINED_MM * long_way.px_per_mm)


def _two_battles() -> Unreadable:
    return Unreadable("two_battles", "There are two battles in this photo. Take one photo of each sheet.")


def _gap_mm(one: Outline, other: Outline) -> float:
    first, second = (Polygon(each.sides_px.reshape(-1, 2)).convex_hull for each in (one, other))
    return float(first.distance(second)) / one.px_per_mm
