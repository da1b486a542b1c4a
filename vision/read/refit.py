"""Fits the fold again once the ink is read, since traced rings and printed lines show how the sheet bends."""

from dataclasses import replace

import cv2
import numpy as np

from rules.referee.observed import CERTAIN
from vision.arrays import Array, Image, Points
from vision.geometry import sample
from vision.page import FlatSheet, Page
from vision.page.fold.printed_lines import find_printed_lines
from vision.page.fold.rings import find_rings
from vision.page.landing import usual_error_mm
from vision.read.circles import Circle
from vision.read.ink import PAPER_LEVEL
from vision.read.layers import STRIDE
from vision.read.networks import NetworkMaps

# A fit with less error than this leaves little for the ink to add.
_TIGHT_MM = 1.3
_MAP_CELL_PX = 8


def with_ink_cues(page: Page, ink: FlatSheet, circles: list[Circle]) -> Page:
    """The page fitted to the ink as well, or the very same page if the ink adds nothing.

    The page has no battle's frame, and the ink map and the circles were read from it.
    """
    fit = page.fit
    if fit.is_scan or usual_error_mm(page) < _TIGHT_MM:
        return page
    grey = cv2.cvtColor(ink.pixels, cv2.COLOR_BGR2GRAY)

    def darkness(points_mm: Points) -> Array:
        return sample(grey, ink.to_px(points_mm * page.scale)).astype(np.float32) - PAPER_LEVEL

    clear = [
        (each.centre / page.scale, each.radius_mm / page.scale)
        for each in circles
        if each.confidence >= CERTAIN
    ]
    found = [
        find_rings(fit.model, darkness, clear),
        *(find_printed_lines(fit.model, darkness, axis) for axis in (0, 1)),
    ]
    better = fit.with_cues([cue for cue in found if cue])
    return page if better is fit else replace(page, fit=better)


def maps_on(page: Page, was: Page, maps: NetworkMaps) -> NetworkMaps:
    """Bends what the network read on one fit of a photo to another. Reading again is far slower."""
    flat = maps.flat
    rows, columns = (side * STRIDE for side in maps.layers.shape[1:])
    axes = (
        np.arange(side // _MAP_CELL_PX + 1) * _MAP_CELL_PX + (_MAP_CELL_PX - 1) / 2
        for side in (columns, rows)
    )
    coarse_px = np.stack(np.meshgrid(*axes), axis=-1)
    shifts_px = flat.to_px(_same_ink_mm(flat.to_mm(coarse_px), page, was)) - coarse_px

    def bent(images: list[Image], cell_px: int) -> list[Image]:
        height, width = images[0].shape[:2]
        zoom = _MAP_CELL_PX // cell_px
        points = cv2.resize(shifts_px.astype(np.float32) / cell_px, None, fx=zoom, fy=zoom)[:height, :width]
        points[..., 0] += np.arange(width, dtype=np.float32)
        points[..., 1] += np.arange(height, dtype=np.float32)[:, None]
        return [sample(image, points) for image in images]

    pixels, grey = bent([flat.pixels, maps.grey_ink], 1)
    layers = np.stack(bent(list(maps.layers), STRIDE))
    return replace(maps, layers=layers, flat=replace(flat, pixels=pixels), grey_ink=grey)


def _same_ink_mm(points_mm: Points, page: Page, was: Page) -> Points:
    """Where the ink at these points of one fit lies in the other, by Newton's method."""
    wanted_px, start_px = page.to_px(points_mm), was.to_px(points_mm)
    slopes = np.stack([was.to_px(points_mm + step) - start_px for step in np.eye(2)], axis=-1)
    inverse = np.linalg.inv(slopes + 1e-9 * np.eye(2))
    found_mm = points_mm + np.einsum("...ij,...j->...i", inverse, wanted_px - start_px)
    return found_mm + np.einsum("...ij,...j->...i", inverse, wanted_px - was.to_px(found_mm))
