"""Each soldier's body, arms and legs."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from rules.sheet import Figure, Polyline
from vision.arrays import Image, Mask, Points
from vision.geometry import quarter_turn, unit
from vision.read.circles import Circle
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps
from vision.read.tracing import point, traced

# The figure as it is ruled on, then read boldly and warily to see whether the ruling would hold.
_LEAST_CHANCES = (0.36, 0.18, 0.55)
# A limb's guess at its head may miss by this, plus a share of the way there.
_OWNER_MISS_MM = 7.0
_OWNER_MISS_SHARE = 0.35
# Far more cells than any limb has: a scribble that is not worth tracing whole.
_MOST_CELLS, _MOST_CELLS_IN_ALL = 600, 30_000
# A head that is surely not there has to be this much nearer a limb's guess to own it.
_UNLIKELY_HEAD_MM = 4.0
# A dash that passes a figure half looks like a limb, so this share of its chance is taken off.
_DASH_AS_LIMB = 0.4
# Cells this near a dash are on it. If they follow it for this far, they are no limb that crosses it.
_ON_A_DASH_MM, _ALONG_A_DASH_MM = 0.8, 7
# A figure this surely crossed out is no target, so it is read only once.
_SURELY_STRUCK = 0.8
# Another reading differs if more than this many of its cells lie this far from the usual one.
_CELLS_THAT_DIFFER, _DIFFERS_MM = 2, 1.6


def find_figures(
    maps: NetworkMaps, heads: dict[str, Circle], dashes: Sequence[Polyline] = ()
) -> dict[str, tuple[Figure, ...]]:
    """For each head by id, its figure and then the other readings of it. Known `dashes` are no limbs."""
    if not heads:
        return {}
    centres = np.array([head.centre for head in heads.values()])
    unlikely_mm = np.array([_UNLIKELY_HEAD_MM * (1 - head.confidence) for head in heads.values()])
    dashed = _DASH_AS_LIMB * maps.layers[Layer.DASH]
    parts = []
    for layer in (Layer.BODY, Layer.ARM, Layer.LEG):
        points, chances = maps.cells_over(maps.layers[layer] - dashed, min(_LEAST_CHANCES))
        strongest = np.argsort(-chances)[:_MOST_CELLS_IN_ALL]
        # An Archer who shoots downwards draws his first dash over his own body.
        if layer is not Layer.BODY:
            strongest = strongest[~_is_a_dash(points[strongest], dashes)]
        points, chances = points[strongest], chances[strongest]
        parts.append((points, chances, _owners(maps, points, centres, unlikely_mm)))

    figures = {}
    for owner, (name, head) in enumerate(heads.items()):
        readings = [
            _readings(points[mine], chances[mine], 1 / maps.cells_per_mm, head.struck < _SURELY_STRUCK)
            for points, chances, owners in parts
            for mine in [np.flatnonzero(owners == owner)[:_MOST_CELLS]]
        ]
        distinct = dict.fromkeys(zip(*readings, strict=True))
        figures[name] = tuple(
            Figure(name, point(head.centre), round(head.radius_mm, 3), *limbs) for limbs in distinct
        )
    return figures


def _is_a_dash(points: Points, dashes: Sequence[Polyline]) -> Mask:
    """Which of a limb layer's cells are a dash that the network took for a limb."""
    taken = np.zeros(len(points), bool)
    for start, end in (np.array([dash[0], dash[-1]]) for dash in dashes):
        way = unit(end - start)
        along_mm, aside_mm = (points - start) @ way, (points - start) @ quarter_turn(way)
        beyond_mm = along_mm - np.clip(along_mm, 0, (end - start) @ way)
        on_it = np.hypot(beyond_mm, aside_mm) < _ON_A_DASH_MM
        if len(np.unique(np.rint(along_mm[on_it]))) > _ALONG_A_DASH_MM:
            taken |= on_it
    return taken


def _readings(
    points: Points, chances: Image, cell_mm: float, doubts_matter: bool
) -> list[tuple[Polyline, ...]]:
    """One part at each of the least chances. Tracing is slow, so it is redone only if the shape differs."""
    usual = chances > _LEAST_CHANCES[0]
    readings = [traced(points[usual], chances[usual], cell_mm)]
    if not doubts_matter:
        return readings * len(_LEAST_CHANCES)
    for least in _LEAST_CHANCES[1:]:
        other = chances > least
        apart_mm = cdist(points[other ^ usual], points[other & usual], "cityblock")
        differs = (apart_mm >= _DIFFERS_MM).all(axis=1).sum() > _CELLS_THAT_DIFFER
        readings.append(traced(points[other], chances[other], cell_mm) if differs else readings[0])
    return readings


def _owners(maps: NetworkMaps, points: Points, centres: Points, unlikely_mm: Image) -> Image:
    """The index of each point's head, or -1."""
    if not len(points):
        return np.zeros(0, int)
    misses = np.linalg.norm(maps.owners_mm(points)[:, None] - centres, axis=-1) + unlikely_mm
    misses[points[:, 1, None] * centres[:, 1] < 0] = np.inf
    owners = misses.argmin(axis=1)
    allowed = _OWNER_MISS_MM + _OWNER_MISS_SHARE * np.linalg.norm(points - centres[owners], axis=1)
    return np.where(misses.min(axis=1) < allowed, owners, -1)
