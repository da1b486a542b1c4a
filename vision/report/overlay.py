"""What a page needs to draw rulings over the flat sheet. Places are in millimetres, in the fold frame."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.referee.rulings import MarkRuling
from rules.sheet import Cross, Point, Polyline, fold
from vision.page import FlatSheet
from vision.report.pictures import focus_mm

# Where a mark's number may stand, the best place first, and how much room it needs.
_NUMBER_OFFSETS_MM = ((6, -6), (-6, -6), (6, 6), (-6, 6), (8.5, 0), (-8.5, 0), (0, -8.5), (0, 8.5))
_CLEAR_MM = 7.6


@dataclass(frozen=True)
class MarkOverlay:
    at: Point
    lands: Point
    dashes: tuple[Polyline, ...]  # as drawn, and then as they land
    landed_dashes: tuple[Polyline, ...]


def bounds_mm(sheet: FlatSheet) -> tuple[float, float, float, float]:
    """The left, top, width and height of the picture."""
    height_px, width_px = sheet.pixels.shape[:2]
    left, top, width, height = (px / sheet.px_per_mm for px in (*sheet.origin_px, width_px, height_px))
    return -left, -top, width, height


def mark_overlay(ruling: MarkRuling) -> MarkOverlay:
    """Where a mark is drawn and where it lands, for a page to draw over the sheet."""
    x, y = focus_mm(ruling.mark, ruling.all_hits)
    at, dashes = (round(x, 2), round(y, 2)), () if isinstance(ruling.mark, Cross) else ruling.mark.dashes
    return MarkOverlay(at, fold(at), dashes, tuple(tuple(map(fold, dash)) for dash in dashes))


def number_places(overlays: Sequence[MarkOverlay]) -> list[Point]:
    """Where each mark's number goes: beside it, and if possible on no other number, mark or landing."""
    taken = [spot for overlay in overlays for spot in (overlay.at, overlay.lands)]
    for overlay in overlays:
        x, y = overlay.at
        places = [(round(x + right, 2), round(y + down, 2)) for right, down in _NUMBER_OFFSETS_MM]
        taken.append(max(places, key=lambda place: min(_CLEAR_MM, *(math.dist(place, at) for at in taken))))
    return taken[2 * len(overlays) :]
