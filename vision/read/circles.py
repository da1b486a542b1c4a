"""Heads and mines: where each is, how large, and whether it is crossed out."""

from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Image, Points
from vision.geometry import sample
from vision.read import layers
from vision.read.ink import PAPER_LEVEL
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps

_KINDS = (Layer.HEAD, Layer.MINE, Layer.STRUCK_HEAD, Layer.STRUCK_MINE)
_FAINTEST_PEAK = 0.15
# A peak of this height is as likely there as not.
_EVEN_PEAK = 0.36
# A ring with the first of these shares of the others' darkness is erased; with the second it is not.
_GHOST_SHARES = (0.18, 0.3)
# The same against X marks, which are all there is to go by when a whole army is rubbed out.
_GHOST_SHARES_OF_AN_X, _CLEAR_CROSS_PEAK = (0.2, 0.32), 0.7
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
    """The networks' peaks stop short of 1 even when they are sure; this spreads them over 0 to 1."""
    return float(np.interp(peak, [0, even_peak, 0.9], [0, 0.5, 1]))


def find_circles(maps: NetworkMaps) -> list[Circle]:
    circles: list[Circle] = []
    for centre, peak in maps.peaks(
        maps.layers[Layer.HEAD : Layer.STRUCK_MINE + 1].sum(axis=0), _FAINTEST_PEAK, 3
    ):
        head, mine, struck_head, struck_mine = (float(maps.at(kind, centre)) for kind in _KINDS)
        guess_mm = np.exp(maps.at(Layer.LOG_RADIUS, centre)) * layers.RADIUS_UNIT_MM
        centre, radius_mm, roughness = _ring(
            maps, centre, float(guess_mm * layers.CELLS_PER_MM / maps.cells_per_mm)
        )
        if all(np.hypot(*(centre - other.centre)) > 0.45 * other.radius_mm for other in circles):
            struck = (struck_head + struck_mine) / (head + mine + struck_head + struck_mine + 1e-9)
            is_mine = mine + struck_mine > head + struck_head
            circles.append(
                Circle(centre, radius_mm, roughness, confidence_of(peak, _EVEN_PEAK), is_mine, struck)
            )
    return _discount_erased(maps, circles)


def _discount_erased(maps: NetworkMaps, circles: list[Circle]) -> list[Circle]:
    """What an eraser leaves is far fainter than the same player's other rings, or than his X marks."""

    def darkness(points_mm: Points) -> Image:
        return sample(maps.grey_ink, maps.flat.to_px(points_mm)).astype(float) - PAPER_LEVEL

    across = np.linspace(0.8, 1.2, 13)[:, None]
    rims = [
        darkness(each.centre + SPOKES[::2, None] * across * each.radius_mm).max(axis=1) for each in circles
    ]
    usual = np.array([np.median(rim) for rim in rims])
    south = np.array([each.centre[1] > 0 for each in circles])
    crosses = np.array([at for at, _ in maps.peaks(maps.layers[Layer.CROSS], _CLEAR_CROSS_PEAK, 2)]).reshape(
        -1, 2
    )
    judged = []
    for circle, rim, dark, half in zip(circles, rims, usual, south, strict=True):
        there = np.interp(dark / max(np.percentile(usual[south == half], 80), 1), _GHOST_SHARES, [0.2, 1])
        if len(own := crosses[(crosses[:, 1] > 0) == half]) >= 3:
            # The rim's fainter stretches, as ruling darkens the rest.
            share = np.percentile(rim, 30) / max(np.median(darkness(own[None])), 1)
            there = min(there, np.interp(share, _GHOST_SHARES_OF_AN_X, [0.2, 1]))
        judged.append(replace(circle, confidence=circle.confidence * float(there)))
    return judged


def _ring(maps: NetworkMaps, centre: Points, radius_mm: float) -> tuple[Points, float, float]:
    """Fits a circle to the ring's ink along spokes from the centre."""
    shares = np.linspace(0.65, 1.35, 29)
    along = maps.at(Layer.RING, centre + SPOKES[:, None] * (radius_mm * shares)[:, None])
    nearest = (along * (1 - 2 * np.abs(shares - 1))).argmax(axis=1)
    weights = along**2 * (np.abs(shares - shares[nearest, None]) * radius_mm < 1.1) + 1e-9
    radii = radius_mm * (weights @ shares) / weights.sum(axis=1)
    inked = along.max(axis=1) > 0.3
    if inked.mean() < 0.5:
        return centre, radius_mm, 1.0
    terms, radii = np.column_stack([np.ones(len(radii)), SPOKES])[inked], radii[inked]
    trust = np.ones(len(radii))
    for _ in range(3):
        fitted = np.linalg.solve((terms.T * trust) @ terms, (terms.T * trust) @ radii)
        misses = np.abs(radii - terms @ fitted)
        trust = 1 / (1 + (misses / (2 * misses.mean() + 0.05)) ** 2)
    return centre + fitted[1:], float(fitted[0]), float(np.median(misses) / fitted[0])
