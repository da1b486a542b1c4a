"""Tells a slanted photo with no edges in it from a scan, by the rings that were traced round a coin."""

from dataclasses import replace

import numpy as np

from vision.arrays import Array
from vision.page import Page
from vision.page.outline.find import FULL_DOUBT_MM
from vision.read.circles import SPOKES, Circle
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps

# A traced ring strays from an ellipse by less than this share of its radius, and is inked nearly all round.
_ROUGHEST_TRACED, _INKED_SHARE, _FEWEST_RINGS = 0.02, 0.8, 3
_CLEAR_RING = 0.6
# In a scan, rings are out of round by less than the first share, and those of one place are larger than those
# 100 mm away by less than the second. Either must also be this many times its own standard error,
# which a dozen rings give only roughly.
_MOST_OVAL, _MOST_GROWTH, _DEVIATIONS = 0.018, 0.03, 4.5


def doubted_if_slanted(page: Page, maps: NetworkMaps, circles: list[Circle]) -> Page:
    """The page, with doubt added if it was taken for a scan but its rings are seen from a slant."""
    if not page.fit.is_scan:
        return page
    shapes = [(each.centre, _shape(maps, each)) for each in circles if each.confidence > _CLEAR_RING]
    rings = np.array([[*centre, *shape] for centre, shape in shapes if shape is not None]).reshape(-1, 5)
    if len(rings) < _FEWEST_RINGS or not (_are_oval(rings[:, 3:]) or _grow(rings[:, :2], rings[:, 2])):
        return page
    return replace(page, fit=replace(page.fit, outline_doubt_mm=FULL_DOUBT_MM))


def _shape(maps: NetworkMaps, circle: Circle) -> Array | None:
    """A ring's log radius, and its stretch along the axes and the diagonals. None if it is freehand."""
    shares = np.linspace(0.75, 1.25, 26)
    along = maps.at(Layer.RING, circle.centre + SPOKES[:, None] * (circle.radius_mm * shares)[:, None])
    inked = along.max(axis=1) > 0.5
    if inked.mean() < _INKED_SHARE:
        return None
    radii = along[inked] ** 4 @ shares / np.sum(along[inked] ** 4, axis=1)
    right, down = SPOKES[inked].T
    terms = np.column_stack([np.ones(len(radii)), right**2 - down**2, 2 * right * down, right, down])
    fitted = np.linalg.lstsq(terms, radii)[0]
    if np.median(np.abs(radii - terms @ fitted)) > _ROUGHEST_TRACED:
        return None
    return np.array([np.log(fitted[0] * circle.radius_mm), *fitted[1:3]])


def _are_oval(stretches: Array) -> bool:
    """Whether the rings are all stretched one way."""
    error = np.linalg.norm(stretches.std(axis=0, ddof=1)) / np.sqrt(len(stretches))
    return bool(np.linalg.norm(stretches.mean(axis=0)) > max(_MOST_OVAL, _DEVIATIONS * error))


def _grow(centres_mm: Array, log_radii: Array) -> bool:
    """Whether the rings grow steadily across the sheet. Each player may have a coin of another size."""
    terms = np.column_stack([centres_mm / 100, centres_mm[:, 1] > 0, centres_mm[:, 1] <= 0])
    spare = len(terms) - terms.shape[1]
    if spare < 2:
        return False
    inverse = np.linalg.pinv(terms)
    fitted = inverse @ log_radii
    errors = np.linalg.norm(inverse[:2], axis=1) * np.linalg.norm(log_radii - terms @ fitted) / np.sqrt(spare)
    return bool((np.abs(fitted[:2]) > np.maximum(_MOST_GROWTH, _DEVIATIONS * errors)).any())
