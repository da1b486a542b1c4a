"""Forts: closed outlines clearly larger than a coin."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.sheet import Polyline
from vision.arrays import Image, Points
from vision.geometry import quarter_turn, unit
from vision.read.circles import confidence_of
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps
from vision.read.tracing import polyline

_SMALLEST_MM2 = 300
# The filled shape is rough, so its rim moves up to this far to lie on the drawn line.
_SNAP_MM = 4.0
_FILLED, _ON_THE_LINE = 0.4, 0.25
# The rim is moved onto the line only if this share of it found one.
_LEAST_ON_THE_LINE = 0.6
# How much line there is round a fort that is as likely there as not, and round a sure one.
_EVEN_LINE, _SURE_LINE = 0.4, 0.8
# The network marks under a tenth of a standing fort as struck, and over a fifth of a crossed-out one.
_EVEN_STRUCK = 0.18


@dataclass(frozen=True)
class FortOutline:
    outline: Polyline
    confidence: float
    struck: float  # the chance that it is crossed out


def find_forts(maps: NetworkMaps) -> list[FortOutline]:
    """Every suspected fort, standing or crossed out."""
    filled = (maps.layers[Layer.FORT_FILL] + 2 * maps.layers[Layer.FORT_LINE] > _FILLED).astype(np.uint8)
    forts = []
    for contour in cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if cv2.contourArea(cv2.convexHull(contour)) < _SMALLEST_MM2 * maps.cells_per_mm**2:
            continue
        solid = cv2.drawContours(np.zeros_like(filled), [contour], 0, 1, cv2.FILLED)
        # Opening sheds strokes that only lean on the fort; the hull mends a filling that fell short.
        opened = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        hull = cv2.fillConvexPoly(np.zeros_like(filled), cv2.convexHull(contour), 1)
        # The line alone mends one that spilled over.
        on_line = cv2.findNonZero(solid * (maps.layers[Layer.FORT_LINE] > _FILLED))
        lined = (
            hull if on_line is None else cv2.fillConvexPoly(np.zeros_like(filled), cv2.convexHull(on_line), 1)
        )
        forts += max((_outlined(maps, each) for each in (opened, hull, lined)), key=_line_explained_mm)
    return forts


def _outlined(maps: NetworkMaps, mask: Image) -> list[FortOutline]:
    rims = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    large = [rim for rim in rims if cv2.contourArea(rim) >= _SMALLEST_MM2 * maps.cells_per_mm**2]
    return [_on_the_line(maps, maps.to_mm(rim[::2, 0])) for rim in large]


def _line_explained_mm(forts: list[FortOutline]) -> float:
    return sum(cv2.arcLength(np.array(fort.outline, np.float32), True) * fort.confidence**3 for fort in forts)


def _on_the_line(maps: NetworkMaps, rim: Points) -> FortOutline:
    normals = quarter_turn(unit(np.roll(rim, -2, axis=0) - np.roll(rim, 2, axis=0)))
    steps = np.linspace(-_SNAP_MM, _SNAP_MM, 25)
    line = maps.at(Layer.FORT_LINE, rim[:, None] + normals[:, None] * steps[:, None])
    inked, weights = line.max(axis=1) > _ON_THE_LINE, line**3 + 1e-9
    snapped = rim + normals * ((weights @ steps) / weights.sum(axis=1))[:, None]
    outline = polyline(snapped[inked] if inked.mean() > _LEAST_ON_THE_LINE else rim, closed=True)
    confidence = float(np.interp(line.max(axis=1).mean(), [0, _EVEN_LINE, _SURE_LINE], [0, 0.5, 1]))
    inside = rim.mean(axis=0) + np.linspace(0.1, 0.7, 4)[:, None, None] * (rim - rim.mean(axis=0))
    struck = maps.at(Layer.STRUCK_FORT, inside).sum() / (maps.at(Layer.FORT_FILL, inside).sum() + 1e-6)
    return FortOutline(
        outline, confidence if len(outline) > 2 else 0.0, confidence_of(float(struck), _EVEN_STRUCK)
    )
