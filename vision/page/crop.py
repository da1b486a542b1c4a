"""The part of a photo that may be kept. The rest holds children's faces and their home."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.page.page import Page

# Room to drag a corner that was found in the wrong place.
_MARGIN_MM = 15.0
_BLANK = 128


@dataclass(frozen=True)
class Crop:
    pixels: Image
    corners_px: Points  # (4, 2) in the crop, clockwise from north-west
    crease_px: Points  # (2, 2): its west end and its east end
    origin_px: tuple[int, int]  # where the crop lay in the decoded photo


def crop_sheet(page: Page) -> Crop:
    """The sheet as it was photographed, with a margin, and plain grey beyond that."""
    corners, crease = (
        page.photo.decoded_px(page.to_px(points_mm)) for points_mm in (page.corners_mm, page.crease_mm)
    )
    rim = cv2.convexHull(np.rint(np.vstack([corners, crease])).astype(np.int32))
    kept = np.zeros(page.photo.pixels.shape[:2], np.uint8)
    cv2.fillConvexPoly(kept, rim, 1)
    cv2.polylines(kept, [rim], True, 1, max(1, round(2 * _MARGIN_MM * page.px_per_mm)))
    left, top, width, height = cv2.boundingRect(kept)
    window = np.s_[top : top + height, left : left + width]
    pixels = page.photo.pixels[window].copy()
    pixels[kept[window] == 0] = _BLANK
    return Crop(pixels, corners - (left, top), crease - (left, top), (left, top))
