"""Forts: closed outlines clearly larger than a coin."""

import cv2
import numpy as np

from rules.sheet import Polyline
from vision.arrays import Image, Points
from vision.geometry import quarter_turn, unit
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps
from vision.read.tracing import polyline

_SMALLEST_MM2 = 300
# The filled shape is rough, so its rim moves up to this far to lie on the drawn line.
_SNAP_MM = 4.0


def find_forts(maps: NetworkMaps) -> list[tuple[Polyline, float]]:
    """Each fort's outline and confidence."""
    filled = (maps.layers[Layer.FORT_FILL] + 2 * maps.layers[Layer.FORT_LINE] > 0.4).astype(np.uint8)
    forts = []
    for contour in cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if cv2.contourArea(cv2.convexHull(contour)) < _SMALLEST_MM2 * maps.cells_per_mm**2:
            continue
        solid = cv2.drawContours(np.zeros_like(filled), [contour], 0, 1, cv2.FILLED)
        # Opening sheds strokes that only lean on the fort; the hull mends a filling that fell short.
        opened = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        hull = cv2.fillConvexPoly(np.zeros_like(filled), cv2.convexHull(contour), 1)
        forts += max((_outlined(maps, each) for each in (opened, hull)), key=_line_explained_mm)
    return forts


def _outlined(maps: NetworkMaps, mask: Image) -> list[tuple[Polyline, float]]:
    rims = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    large = [rim for rim in rims if cv2.contourArea(rim) >= _SMALLEST_MM2 * maps.cells_per_mm**2]
    return [_on_the_line(maps, maps.to_mm(rim[::2, 0])) for rim in large]


def _line_explained_mm(forts: list[tuple[Polyline, float]]) -> float:
    return sum(
        cv2.arcLength(np.array(outline, np.float32), True) * confidence**3 for outline, confidence in forts
    )


def _on_the_line(maps: NetworkMaps, rim: Points) -> tuple[Polyline, float]:
    normals = quarter_turn(unit(np.roll(rim, -2, axis=0) - np.roll(rim, 2, axis=0)))
    steps = np.linspace(-_SNAP_MM, _SNAP_MM, 25)
    line = maps.at(Layer.FORT_LINE, rim[:, None] + normals[:, None] * steps[:, None])
    inked, weights = line.max(axis=1) > 0.25, line**3 + 1e-9
    snapped = rim + normals * ((weights @ steps) / weights.sum(axis=1))[:, None]
    outline = polyline(snapped[inked] if inked.mean() > 0.6 else rim, closed=True)
    confidence = float(np.interp(line.max(axis=1).mean(), [0, 0.4, 0.8], [0, 0.5, 1]))
    return outline, confidence if len(outline) > 2 else 0.0
