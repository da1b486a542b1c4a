"""Heads and mines: where each is, how large, and whether it is crossed out."""

from dataclasses import dataclass, replace

import numpy as np
from skimage.measure import CircleModel

from rules.referee.observed import BELIEVED
from vision.arrays import Array, Points
from vision.geometry import sample
from vision.read import layers
from vision.read.ink import PAPER_LEVEL
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps

_KINDS = (Layer.HEAD, Layer.MINE, Layer.STRUCK_HEAD, Layer.STRUCK_MINE)
_FAINTEST_PEAK, _PEAKS_APART_MM = 0.15, 3.0
# A peak of this height is as likely there as not.
_EVEN_PEAK, _EVEN_GHOST_PEAK = 0.36, 0.3
# The networks' peaks stop at about this, even when they are sure.
_SURE_PEAK = 0.9
# Two centres within this share of a radius are one circle.
_SAME_CIRCLE = 0.45
# A ring with the first of these shares of the others' darkness is erased; with the second it is not.
_GHOST_SHARES = (0.18, 0.3)
_GHOST_OR_NOT = (0.2, 1.0)
# The same against X marks, which are all there is to go by when a whole army is rubbed out.
_GHOST_SHARES_OF_AN_X, _CLEAR_CROSS_PEAK, _LEAST_MARKS = (0.2, 0.32), 0.7, 3
# A ring is looked for at these shares of its guessed radius, and its line is at most twice this wide.
_RING_SEARCH, _HALF_LINE_MM = np.linspace(0.65, 1.35, 29), 1.1
# A spoke meets the ring if the mask reaches this; a fit needs this share of the spokes.
_INKED_SPOKE, _LEAST_INKED = 0.3, 0.5
# A spoke that misses the fitted ring by this many times the median is left out.
_OUTLIER = 4.0
SPOKES = np.column_stack([np.cos(angles := np.linspace(0, 2 * np.pi, 48, endpoint=False)), np.sin(angles)])


@dataclass(frozen=True)
class Circle:
    centre: Points
    radius_mm: float
    roughness: float  # how far the ring strays from round, as a share of its radius
    confidence: float
    is_mine: bool
    struck: float


def confidence_of(peak: float, even_peak: float) -> float:
    """A peak's height as a confidence from 0 to 1, with `even_peak` at a half."""
    return float(np.interp(peak, [0, even_peak, _SURE_PEAK], [0, 0.5, 1]))


def find_circles(maps: NetworkMaps) -> list[Circle]:
    """Every suspected head and mine, standing or crossed out, the clearest first."""
    circles: list[Circle] = []
    any_kind = maps.layers[Layer.HEAD : Layer.STRUCK_MINE + 1].sum(axis=0)
    for centre, peak in maps.peaks(any_kind, _FAINTEST_PEAK, _PEAKS_APART_MM):
        head, mine, struck_head, struck_mine = (float(maps.at(kind, centre)) for kind in _KINDS)
        circle = Circle(
            *_fit_ring(maps, centre, _guess_radius_mm(maps, centre)),
            confidence=confidence_of(peak, _EVEN_PEAK),
            is_mine=mine + struck_mine > head + struck_head,
            struck=(struck_head + struck_mine) / (head + mine + struck_head + struck_mine + 1e-9),
        )
        if not _is_among(circle.centre, circles):
            circles.append(circle)
    return [
        replace(circle, confidence=circle.confidence * inked)
        for circle, inked in zip(circles, _not_rubbed_out(maps, circles), strict=True)
    ]


def find_ghosts(maps: NetworkMaps, circles: list[Circle]) -> list[Circle]:
    """What an eraser has left of heads, other than the believed `circles`."""
    believed, ghosts = [circle for circle in circles if circle.confidence >= BELIEVED], list[Circle]()
    for centre, peak in maps.peaks(maps.layers[Layer.GHOST], _FAINTEST_PEAK, _PEAKS_APART_MM):
        if not _is_among(centre, believed + ghosts):
            confidence = confidence_of(peak, _EVEN_GHOST_PEAK)
            ghosts.append(
                Circle(centre, _guess_radius_mm(maps, centre), 1.0, confidence, is_mine=False, struck=0.0)
            )
    return ghosts


