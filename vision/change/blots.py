"""Splits new ink into its separate pieces, and says what each looks like."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Image, Mask, Points
from vision.change.difference import Difference
from vision.change.masks import grown
from vision.geometry import sample
from vision.read.circles import SPOKES
from vision.read.layers import STRIDE, Layer
from vision.read.networks import NetworkMaps

_LEAST_AREA_MM2 = 1.2
_MOST_BLOTS = 200
# A mark is between these lengths across.
_MARK_MM = (1.8, 15.0)
# Ink longer than this that is no part of a drawing is a doodle, a word, or the rim of a pale thing.
_LONGEST_SCRAP_MM, _LEAST_DRAWN_SHARE = 20.0, 0.3
_DRAWN_CHANCE, _LEAST_RING_SHARE = 0.3, 0.08
# A dot fills at least this share of the circle round it. A solid blot that is wider is a scribble.
_DOT_FILL, _WIDEST_DOT_MM = 0.55, 7.0
# The distances from a mark's middle at which its shape is compared with another's.
_SHAPE_RADII_MM = np.linspace(0, 5, 11)


@dataclass(frozen=True)
class Blot:
    """One connected piece of new ink."""

    centre_mm: Points
    length_mm: float  # across the smallest circle round it
    area_mm2: float
    drawn_share: float  # how much of it the network takes for a soldier, a mine or a dash
    ring_share: float  # and how much for the ring of a head or a mine
    points_px: Points  # (n, 2) whole numbers
    strokes: Array  # (n, 3): the ink map at those points

    @property
    def is_mark_sized(self) -> bool:
        return _MARK_MM[0] <= self.length_mm <= _MARK_MM[1]

    @property
    def is_speck(self) -> bool:
        return self.length_mm < _MARK_MM[0]

    @property
    def is_dot(self) -> bool:
        is_solid = self.area_mm2 > _DOT_FILL * np.pi * self.length_mm**2 / 4
        return is_solid and _MARK_MM[0] <= self.length_mm <= _WIDEST_DOT_MM

    @property
    def is_foreign(self) -> bool:
        """Whether it is too large to be a mark, and is not a drawing either."""
        return self.length_mm > _LONGEST_SCRAP_MM and self.drawn_share < _LEAST_DRAWN_SHARE


def find_blots(changed: Difference, alone: NetworkMaps) -> list[Blot]:
    """The pieces of new ink, the largest first. `alone` is the network's reading of that ink by itself."""
    sheet = changed.ink
    parts = cv2.connectedComponents(grown(changed.joined, 0.7).astype(np.uint8))[1]
    drawn, rings = (
        cv2.resize(chances, None, fx=STRIDE, fy=STRIDE) > _DRAWN_CHANCE
        for chances in (alone.layers[: Layer.FORT_LINE].max(axis=0), alone.layers[Layer.RING])
    )
    rows, columns = np.nonzero(changed.new)
    numbers = parts[rows, columns]
    areas_mm2 = np.bincount(numbers) / sheet.px_per_mm**2
    blots = []
    for number in np.argsort(-areas_mm2)[: min(_MOST_BLOTS, np.sum(areas_mm2 >= _LEAST_AREA_MM2))]:
        own = rows[numbers == number], columns[numbers == number]
        points_px = np.column_stack(own[::-1]).astype(np.int32)
        centre_px, radius_px = cv2.minEnclosingCircle(points_px)
        blots.append(
            Blot(
                centre_mm=sheet.to_mm(centre_px),
                length_mm=(2 * radius_px + 1) / sheet.px_per_mm,
                area_mm2=float(areas_mm2[number]),
                drawn_share=float(drawn[own].mean()),
                ring_share=float(rings[own].mean()),
                points_px=points_px,
                strokes=sheet.pixels[own],
            )
        )
    return blots


def inside_rims(blots: list[Blot], like: Image) -> Mask:
    """What lies within each long blot that has no head, as old ink does within the rim of a white eraser."""
    inside = np.zeros(like.shape[:2], np.uint8)
    for blot in blots:
        if blot.length_mm > _LONGEST_SCRAP_MM and blot.ring_share < _LEAST_RING_SHARE:
            cv2.fillConvexPoly(inside, cv2.convexHull(blot.points_px), 1)
    return inside > 0


def shape_at(maps: NetworkMaps, at_mm: Points) -> Array:
    """How a small mark's ink is spread about its middle, as a unit vector that ignores how it is turned.

    A dot, an X, a ring and a tick each have their own: for each distance, how much ink lies there, and how
    unevenly it goes round.
    """
    rings = sample(maps.grey_ink, maps.flat.to_px(at_mm + _SHAPE_RADII_MM[:, None, None] * SPOKES))
    waves = np.abs(np.fft.rfft(np.maximum(rings - np.percentile(rings, 20), 0), axis=1))[:, :5]
    shape = (waves * np.sqrt(_SHAPE_RADII_MM + 0.5)[:, None]).ravel()
    return np.asarray(shape / max(np.linalg.norm(shape), 1e-6))
