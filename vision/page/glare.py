"""Finds where a flash or a lamp has burnt the paper out, so that whatever is drawn there cannot be seen."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.sheet import Cross, Mark
from vision.arrays import Points
from vision.page.landing import FOLD
from vision.page.page import Page

_PX_PER_MM = 1.5
# Every channel of a burnt pixel is this bright.
# Glare needs the rest of the paper to be under the second level.
_BURNT, _BRIGHTEST_PAPER = 250, 243
# A smaller spot hides too little to matter.
_SMALLEST_RADIUS_MM = 5.0
# Paper that is merely bright still shows its strokes, which are darker than this. This much stroke proves it.
_STROKE, _LEAST_STROKE_MM2 = 170, 6.0
# Faint strokes are lost this far beyond the burnt part.
_FADED_MM = 10.0


@dataclass(frozen=True)
class Glare:
    """A burnt-out patch of the sheet."""

    rim_mm: Points  # (n, 2) float32, in the fold frame

    def may_hide(self, mark: Mark) -> bool:
        """Whether it may hide part of a mark, or something that the mark lands on."""
        if isinstance(mark, Cross):
            points_mm = np.array([mark.at])
        else:
            points_mm = np.vstack([np.linspace(dash[0], dash[-1], 4) for dash in mark.dashes])
        return any(
            cv2.pointPolygonTest(self.rim_mm, each, measureDist=True) > -_FADED_MM
            for each in np.vstack([points_mm, points_mm * FOLD]).tolist()
        )


def find_glare(page: Page) -> list[Glare]:
    """The patches of a page that are burnt out. A sheet that is white all over, as in a scan, has none."""
    sparse = page.photo.pixels[::8, ::8]
    if (
        not cv2.inRange(sparse, np.full(3, _BURNT), np.full(3, 255)).any()
        or np.median(sparse[::4, ::4]) >= _BURNT
    ):
        return []
    flat = page.flat(_PX_PER_MM)
    on_paper, darkest = ~flat.beyond(page.corners_mm), np.minimum.reduce(cv2.split(flat.pixels))
    if np.median(darkest[on_paper][::7]) > _BRIGHTEST_PAPER:
        return []
    burnt = ((darkest >= _BURNT) & on_paper).astype(np.uint8)
    found = []
    for contour in cv2.findContours(burnt, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) < np.pi * (_SMALLEST_RADIUS_MM * _PX_PER_MM) ** 2:
            continue
        hull = cv2.convexHull(contour)
        depth = cv2.distanceTransform(cv2.fillConvexPoly(np.zeros_like(burnt), hull, 1), cv2.DIST_L2, 3)
        strokes_mm2 = np.count_nonzero(darkest[depth > depth.max() / 3] < _STROKE) / _PX_PER_MM**2
        if depth.max() >= _SMALLEST_RADIUS_MM * _PX_PER_MM and strokes_mm2 < _LEAST_STROKE_MM2:
            found.append(Glare(flat.to_mm(hull.reshape(-1, 2)).astype(np.float32)))
    return found
