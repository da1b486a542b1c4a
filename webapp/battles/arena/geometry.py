"""Measures that the templates need to draw a sheet, in millimetres."""

import math
from dataclasses import dataclass

from rules.sheet import Paper, Point, Side
from rules.sheet.shapes import box

Area = tuple[float, float, float, float]  # left, top, width and height, as an SVG's viewBox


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
    left, top, right, bottom = map(round, box(paper.outline))
    return SheetBox(left, top, right - left, bottom - top)


def heading_degrees(start: Point, end: Point) -> int:
    """Clockwise from east."""
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
