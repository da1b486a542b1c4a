"""Rings traced round a coin, as a cue: on the paper they are round, and all of one size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, Points
from vision.page.fold.model import Model, Places
from vision.page.fold.solver import ANY_MM, Misses

# Gives the darkness of the ink at (rows, columns, 2) points in the model's millimetres.
Darkness = Callable[[Points], Array]

_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_SPOKES = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
# A ring's radius at each angle: its mean, its centre's offset, how oval it is, and how lopsided.
_TERMS = np.column_stack(
    [np.ones(len(_ANGLES)), *(wave(turns * _ANGLES) for turns in (1, 2, 3) for wave in (np.cos, np.sin))]
)
_SEARCHED_SHARES = np.linspace(0.75, 1.25, 41)
_HALF_LINE_MM = 0.7
# Ink under this share of the darkest beside it is paper.
_INKED_SHARE = 0.4
# Along this share of its way, a traced ring is within this share of its radius of a smooth oval.
_SMOOTH_SHARE, _ROUGHEST = 0.7, 0.025
# Rings traced from one coin differ by less than this share, however the sheet is bent.
_MOST_UNLIKE, _FEWEST_RINGS = 0.12, 2
_POINTS = 8
# How far a tracing strays from a circle, and from the size of the others.
_RING_MM, _SIZE_MM = 0.08, 0.14
# A bend makes rings oval but not lopsided, so how lopsided they are shows how unsteady the hands were.
_LOPSIDED = np.exp(6j * np.pi * np.arange(_POINTS) / _POINTS) * 2 / _POINTS


@dataclass(frozen=True)
class Rings:
    """Eight points on each ring."""

    places: Places
    points_px: Points
    spread_mm: float

    def misses(self, model: Model) -> Misses:
        at_mm, slopes = model.ink_mm(self.places, self.points_px)
        rings = at_mm.reshape(-1, _POINTS, 2)
        spokes = (rings - rings.mean(axis=1, keepdims=True)).reshape(-1, 2)
        radii_mm = np.linalg.norm(spokes, axis=1)
        outwards = spokes / radii_mm[:, None]
        each = np.eye(len(rings)).repeat(_POINTS, axis=0)
        centres = [ANY_MM * each * way[:, None] for way in outwards.T]
        own = np.column_stack([np.full(len(each), ANY_MM), _SIZE_MM * each, *centres])
        by_parameter = np.einsum("nc,ncp->np", outwards, slopes)
        return Misses(radii_mm - radii_mm.mean(), by_parameter, np.ones(len(each)), self.spread_mm, own)


def find_rings(model: Model, darkness: Darkness, circles_mm: Sequence[tuple[Points, float]]) -> Rings | None:
    """Measures those of the circles, each a centre and a radius, that were traced round one coin."""
    found = [ring for circle in circles_mm if (ring := _traced_mm(darkness, *circle)) is not None]
    if len(found) < max(_FEWEST_RINGS, len(circles_mm) / 3):
        return None
    rings = np.array(found)
    radii_mm = np.linalg.norm(rings - rings.mean(axis=1, keepdims=True), axis=-1)
    alike = np.abs(radii_mm.mean(axis=1) / np.median(radii_mm) - 1) < _MOST_UNLIKE
    if alike.sum() < _FEWEST_RINGS:
        return None
    places = model.places(rings[alike].reshape(-1, 2))
    lopsided_mm = float(np.median(np.abs(radii_mm[alike] @ _LOPSIDED)))
    return Rings(places, model.to_px(places), max(_RING_MM, lopsided_mm))


def _traced_mm(darkness: Darkness, centre_mm: Points, radius_mm: float) -> Points | None:
    """Points on the ring, or None if it is too rough to have been traced."""
    reach_mm = radius_mm * _SEARCHED_SHARES
    ink = darkness(centre_mm + _SPOKES[:, None] * reach_mm[:, None])
    radii_mm = np.full(len(_SPOKES), radius_mm)
    for width_mm in (radius_mm / 5, _HALF_LINE_MM):
        nearness = np.exp(-(((reach_mm - radii_mm[:, None]) / width_mm) ** 2))
        line = ink * (np.abs(reach_mm - reach_mm[(ink * nearness).argmax(axis=1), None]) < _HALF_LINE_MM)
        darkest = line.max(axis=1)
        weights = np.maximum(line - _INKED_SHARE * darkest[:, None], 0) + 1e-9
        seen_mm = weights @ reach_mm / weights.sum(axis=1)
        inked = darkest > _INKED_SHARE * np.median(darkest)
        radii_mm = _smoothed(seen_mm, inked)
    if np.mean(inked & (np.abs(seen_mm - radii_mm) < _ROUGHEST * radius_mm)) < _SMOOTH_SHARE:
        return None
    return (centre_mm + _SPOKES * radii_mm[:, None])[:: len(_SPOKES) // _POINTS]


def _smoothed(seen_mm: Array, inked: Array) -> Array:
    """The smooth oval through most of the radii. A neck or an X over the ring is left out."""
    trust = inked + 1e-6
    for _ in range(3):
        radii_mm = _TERMS @ np.linalg.solve((_TERMS.T * trust) @ _TERMS, (_TERMS.T * trust) @ seen_mm)
        missed_mm = np.abs(seen_mm - radii_mm)
        trust = inked / (1 + (missed_mm / (2 * np.median(missed_mm) + 0.02)) ** 2) + 1e-6
    return radii_mm
