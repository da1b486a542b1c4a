"""The shapes that a folded sheet takes, each built so that the paper does not stretch."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from samples.generator.strokes import Points, chance, pick

_AWAY_MM = np.arange(0.0, 260.0)
_HALF_WIDTH_MM = 105.0
SHAPES = ("valley", "tent", "corner-up", "in-the-hand")


@dataclass(frozen=True)
class Roll:
    """Beyond a straight line on the sheet, the paper rolls up evenly."""

    start_mm: tuple[float, float]
    towards: float  # the angle of the way in which it rises, from east
    curvature: float  # radians a millimetre; it rolls down if this is negative


@dataclass(frozen=True)
class Shape:
    """How a sheet is bent. Angles are in radians, and rise towards the camera."""

    fold: float = 0.0
    curls: tuple[float, float] = (0.0, 0.0)  # a millimetre: north, south
    # The extra slope beside the crease, at the west and east edges: north, south.
    springs: tuple[tuple[float, float], tuple[float, float]] = ((0.0, 0.0), (0.0, 0.0))
    spring_length_mm: float = 25.0
    rolls: tuple[Roll, ...] = ()
    ripple_mm: float = 0.0  # the height of the small waves along the two far edges

    def in_space_mm(self, points_mm: Points) -> NDArray[np.float64]:
        """(n, 3) for (n, 2) points of the fold frame: east, south, and away from the camera."""
        x, y = points_mm.T
        moved = np.zeros((len(x), 3))
        eastern = x / _HALF_WIDTH_MM / 2 + 0.5
        for sign, curl, springs in zip((-1, 1), self.curls, self.springs, strict=True):
            half = y * sign > 0
            west, east = (self._profile(np.abs(y[half]), curl, spring) for spring in springs)
            moved[half, 1:] = (west + (east - west) * eastern[half, None]) * (sign, -1)
        for roll in self.rolls:
            way = np.array([np.cos(roll.towards), np.sin(roll.towards)])
            angle = np.maximum((points_mm - roll.start_mm) @ way, 0) * roll.curvature
            moved[:, :2] += ((np.sin(angle) - angle) / roll.curvature)[:, None] * way
            moved[:, 2] -= (1 - np.cos(angle)) / roll.curvature
        moved[:, 2] -= self.ripple_mm * np.sin(x / 9 + y / 40) * np.minimum(np.abs(y) / 140, 1) ** 6
        moved[:, :2] += points_mm
        return moved

    def _profile(self, away_mm: NDArray[np.float64], curl: float, spring: float) -> NDArray[np.float64]:
        """How far points move away from the crease, and up."""
        middles_mm = _AWAY_MM[:-1] + 0.5
        slope = self.fold / 2 + curl * middles_mm + spring * np.exp(-middles_mm / self.spring_length_mm)
        steps = (np.cos(slope) - 1, np.sin(slope))
        return np.column_stack(
            [np.interp(away_mm, _AWAY_MM, np.append(0, np.cumsum(step))) for step in steps]
        )


def smoothed_shape(rng: Generator) -> Shape:
    """A sheet that was pressed open, whose halves are nearly flat."""
    fold = rng.uniform(-0.08, 0.3)
    north, south = rng.normal(0, 0.0005, 2)
    return Shape(fold, (north, south))


def springy_shape(rng: Generator, name: str | None = None) -> Shape:
    """One of SHAPES: a sheet as it lies, or is held, when it has just been unfolded."""
    name = name or pick(rng, SHAPES, [5, 2, 2, 1])
    spring = rng.uniform(0.15, 0.5) * {"tent": -1, "in-the-hand": 0.3}.get(name, 1)
    north_west, north_east, south_west, south_east = spring * rng.normal(1, 0.3, 4)
    rolls = []
    if name == "corner-up":
        east, south = rng.choice([-1, 1], 2)
        start = (east * rng.uniform(30, 60), south * rng.uniform(70, 100))
        rolls.append(Roll(start, np.arctan2(south, east) + rng.normal(0, 0.2), rng.uniform(0.003, 0.009)))
    elif name == "in-the-hand":
        towards = pick(rng, [0, np.pi]) + rng.normal(0, 0.15)
        rolls.append(Roll((rng.uniform(-30, 30), 0), towards, rng.uniform(0.002, 0.005) * pick(rng, [-1, 1])))
    north, south = rng.normal(0, 0.0004, 2)
    return Shape(
        fold=rng.normal(0, 0.06),
        curls=(north, south),
        springs=((north_west, north_east), (south_west, south_east)),
        spring_length_mm=rng.uniform(10, 35),
        rolls=tuple(rolls),
        ripple_mm=rng.uniform(0.3, 1.0) * chance(rng, 0.7),
    )
