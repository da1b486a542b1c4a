"""The two marks that a player can make on their own half."""

from dataclasses import dataclass

from rules.sheet.frame import Point, Polyline, Side, side_of


@dataclass(frozen=True)
class Cross:
    at: Point

    @property
    def side(self) -> Side:
        return side_of(self.at)


@dataclass(frozen=True)
class Arrow:
    """Dashes in order, from the Archer outwards. `archer` is his figure's id, if it is known."""

    dashes: tuple[Polyline, ...]
    archer: str | None = None

    @property
    def side(self) -> Side:
        return side_of(self.dashes[0][0])


Mark = Cross | Arrow
