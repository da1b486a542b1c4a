"""A sheet as it is drawn on: every stroke, and what it means. All in the fold frame."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

import numpy as np

from samples.generator.hands import Hand, Pen
from samples.generator.paper import Paper
from samples.generator.strokes import Points, Strokes, heading


class Role(Enum):
    RING = auto()
    BODY = auto()
    ARM = auto()
    LEG = auto()
    DASH = auto()
    FORT = auto()
    MARK = auto()
    OTHER = auto()


@dataclass(eq=False)
class Ink:
    strokes: Strokes
    pen: Pen
    role: Role
    pressure: float
    owner: "Circle | None" = None

    @cached_property
    def outline_points(self) -> Points:
        """Enough of its points to tell how near it is."""
        return np.vstack([np.empty((0, 2)), *self.strokes])[::3]

    @property
    def erased(self) -> bool:
        return self.owner is not None and self.owner.erased


@dataclass(eq=False)
class Glyph:
    character: str
    at: Points
    size_mm: float
    turn: float
    pitch_mm: float = 0.0  # from one digit to the next, in a life of two

    def characters(self) -> list["Glyph"]:
        """Each character alone, in its own place."""
        places = np.arange(len(self.character)) - (len(self.character) - 1) / 2
        return [
            Glyph(character, self.at + heading(self.turn) * place * self.pitch_mm, self.size_mm, self.turn)
            for character, place in zip(self.character, places, strict=True)
        ]


@dataclass(eq=False)
class Circle:
    """A soldier or a mine."""

    at: Points
    radius_mm: float
    hand: Hand
    turn: float
    pressure: float
    is_mine: bool = False
    letter: Glyph | None = None
    life: Glyph | None = None
    struck_lives: list[Glyph] = field(default_factory=list)
    crossed_out: bool = False
    erased: bool = False

    @property
    def standing(self) -> bool:
        return not (self.crossed_out or self.erased)


@dataclass(eq=False)
class DrawnArrow:
    dashes: Strokes
    archer: Circle


@dataclass
class Drawing:
    paper: Paper
    inks: list[Ink] = field(default_factory=list)
    circles: list[Circle] = field(default_factory=list)
    forts: Strokes = field(default_factory=list)
    crosses: list[Points] = field(default_factory=list)
    arrows: list[DrawnArrow] = field(default_factory=list)
    crossed_out_forts: set[int] = field(default_factory=set)  # places in `forts`
    dots: list[Points] = field(default_factory=list)  # those of `crosses` that are dots
    small_shapes: list[Points] = field(default_factory=list)  # rings and the like, whether attacks or notes

    def strokes_of(self, owner: Circle, role: Role) -> Strokes:
        return [
            stroke for ink in self.inks if ink.owner is owner and ink.role is role for stroke in ink.strokes
        ]

    def clearance_mm(self, point: Points) -> float:
        """The distance from a point to the nearest ink."""
        inked = np.concatenate(
            [np.empty((0, 2)), *(ink.outline_points for ink in self.inks if not ink.erased)]
        )
        return float(
            np.sqrt(((inked[:, 0] - point[0]) ** 2 + (inked[:, 1] - point[1]) ** 2).min(initial=np.inf))
        )


def thickened(pen: Pen, factor: float) -> Pen:
    return replace(pen, width_mm=min(pen.width_mm * factor, max(pen.width_mm, 1.5)))
