"""Rough guesses at the sheet's four corners, from several cheap segmentations."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import unit

SMALLEST_SHARE_OF_PHOTO = 0.04
_OPENING = np.ones((5, 5), np.uint8)


def rough_quadrilaterals(colours: Image, tones: Image) -> list[Points]:
    """Clockwise (4, 2) corners. `tones` is the log brightness and two log colour ratios of `colours`."""
    found: list[Points] = []
    for mask in _masks(colours, tones):
        opened = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, _OPENING)
        for contour in cv2.findContours(opened, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            for corners in _corners(contour, mask.size):
                if not any(same_corners(corners, other, 4) == 4 for other in found):
                    found.append(corners)
    return found


def same_corners(one: Points, other: Points, tolerance_px: float) -> int:
    return int((np.linalg.norm(one[:, None] - other, axis=-1).min(axis=1) < tolerance_px).sum())


def area(corners: Points) -> float:
    """Positive when the corners run clockwise on the screen."""
    return cv2.contourArea(corners.astype(np.float32), oriented=True)


def _masks(colours: Image, tones: Image) -> Iterator[Image]:
    height, width = tones.shape[:2]
    brightness, redness, blueness = cv2.split(tones)
    for reach in (0.06, 0.18):
        seeds = np.zeros((height, width), np.int32)
        cv2.rectangle(seeds, (1, 1), (width - 2, height - 2), 1, 1)
        cv2.ellipse(
            seeds, (width // 2, height // 2), (int(width * reach), int(height * reach)), 0, 0, 360, 2, -1
        )
        yield cv2.watershed(colours, seeds) == 2
    middle = np.median(
        tones[height // 3 : -height // 3 : 4, width // 3 : -width // 3 : 4].reshape(-1, 3), axis=0
    )
    for darker in (0.08, 0.2, 0.4, 0.7, 1.1):
        yield brightness > middle[0] - darker
    # A shadow changes the paper's brightness but hardly its colour.
    off_colour = np.hypot(redness - middle[1], blueness - middle[2])
    for limit in (0.04, 0.09, 0.2):
        yield (off_colour < limit) & (brightness > middle[0] - 1.1)
    spread = cv2.morphologyEx(tones, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    roughness = spread[..., 0] + spread[..., 1] + spread[..., 2]
    for limit in (0.035, 0.07, 0.14):
        smooth = cv2.morphologyEx((roughness < limit).astype(np.uint8), cv2.MORPH_OPEN, _OPENING)
        regions: Image = cv2.connectedComponents(smooth, connectivity=4)[1]
        at_rim = np.zeros(regions.max() + 1, bool)
        at_rim[np.concatenate([[0], regions[0], regions[-1], regions[:, 0], regions[:, -1]])] = True
        # Closing joins the regions that the crease or a shadow's edge keeps apart.
        yield cv2.morphologyEx(
            (~at_rim[regions]).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8)
        )


def _corners(contour: Image, photo_area: int) -> Iterator[Points]:
    """The tightest four sides round a region, and the four sharpest corners of the tightest six."""
    if not SMALLEST_SHARE_OF_PHOTO < cv2.contourArea(contour) / photo_area < 0.97:
        return
    hull = cv2.convexHull(contour).astype(np.float32)
    for sides in (4, 6):
        polygon = (
            np.asarray(cv2.approxPolyN(hull, sides), float).reshape(-1, 2) if len(hull) >= sides else hull[:0]
        )
        if len(polygon) >= 4:
            ways = unit(np.roll(polygon, -1, axis=0) - polygon)
            corners = polygon[np.sort(np.argsort(np.sum(ways * np.roll(ways, 1, axis=0), axis=1))[:4])]
            yield corners if area(corners) > 0 else corners[::-1]
