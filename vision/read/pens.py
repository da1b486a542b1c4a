"""What pen a thing was drawn with. It is measured in the photo, since the ink map evens out each half."""

import numpy as np

from vision.arrays import Array, Points
from vision.geometry import sample
from vision.page import Page
from vision.read.circles import SPOKES, Circle

# A mark's ink is looked for this near its middle, and the paper's colour this far out.
_MARK_MM, _PAPER_MM = np.array([0.0, 0.35, 0.7, 1.05]), np.array([3.5, 5.0, 6.5])
_DARKEST_SHARE = 0.3
_ACROSS_RING_MM = np.linspace(-2.5, 2.5, 21)


def pens_of_marks(page: Page, marks_mm: Points) -> Array:
    """(n, 3): the share of blue, green and red light that the ink takes at each of (n, 2) points."""
    if not len(marks_mm):
        return np.zeros((0, 3))
    spokes = SPOKES[::6]
    offsets = (np.concatenate([_MARK_MM, _PAPER_MM])[:, None, None] * spokes).reshape(-1, 2)
    inner, around = np.split(
        _colours(page, marks_mm[:, None] + offsets), [len(_MARK_MM) * len(spokes)], axis=1
    )
    darkest = np.argsort(inner.sum(axis=2), axis=1)[:, : int(_DARKEST_SHARE * inner.shape[1]), None]
    return _taken(np.take_along_axis(inner, darkest, axis=1).mean(axis=1), np.percentile(around, 70, axis=1))


def pens_of_rings(page: Page, circles: list[Circle]) -> Array:
    """(n, 3): the same for each circle's ring, as the median round it."""
    if not circles:
        return np.zeros((0, 3))
    spokes = SPOKES[::3, None]
    points = [each.centre + spokes * (each.radius_mm + _ACROSS_RING_MM)[:, None] for each in circles]
    across = _colours(page, np.concatenate(points))
    ink = across[np.arange(len(across)), across.sum(axis=2).argmin(axis=1)]
    return np.asarray(
        np.median(_taken(ink, np.percentile(across, 80, axis=1)).reshape(len(circles), -1, 3), axis=1)
    )


def _colours(page: Page, points_mm: Points) -> Array:
    in_photo = page.photo.decoded_px(page.to_px(points_mm.reshape(-1, 2))).reshape(points_mm.shape)
    return sample(page.photo.pixels, in_photo).astype(float)


def _taken(ink: Array, paper: Array) -> Array:
    return np.clip(1 - ink / np.maximum(paper, 1), 0.01, 1)
