"""What the networks say of a sheet, and ways to look things up in it."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from vision.arrays import Array, Image, Mask, Points
from vision.geometry import sample
from vision.page import FlatSheet
from vision.read import layers
from vision.read.ink import PAPER_LEVEL, PX_PER_MM
from vision.read.layers import CHANCE_LAYERS, STRIDE, Layer
from vision.read.runtime import run_network, run_u_net

_MOST_PEAKS = 300
# A peak is placed by the cells round it that are over this share of its height.
_PEAK_FOOT = 0.35


@dataclass(frozen=True)
class NetworkMaps:
    """The ink network's layers, on a grid of cells that lies on the flat sheet."""

    layers: Image  # (len(Layer), rows, columns) float32
    flat: FlatSheet  # the ink map
    grey_ink: Image

    @property
    def cells_per_mm(self) -> float:
        return self.flat.px_per_mm / STRIDE

    def to_cells(self, points_mm: ArrayLike) -> Points:
        return (self.flat.to_px(points_mm) + 0.5) / STRIDE - 0.5

    def to_mm(self, cells: ArrayLike) -> Points:
        return self.flat.to_mm((np.asarray(cells, float) + 0.5) * STRIDE - 0.5)

    def at(self, layer: Layer, points_mm: Points) -> Image:
        """A layer's values at (..., 2) points."""
        cells = self.to_cells(points_mm)
        return sample(self.layers[layer], cells.reshape(1, -1, 2) if cells.ndim < 3 else cells).reshape(
            cells.shape[:-1]
        )

    def crop(self, centre_mm: Points, side_mm: float, side_px: int) -> Image:
        seen_mm = side_mm * self.flat.px_per_mm / PX_PER_MM
        return layers.square_crop(self.grey_ink, self.flat.to_px(centre_mm), seen_mm, side_px)

    def owners_mm(self, points_mm: Points) -> Points:
        """Where the network thinks the head is that each point belongs to."""
        way = np.stack([self.at(Layer.OWNER_X, points_mm), self.at(Layer.OWNER_Y, points_mm)], axis=-1)
        return np.asarray(points_mm + way * layers.OWNER_UNIT_MM * layers.CELLS_PER_MM / self.cells_per_mm)

    def cells_over(self, chances: Image, least: float) -> tuple[Points, Image]:
        """The middles of the cells whose chance is over `least`, and those chances."""
        rows, columns = np.divmod(np.flatnonzero(chances > least), chances.shape[1])
        return self.to_mm(np.column_stack([columns, rows])), chances[rows, columns]

    def peaks(self, chances: Image, least: float, apart_mm: float) -> list[tuple[Points, float]]:
        """The hilltops of a layer, highest first, each placed finer than a cell."""
        rows, columns = np.divmod(np.flatnonzero(chances > least), chances.shape[1])
        down, across = np.mgrid[-2:3, -2:3].reshape(2, -1)
        around = chances[
            np.clip(rows[:, None] + down, 0, len(chances) - 1),
            np.clip(columns[:, None] + across, 0, chances.shape[1] - 1),
        ]
        heights = chances[rows, columns]
        tops = np.flatnonzero(heights >= around[:, (abs(down) < 2) & (abs(across) < 2)].max(axis=1))
        tops = tops[np.argsort(-heights[tops])][:_MOST_PEAKS]
        weights = np.maximum(around[tops] - _PEAK_FOOT * heights[tops, None], 0)
        shifts = weights @ np.column_stack([across, down]) / weights.sum(axis=1, keepdims=True)
        found: list[tuple[Points, float]] = []
        for top, height in zip(
            self.to_mm(np.column_stack([columns, rows])[tops] + shifts), heights[tops], strict=True
        ):
            if all(math.dist(top, other) > apart_mm for other, _ in found):
                found.append((top, float(height)))
        return found


def ink_maps(flat: FlatSheet) -> NetworkMaps:
    """Runs the ink network on an ink map."""
    ink = flat.pixels
    below, beside = (-side % layers.SIDE_MULTIPLE_PX for side in ink.shape[:2])
    padded = cv2.copyMakeBorder(ink, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=[PAPER_LEVEL] * 3)
    outputs = run_u_net("ink", layers.network_input(np.stack(cv2.split(padded))))
    # The logistic function, in place and a layer at a time, which stays in the processor's cache.
    for layer in outputs[:CHANCE_LAYERS]:
        np.tanh(np.multiply(layer, 0.5, out=layer), out=layer)
        np.multiply(np.add(layer, 1, out=layer), 0.5, out=layer)
    return NetworkMaps(outputs, flat, cv2.cvtColor(ink, cv2.COLOR_BGR2GRAY))


def glyph_chances(crops: list[Image], as_letters: Mask) -> Array:
    """(crops, glyphs, poses), summing to 1 for each crop. Those not read `as_letters` are read as digits."""
    logits = run_network("glyphs", layers.network_input(np.stack(crops))[:, None]).reshape(
        len(crops), -1, layers.POSES
    )
    logits[~np.where(as_letters[:, None], layers.AS_LETTER, layers.AS_DIGIT)] = -np.inf
    return np.asarray(softmax(logits, axis=(1, 2)))


def close_up_odds(maps: NetworkMaps, points_mm: list[Points]) -> Array:
    """(points, 2): the log odds of an attack mark at each point, and that such a mark is a dot."""
    if not points_mm:
        return np.zeros((0, len(layers.CLOSE_UP_OUTPUTS)))
    crops = np.stack([maps.crop(at, layers.CLOSE_UP_MM, layers.CLOSE_UP_PX) for at in points_mm])
    return run_network("close-ups", layers.network_input(crops)[:, None]).reshape(len(crops), -1)
