"""Forts: closed outlines clearly larger than a coin."""

import cv2
import numpy as np

from rules.sheet import Polyline
from vision.arrays import Points
from vision.page.sampling import quarter_turn, unit
from vision.read.layers import Layer
from vision.read.networks import Maps
from vision.read.tracing import polyline

_SMALLEST_MM2 = 300
# The filled shape is rough, so its rim moves up to this far to lie on the drawn line.
_SNAP_MM = 4.0


def find_forts(maps: Maps) -> list[tuple[Polyline, float]]:
    """Each fort's outline and confidence."""
    filled = (maps.layers[Layer.FORT_FILL] + maps.layers[Layer.FORT_LINE] > 0.4).astype(np.uint8)
    forts = []
    for contour in cv2.findContours(filled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
        if cv2.contourArea(contour) < _SMALLEST_MM2 * maps.cells_per_mm**2:
            continue
        solid = cv2.drawContours(np.zeros_like(filled), [contour], 0, 1, cv2.FILLED)
        # Opening sheds the strokes that only lean on the fort.
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
        for rim in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if cv2.contourArea(rim) >= _SMALLEST_MM2 * maps.cells_per_mm**2:
                forts.append(_on_the_line(maps, maps.to_mm(rim[::2, 0])))
    return forts


def _on_the_line(maps: Maps, rim: Points) -> tuple[Polyline, float]:
    normals = quarter_turn(unit(np.roll(rim, -2, axis=0) - np.roll(rim, 2, axis=0)))
    steps = np.linspace(-_SNAP_MM, _SNAP_MM, 25)
    line = maps.at(Layer.FORT_LINE, rim[:, None] + normals[:, None] * steps[:, None])
    inked, weights = line.max(axis=1) > 0.25, line**3 + 1e-9
    snapped = rim + normals * ((weights @ steps) / weights.sum(axis=1))[:, None]
    outline = polyline(snapped[inked] if inked.mean() > 0.6 else rim, closed=True)
    confidence = float(np.interp(line.max(axis=1).mean(), [0, 0.4, 0.8], [0, 0.5, 1]))
    return outline, confidence if len(outline) > 2 else 0.0
