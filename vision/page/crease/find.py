"""The crease: the one line that runs right across the sheet, near its middle, between the two armies."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, shrunk, unit, within
from vision.page.crease.search import FAINTEST_DRAWN, SQUARE_PX, Band, Line
from vision.page.crease.trace import POINTS, Look, find_kink, trace_crease
from vision.page.outline.find import Outline

WEAKEST_CREASE = 0.008
# A line this dark across the usual way ends the search. A bare crease this strong is as good as it gets.
_PLAINLY_DRAWN, _PLAINLY_BARE = 0.15, 0.05
# The photo is shrunk until the sheet's diagonal is this many times the side of the searched square.
_DETAIL = 2.1
# What speaks for one way of the crease, in log odds: a plain bare crease, each kink that it ends in, being
# the usual way; and against it, each drawing that lies across it, up to the last figure.
_FOR_SHADING, _FOR_KINK, _FOR_USUAL_WAY, _AGAINST_CROSSING, _MOST_CROSSINGS = 3.0, 0.7, 1.5, 1.0, 5
_NEAR_KINK_MM = 4.0
# How far the crease may be from where it is put, 19 times in 20: when drawn, when bare and plain, when
# bare and barely seen, and when the middle stands in, since people fold this far from it.
_DRAWN_ERROR_MM, _BARE_ERROR_MM, _FAINT_ERROR_MM, _UNSEEN_ERROR_MM = 0.25, 0.35, 1.5, 4.0
# A printed line beside a bare crease can shift its step this far.
_RULED_ERROR_MM = 1.5
# A point is found at this weight. With the first share found the error is this; with the second, none.
_FOUND_WEIGHT, _FOUND_SHARES, _PATCHY_ERROR_MM = 0.3, (0.5, 0.88), 3.0
# Another line with these shares of a bare crease's strength begins to cast doubt on it, and casts full doubt.
_RIVAL_SHARES = (0.65, 0.95)
# When the two ways are closer than this in log odds, no landing can be trusted.
_CLOSE_WAYS, _WRONG_WAY_ERROR_MM = 0.7, 15.0
# Halves lie side by side when they are apart down the photo by less than this share of their way across it.
_SIDE_BY_SIDE = 0.6


@dataclass(frozen=True)
class Crease:
    """The sheet's six corners, turned so that the crease runs from left to right and north is up."""

    corners_px: Points  # (4, 2), clockwise from north-west
    ends_px: Points  # (2, 2): west, east
    strength: float
    error_mm: float = _DRAWN_ERROR_MM  # of its place, 19 times in 20; a landing moves by twice as much
    outline: Outline | None = None  # with north as its first side; None when placed by hand
    points_px: Points | None = None  # (n, 2) on the crease, from west to east; None when unseen or by hand
    weights: Image | None = None  # (n,): how clearly it shows at each point, from 0 to 1

    @property
    def seen(self) -> bool:
        return self.strength >= WEAKEST_CREASE

    @property
    def drawn(self) -> bool:
        return self.strength >= FAINTEST_DRAWN


def find_crease(pixels: Image, outline: Outline) -> Crease:
    """The crease of the sheet in a BGR photo. If none shows, the sheet's middle stands in."""
    crease, ways, bands = _search(pixels, outline)
    return crease or _bare_crease(pixels, ways, bands)


def find_drawn_crease(pixels: Image, outline: Outline) -> Crease | None:
    """The crease, if a line is drawn over it."""
    return _search(pixels, outline)[0]


def _search(pixels: Image, outline: Outline) -> tuple[Crease | None, list[Outline], list[Band]]:
    """The drawn crease if there is one, the two ways that a crease may run, and the bands searched."""
    diagonal_px = float(np.linalg.norm(outline.corners_px[0] - outline.corners_px[2]))
    zoom = min(1.0, _DETAIL * SQUARE_PX / diagonal_px)
    grey = shrunk(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), zoom)
    lengths = np.linalg.norm(np.roll(outline.corners_px, -1, axis=0) - outline.corners_px, axis=1)
    usual = int(lengths[0] + lengths[2] > lengths[1] + lengths[3])
    ways = [_north_up(outline.turned(first)) for first in (usual, 1 - usual)]
    bands, drawn = [], []
    for way in ways:
        bands.append(Band(grey, zoom, way))
        drawn.append(bands[-1].drawn_line())
        if drawn[-1].strength >= _PLAINLY_DRAWN:
            return _drawn_crease(pixels, way, bands[-1], drawn[-1]), ways, bands
    if max(each.strength for each in drawn) < FAINTEST_DRAWN:
        drawn = [band.bowed_line() for band in bands]
    way, band, line = max(zip(ways, bands, drawn, strict=True), key=lambda each: each[2].strength)
    return _drawn_crease(pixels, way, band, line) if line.strength >= FAINTEST_DRAWN else None, ways, bands