def _is_among(centre: Points, circles: list[Circle]) -> bool:
    return any(np.hypot(*(centre - other.centre)) <= _SAME_CIRCLE * other.radius_mm for other in circles)


def _guess_radius_mm(maps: NetworkMaps, centre: Points) -> float:
    cells = np.exp(maps.at(Layer.LOG_RADIUS, centre)) * layers.RADIUS_UNIT_MM * layers.CELLS_PER_MM
    return float(cells / maps.cells_per_mm)


def _not_rubbed_out(maps: NetworkMaps, circles: list[Circle]) -> list[float]:
    """For each, up to 1. What an eraser leaves is far fainter than the player's other rings, or his marks."""
    if not circles:
        return []

    def darkness(points_mm: Points) -> Array:
        return sample(maps.grey_ink, maps.flat.to_px(points_mm)).astype(float) - PAPER_LEVEL

    across = SPOKES[::2, None] * np.linspace(0.8, 1.2, 13)[:, None]
    rims = [darkness(each.centre + across * each.radius_mm).max(axis=1) for each in circles]
    # A rim's fainter stretches are compared with the marks, as ruling darkens the rest.
    faint, usual = np.percentile(rims, [30, 50], axis=1)
    south = np.array([each.centre[1] > 0 for each in circles])
    marks = np.reshape([at for at, _ in maps.peaks(maps.layers[Layer.CROSS], _CLEAR_CROSS_PEAK, 2)], (-1, 2))
    chances = np.ones(len(circles))
    for half in set(south):
        own = south == half
        shares = usual[own] / max(np.percentile(usual[own], 80), 1)
        chances[own] = np.interp(shares, _GHOST_SHARES, _GHOST_OR_NOT)
        if len(own_marks := marks[(marks[:, 1] > 0) == half]) >= _LEAST_MARKS:
            shares = faint[own] / max(np.median(darkness(own_marks[None])), 1)
            chances[own] = np.minimum(chances[own], np.interp(shares, _GHOST_SHARES_OF_AN_X, _GHOST_OR_NOT))
    return list(map(float, chances))


def _fit_ring(maps: NetworkMaps, centre: Points, radius_mm: float) -> tuple[Points, float, float]:
    """The centre, radius and roughness of the ring's ink, found along spokes from a guess at them."""
    along = maps.at(Layer.RING, centre + SPOKES[:, None] * (radius_mm * _RING_SEARCH)[:, None])
    nearest = (along * (1 - 2 * np.abs(_RING_SEARCH - 1))).argmax(axis=1)
    weights = (
        along**2 * (np.abs(_RING_SEARCH - _RING_SEARCH[nearest, None]) * radius_mm < _HALF_LINE_MM) + 1e-9
    )
    inked = along.max(axis=1) > _INKED_SPOKE
    if inked.mean() < _LEAST_INKED:
        return centre, radius_mm, 1.0
    points = (SPOKES * (radius_mm * (weights @ _RING_SEARCH) / weights.sum(axis=1))[:, None])[inked]
    ring = CircleModel.from_estimate(points)
    misses_mm, kept = np.abs(ring.residuals(points)), np.ones(len(points), bool)
    for _ in range(2):
        # Spokes that met other ink are left out.
        was_kept, kept = kept, misses_mm <= _OUTLIER * np.median(misses_mm) + 1e-6
        if np.array_equal(kept, was_kept):
            break
        ring = CircleModel.from_estimate(points[kept])
        misses_mm = np.abs(ring.residuals(points))
    return centre + ring.center, float(ring.radius), float(np.median(misses_mm) / ring.radius)
