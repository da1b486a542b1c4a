"""The two marks that a player can make on their own half."""

from dataclasses import dataclass
from typing import ClassVar

from rules.sheet.frame import Point, Polyline, Side, side_of


@dataclass(frozen=True)
class Cross:
    """An X. Its `start`, `first_dash_end` and `tip` are all its crossing point."""

    at: Point
    noun: ClassVar[str] = "X"

    @property
    def side(self) -> Side:
        return side_of(self.at)

    @property
    def start(self) -> Point:
        return self.at

    first_dash_end = tip = start


@dataclass(frozen=True)
class Arrow:
    """Dashes in order, from the Archer outwards. `archer` is his figure's id, if it is known."""

    dashes: tuple[Polyline, ...]
    archer: str | None = None
    noun: ClassVar[str] = "arrow"

    @property
    def side(self) -> Side:
        return side_of(self.start)

    @property
    def start(self) -> Point:
        return self.dashes[0][0]

    @property
    def first_dash_end(self) -> Point:
        return self.dashes[0][-1]

    @property
    def tip(self) -> Point:
        return self.dashes[-1][-1]


Mark = Cross | Arrow
