"""Measures that the templates need to draw a sheet, in millimetres."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from rules.battle import Battle
from rules.sheet import Paper, Point, Side
from rules.sheet.shapes import box

Area = tuple[float, float, float, float]  # left, top, width and height, as an SVG's viewBox

_NOTE_DISTANCE_MM, _NOTE_RADIUS_MM, _ROOM_ENOUGH_MM = 29.0, 13.0, 38.0
_NOTE_DIRECTIONS = (
    (1, 0),
    (-1, 0),
    (0.7, -0.7),
    (-0.7, -0.7),
    (0, -1),
    (0.7, 0.7),
    (-0.7, 0.7),
)  # best first


@dataclass(frozen=True)
class SheetBox:
    """The upright rectangle round a sheet, whose crease is at y = 0."""

    left: int
    top: int
    width: int
    height: int

    @property
    def whole(self) -> Area:
        return self.left, self.top, self.width, self.height

    @property
    def about_crease(self) -> Area:
        """Made higher until the crease is in the middle, since a flap turns about its own middle."""
        reach = max(-self.top, self.top + self.height)
        return self.left, -reach, self.width, 2 * reach

    def half(self, side: Side) -> Area:
        if side is Side.NORTH:
            return self.left, self.top, self.width, -self.top
        return self.left, 0, self.width, self.top + self.height


def sheet_box(paper: Paper) -> SheetBox:
    """The box round the paper, in whole millimetres."""
    left, top, right, bottom = map(round, box(paper.outline))
    return SheetBox(left, top, right - left, bottom - top)


def heading_degrees(start: Point, end: Point) -> int:
    """Clockwise from east."""
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))


def note_place(battle: Battle, at: Point) -> Point:
    """The middle of a note that points at `at`: on the sheet, and as far as can be from every other piece."""
    others = [piece.centre for piece in battle.standing_pieces() if piece.centre != at]
    places = [(at[0] + _NOTE_DISTANCE_MM * dx, at[1] + _NOTE_DISTANCE_MM * dy) for dx, dy in _NOTE_DIRECTIONS]

    def room(place: Point) -> tuple[bool, float]:
        gap_mm = min((math.dist(place, other) for other in others), default=math.inf)
        return battle.paper.holds(place, _NOTE_RADIUS_MM), min(gap_mm, _ROOM_ENOUGH_MM)

    return max(places, key=room)


def svg_points(line: Iterable[Point]) -> str:
    """A line as the value of an SVG `points` attribute."""
    return "".join(f"{round(x, 2)},{round(y, 2)} " for x, y in line)