def _drawn_crease(pixels: Image, outline: Outline, band: Band, line: Line) -> Crease:
    """A drawn crease along `line`, or along a bowed line if more of it is found there."""
    straight = _placed(pixels, outline, line, _DRAWN_ERROR_MM, "drawn")
    if straight.error_mm == _DRAWN_ERROR_MM:
        return straight
    bowed = _placed(
        pixels, outline, replace(band.bowed_line(), strength=line.strength), _DRAWN_ERROR_MM, "drawn"
    )
    return min(straight, bowed, key=lambda each: each.error_mm)


def _bare_crease(pixels: Image, ways: list[Outline], bands: list[Band]) -> Crease:
    """The likelier of the best bare creases each way. `ways` has the usual way first."""
    lines, odds = zip(*(_bare_line(way, band) for way, band in zip(ways, bands, strict=True)), strict=True)
    lead = odds[0] + _FOR_USUAL_WAY - odds[1]
    chosen = int(lead < 0)
    way, band, line = ways[chosen], bands[chosen], lines[chosen]
    error_mm = max(
        np.interp(line.strength, (WEAKEST_CREASE, _PLAINLY_BARE), (_FAINT_ERROR_MM, _BARE_ERROR_MM)),
        np.interp(line.rival_share, _RIVAL_SHARES, (0, _UNSEEN_ERROR_MM)),
        _RULED_ERROR_MM * band.is_ruled,
        _UNSEEN_ERROR_MM * (line.strength < WEAKEST_CREASE),
        _WRONG_WAY_ERROR_MM * (abs(lead) < _CLOSE_WAYS),
    )
    line = replace(line, strength=min(line.strength, _PLAINLY_BARE))
    return _placed(pixels, way, line, float(error_mm), "bare on ruling" if band.is_ruled else "bare")


def _bare_line(outline: Outline, band: Band) -> tuple[Line, float]:
    """The best line this way, and the log odds that its shading, the edges and the armies give it."""
    found = (find_kink(outline.sides_px[side], outline.support[side]) for side in (3, 1))
    kinks_px = [each for each in found if each is not None]
    line = band.bare_line(kinks_px)
    if line.strength < WEAKEST_CREASE:
        line = band.middle_line()
    southwards = quarter_turn(unit(line.points_px[-1] - line.points_px[0]))
    misses_mm = [abs((each - line.points_px[0]) @ southwards) / outline.px_per_mm for each in kinks_px]
    return line, (
        _FOR_SHADING * min(line.strength / _PLAINLY_BARE, 1)
        + _FOR_KINK * sum(each < _NEAR_KINK_MM for each in misses_mm)
        - _AGAINST_CROSSING * min(band.crossings(line), _MOST_CROSSINGS)
    )


def _placed(pixels: Image, outline: Outline, line: Line, error_mm: float, look: Look) -> Crease:
    """A rough line, drawn out to the sheet's edges and, if it is seen, traced exactly."""
    ends_px = _ends(outline, line.points_px)
    crease = Crease(outline.corners_px, ends_px, line.strength, error_mm, outline)
    if not crease.seen:
        return crease
    rough_px = np.vstack([ends_px[0], line.points_px, ends_px[1]])
    shares = (rough_px - ends_px[0]) @ (ends_px[1] - ends_px[0]) / np.sum(np.diff(ends_px, axis=0) ** 2)
    wanted = (np.arange(POINTS) + 1) / (POINTS + 1)
    order = np.argsort(shares)
    even_px = np.column_stack([np.interp(wanted, shares[order], axis[order]) for axis in rough_px.T])
    points_px, weights, curve_px = trace_crease(pixels, even_px, outline.px_per_mm, look)
    in_view = within(pixels, even_px)
    found = np.count_nonzero(weights > _FOUND_WEIGHT) / max(int(in_view.sum()), 1)
    error_mm = max(error_mm, float(np.interp(found, _FOUND_SHARES, (_PATCHY_ERROR_MM, 0))))
    return replace(
        crease, error_mm=error_mm, ends_px=_ends(outline, curve_px), points_px=points_px, weights=weights
    )


def _ends(outline: Outline, line_px: Points) -> Points:
    """(2, 2): where a line that runs from west to east meets the west side and the east side."""
    ends = []
    for side, (inner, outer) in (
        (3, line_px[[len(line_px) // 4, 0]]),
        (1, line_px[[-len(line_px) // 4, -1]]),
    ):
        beside = (outline.sides_px[side] - outer) @ quarter_turn(outer - inner)
        order = np.argsort(beside)
        ends.append([np.interp(0, beside[order], axis[order]) for axis in outline.sides_px[side].T])
    return np.array(ends)


def _north_up(outline: Outline) -> Outline:
    """Turns the outline so that north is the upper half, or the left one if they lie side by side."""
    southwards = outline.corners_px[2:].mean(axis=0) - outline.corners_px[:2].mean(axis=0)
    is_up = southwards[int(abs(southwards[1]) > _SIDE_BY_SIDE * abs(southwards[0]))] > 0
    return outline if is_up else outline.turned(2)
