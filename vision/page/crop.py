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
    return crop_round(page.photo.pixels, corners, crease, float(np.prod(page.size_mm)))


def crop_round(photo: Image, corners_px: Points, crease_px: Points, sheet_area_mm2: float) -> Crop:
    """As `crop_sheet`, for a sheet that is known only by its corners and the ends of its crease."""
    rim = cv2.convexHull(np.rint(np.vstack([corners_px, crease_px])).astype(np.int32))
    px_per_mm = np.sqrt(cv2.contourArea(corners_px.astype(np.float32)) / sheet_area_mm2)
    kept = np.zeros(photo.shape[:2], np.uint8)
    cv2.fillConvexPoly(kept, rim, 1)
    cv2.polylines(kept, [rim], True, 1, int(np.clip(round(2 * _MARGIN_MM * px_per_mm), 1, max(kept.shape))))
    left, top, width, height = cv2.boundingRect(kept)
    window = np.s_[top : top + height, left : left + width]
    pixels = photo[window].copy()
    pixels[kept[window] == 0] = _BLANK
    return Crop(pixels, corners_px - (left, top), crease_px - (left, top), (left, top))
