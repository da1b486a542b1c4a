"""The ways in which a folded sheet bends, and how its points move when it does.

A bend gives every point a height. Paper does not stretch, so a slope also draws the points together, and
some sets of heights cannot be had at all. Places on the sheet are given as shares, from -1 to 1: along the
crease, and away from it.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.interpolate import BSpline

from vision.arrays import Array, Points
from vision.geometry import sample

# The model's sheet has this area; its true size is measured afterwards.
NOMINAL_SIDE_MM = 246.0
# Close together beside the crease, where paper bends most steeply. The triple knot lets it kink there.
_HALF_KNOTS = np.array([0.04, 0.11, 0.23, 0.4, 0.6, 0.8])
_AWAY_KNOTS = np.concatenate([[-1] * 4, -_HALF_KNOTS[::-1], [0] * 3, _HALF_KNOTS, [1] * 4])
_ALONG_KNOTS = np.concatenate([[-1] * 3, np.linspace(-1, 1, 6), [1] * 3])
_SPLINES = [BSpline(knots, np.eye(len(knots) - 4), 3) for knots in (_ALONG_KNOTS, _AWAY_KNOTS)]
# Odd, so that a row of the table lies on the crease.
_TABLE_SIDES = (65, 257)
_STEEPEST_SQUARED_SLOPE = 0.9

# One standard deviation of each bend, in radians.
_FOLD, _CURL = 0.15, 0.05
# A springy fold: the slope that both halves share, how its shape varies, and how unlike the halves are.
_SPRING, _SPRING_SHAPE, _SPRING_LOPSIDED = 0.35, 0.3, 0.4
# How far from the crease a springy fold flattens out, and how much it differs from edge to edge.
_SPRING_LENGTHS_MM, _SPRING_UNEVEN = (5.0, 15.0, 40.0), (1.0, 0.4, 0.15)
# Waves: the spread of their height, and their length.
_WAVE_MM, _WAVE_LENGTH_MM = 3.0, 150.0
_WAVES = 48
# How many ways of stretching are measured, the smoothest first.
_STRETCHES = 64


class Kind(IntEnum):
    """Bends of one kind are large or small together."""

    FOLD = 0  # the angle between the halves, an even curl in each, and an even spring
    SPRING = 1  # how the steep stretch beside the crease varies
    WAVE = 2  # anything else: a corner up, a bow, a curl in the hand


@dataclass(frozen=True)
class Bent:
    """A sheet with so much of each bend. Each `by_bend` is the change for one more of each."""

    controls_mm: Array  # (controls, 3): how far the spline's control points move
    controls_by_bend: Array  # (controls, 3, bends)
    stretch: Array  # what paper would have to stretch, which is 0 for a shape that it can take
    stretch_by_bend: Array


class Bends:
    """The bends of a sheet of about one shape. An amount of 1 of each is one standard deviation."""

    def __init__(self, aspect: float) -> None:
        self.half_sides_mm = NOMINAL_SIDE_MM / 2 * np.array([aspect**-0.5, aspect**0.5])
        (along, along_weights), (away, away_weights) = map(_gauss_points, (_ALONG_KNOTS, _AWAY_KNOTS))
        shares = np.stack(np.meshgrid(along, away, indexing="ij"), axis=-1).reshape(-1, 2)
        areas = np.outer(along_weights, away_weights).ravel() / 4
        by_x = spline_weights(shares, (1, 0)) / self.half_sides_mm[0]
        by_y = spline_weights(shares, (0, 1)) / self.half_sides_mm[1]
        heights, self.kinds = _heights_mm(shares * self.half_sides_mm, areas)
        self._heights = np.linalg.solve((values := spline_weights(shares)).T @ values, values.T @ heights)
        self._slopes = np.stack([by_x @ self._heights, by_y @ self._heights]).astype(np.float32)
        self._shift, self._stretch = _least_stretch(by_x, by_y, areas, values)

    def bent(self, amounts: Array) -> Bent:
        """Works out the sheet's shape. It is exact for a sheet that is bent one way only."""
        by_x, by_y = self._slopes
        x, y = self._slopes @ amounts.astype(np.float32)
        cosine = np.sqrt(1 - np.minimum(x * x + y * y, _STEEPEST_SQUARED_SLOPE))
        share = 1 / (1 + cosine)
        # What the slopes take from lengths along, away and diagonally, as seen from above.
        lost = np.stack([x * x, y * y, x * y]) * share
        growth = lost * (share / cosine)
        lost_by_x = growth * x + np.stack([2 * x, 0 * x, y]) * share
        lost_by_y = growth * y + np.stack([0 * y, 2 * y, x]) * share
        by_bend = lost_by_x[..., None] * by_x + lost_by_y[..., None] * by_y
        both = np.column_stack([lost.ravel(), by_bend.reshape(-1, len(amounts))])
        shifts, stretch = (self._shift @ both).reshape(2, -1, both.shape[1]), self._stretch @ both
        heights = np.column_stack([self._heights @ amounts, self._heights])
        controls = np.stack([*shifts, -heights], axis=1)
        return Bent(controls[..., 0], controls[..., 1:], stretch[:, 0], stretch[:, 1:])


def bends_for(log_aspect: float) -> Bends:
    """The bends for a sheet whose length across the crease, over that along it, has this logarithm."""
    return _bends(round(float(np.clip(log_aspect, -0.9, 0.9)) / 0.3))


