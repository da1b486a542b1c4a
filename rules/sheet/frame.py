"""The fold frame: millimetres, with the crease as the x axis and south at y > 0."""

from enum import StrEnum

INCH_MM = 25.4

Point = tuple[float, float]
Polyline = tuple[Point, ...]


class Side(StrEnum):
    """A half of the sheet, and the player who has it."""

    NORTH = "north"
    SOUTH = "south"

    @property
    def enemy(self) -> "Side":
        return Side.SOUTH if self is Side.NORTH else Side.NORTH

    @property
    def half(self) -> str:
        """What people call this side's half of the sheet."""
        return "top" if self is Side.NORTH else "bottom"


def side_of(point: Point) -> Side:
    """The half that a point lies on. The crease itself counts as north."""
    return Side.SOUTH if point[1] > 0 else Side.NORTH


def fold(point: Point) -> Point:
    """Where a point lies when the sheet is folded over."""
    return (point[0], -point[1])
