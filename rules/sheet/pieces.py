"""The things that a mark can hit, as shapes on the paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rules.sheet import shapes
from rules.sheet.frame import Point, Polyline, Side, side_of

PENNY_MM = 19.05


class Part(StrEnum):
    """A part of a soldier. A mark hits the first of these, in order, that it touches."""

    HEAD = "head"
    BODY = "body"
    ARM = "arm"
    LEG = "leg"


Targets = tuple[tuple[Part | None, shapes.Shape], ...]


@dataclass(frozen=True)
class Figure:
    """A soldier as drawn: a head, alone or with a stick body."""

    id: str
    head: Point
    radius_mm: float = PENNY_MM / 2
    body: tuple[Polyline, ...] = ()
    arms: tuple[Polyline, ...] = ()
    legs: tuple[Polyline, ...] = ()

    @property
    def centre(self) -> Point:
        return self.head

    @property
    def side(self) -> Side:
        return side_of(self.head)

    @cached_property
    def targets(self) -> Targets:
        limbs = ((Part.BODY, self.body), (Part.ARM, self.arms), (Part.LEG, self.legs))
        head = (Part.HEAD, shapes.disc(self.head, self.radius_mm))
        return (head, *((part, shapes.lines(drawn)) for part, drawn in limbs if any(drawn)))

    @cached_property
    def box(self) -> shapes.Box:
        head = shapes.box([self.head], self.radius_mm)
        limbs = (point for line in (*self.body, *self.arms, *self.legs) for point in line)
        return shapes.box([(head.left, head.top), (head.right, head.bottom), *limbs])

    def shifted_to(self, head: Point) -> "Figure":
        dx, dy = head[0] - self.head[0], head[1] - self.head[1]
        body, arms, legs = (
            tuple(tuple((x + dx, y + dy) for x, y in line) for line in drawn)
            for drawn in (self.body, self.arms, self.legs)
        )
        return Figure(self.id, head, self.radius_mm, body, arms, legs)


@dataclass(frozen=True)
class Mine:
    """A mine as drawn: a ring with a dot."""

    id: str
    centre: Point
    radius_mm: float = PENNY_MM / 2

    @property
    def side(self) -> Side:
        return side_of(self.centre)

    @cached_property
    def targets(self) -> Targets:
        return ((None, shapes.disc(self.centre, self.radius_mm)),)

    @cached_property
    def box(self) -> shapes.Box:
        return shapes.box([self.centre], self.radius_mm)


@dataclass(frozen=True)
class Fort:
    """A fort as drawn: a closed outline."""

    id: str
    outline: Polyline

    @cached_property
    def centre(self) -> Point:
        centroid = self.targets[0][1].core.centroid
        return (centroid.x, centroid.y)

    @property
    def side(self) -> Side:
        return side_of(self.centre)

    @cached_property
    def targets(self) -> Targets:
        return ((None, shapes.filled(self.outline)),)

    @cached_property
    def box(self) -> shapes.Box:
        return shapes.box(self.outline)

    @property
    def area_mm2(self) -> float:
        return float(self.targets[0][1].core.area)

    def shelters(self, figure: Figure) -> bool:
        """Whether any part of the figure touches the fort's filled shape."""
        walls = self.targets[0][1]
        return self.box.meets(figure.box) and any(walls.gap_mm(part) <= 0 for _, part in figure.targets)


Piece = Figure | Mine | Fort


def touches_crease(piece: Piece) -> bool:
    """Whether any of a piece lies on the crease."""
    return piece.box.top <= 0 <= piece.box.bottom


def by_shape(pieces: Iterable[Piece]) -> tuple[tuple[Figure, ...], tuple[Mine, ...], tuple[Fort, ...]]:
    """Splits pieces into figures, mines and forts, each in the order given."""
    listed = list(pieces)
    return (
        tuple(piece for piece in listed if isinstance(piece, Figure)),
        tuple(piece for piece in listed if isinstance(piece, Mine)),
        tuple(piece for piece in listed if isinstance(piece, Fort)),
    )