@cache
def _bends(step: int) -> Bends:
    return Bends(float(np.exp(0.3 * step)))


def spline_weights(shares: Points, derivatives: tuple[int, int] = (0, 0)) -> Array:
    """(points, controls): how much each control point moves each of (points, 2) places."""
    along, away = (spline(shares[:, axis], derivatives[axis]) for axis, spline in enumerate(_SPLINES))
    return (along[:, :, None] * away[:, None, :]).reshape(len(shares), -1)


def tabulated(controls_mm: Array) -> Array:
    """The spline's (rows, columns, 3) values on an even grid of shares, for `looked_up`."""
    along, away = (
        spline(np.linspace(-1, 1, side)) for spline, side in zip(_SPLINES, _TABLE_SIDES, strict=True)
    )
    by_column = np.tensordot(along, controls_mm.reshape(along.shape[1], away.shape[1], 3), 1)
    return np.tensordot(away, by_column, (1, 1)).astype(np.float32)


def looked_up(table: Array, shares: Points) -> Array:
    """The values at (rows, columns, 2) places. For many places, this is far quicker than their weights."""
    return sample(table, (shares + 1) * (np.array(_TABLE_SIDES, np.float32) - 1) / 2)


def _gauss_points(knots: Array) -> tuple[Array, Array]:
    """Places and weights for summing over a spline: two in each span, and three at its ends and kink."""
    breaks = np.unique(knots)
    places, weights = [], []
    for start, end in pairwise(breaks):
        at, weight = np.polynomial.legendre.leggauss(3 if {abs(start), abs(end)} & {0, 1} else 2)
        places.append(start + (at + 1) / 2 * (end - start))
        weights.append(weight / 2 * (end - start))
    return np.concatenate(places), np.concatenate(weights)


def _heights_mm(points_mm: Points, areas: Array) -> tuple[Array, Array]:
    """The (points, bends) heights, and each bend's kind."""
    x, y = points_mm.T
    halves = [np.maximum(-y, 0), np.maximum(y, 0)]
    folds = [_FOLD * np.abs(y), *(_CURL * away**2 / away.max() for away in halves)]
    along = np.polynomial.legendre.legvander(x / x.max(), len(_SPRING_UNEVEN) - 1) * _SPRING_UNEVEN
    steep = [length * (1 - np.exp(-np.abs(y) / length)) for length in _SPRING_LENGTHS_MM]
    profiles = [
        _SPRING * steep[1],
        _SPRING_SHAPE * (steep[0] - steep[1]),
        _SPRING_SHAPE * (steep[2] - steep[1]),
    ]
    springs = [
        profile * uneven * half
        for profile in profiles
        for uneven in along.T
        for half in (1, _SPRING_LOPSIDED * np.sign(y))
    ]
    waves = _waves_mm(points_mm, areas)
    # Any fold may be springy, however even it is, so the first spring keeps its usual size.
    kinds = np.repeat(list(Kind), [len(folds) + 1, len(springs) - 1, waves.shape[1]])
    return _untilted(np.column_stack([*folds, *springs, waves]), points_mm, areas), kinds


def _waves_mm(points_mm: Points, areas: Array) -> Array:
    """The largest components of a smooth random surface, with a Matérn covariance."""
    apart = np.linalg.norm(points_mm[:, None] - points_mm, axis=-1) * np.sqrt(5) / _WAVE_LENGTH_MM
    covariance = _WAVE_MM**2 * (1 + apart + apart**2 / 3) * np.exp(-apart)
    covariance = _untilted(_untilted(covariance, points_mm, areas).T, points_mm, areas)
    roots = np.sqrt(areas)
    sizes, shapes = np.linalg.eigh(covariance * np.outer(roots, roots))
    return shapes[:, -_WAVES:] * np.sqrt(sizes[-_WAVES:]) / roots[:, None]


def _untilted(heights: Array, points_mm: Points, areas: Array) -> Array:
    """Takes the best plane from each column, since the camera's pose accounts for that."""
    plane = np.column_stack([np.ones(len(points_mm)), points_mm])
    weighted = plane.T * areas
    return heights - plane @ np.linalg.solve(weighted @ plane, weighted @ heights)


def _least_stretch(by_x: Array, by_y: Array, areas: Array, values: Array) -> tuple[Array, Array]:
    """Matrices from lost lengths: to the control points' shifts that best give them, and to what is left."""
    none = np.zeros_like(by_x)
    roots = np.sqrt(np.concatenate([areas, areas, 2 * areas]))
    strain = np.block([[by_x, none], [none, by_y], [by_y / 2, by_x / 2]]) * roots[:, None]
    normal = strain.T @ strain
    # Sliding or turning the whole sheet strains nothing, so a slight pull holds it in place.
    held = np.kron(np.eye(2), (values.T * areas) @ values)
    shift = np.linalg.solve(normal + 1e-9 * held, strain.T)
    left = np.eye(len(roots)) - strain @ shift
    smooth = left @ (np.kron(np.eye(3), values) * roots[:, None])
    sizes, directions = np.linalg.eigh(smooth.T @ smooth)
    stretches = smooth @ directions[:, -_STRETCHES:] / np.sqrt(sizes[-_STRETCHES:])
    return (-shift * roots).astype(np.float32), (stretches.T * roots).astype(np.float32)
