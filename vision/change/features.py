"""Finds a battle's sheet in a photo by its ink alone, for when the paper's outline cannot be trusted."""

import cv2
import numpy as np

from vision.arrays import Array, Image, Points
from vision.decode import Photo
from vision.errors import Unreadable
from vision.geometry import shrunk
from vision.page import FlatSheet, Page
from vision.page.by_hand import page_by_hand
from vision.page.fold.model import crease_ends_mm

# The photo is searched at about the fineness that the last one's ink is, if the sheet fills half of it.
_PHOTO_SIDE_PX, _INK_PX_PER_MM = 1100, 2.0
_WIDEST_STROKE_PX = 15
_MOST_FEATURES = 3000
# A feature's best match must be this much nearer than its second best.
_DISTINCT_RATIO = 0.85
# A folded sheet is not one plane, so its features agree with a single view only loosely.
_AGREES_WITHIN_PX = 12.0
_LEAST_AGREEING = 10


def page_by_ink(photo: Photo, last_ink: FlatSheet, corners_mm: Points) -> Page | None:
    """The page that holds the last photo's ink, which is of one channel. None if it is not there."""
    zoom = _PHOTO_SIDE_PX / max(photo.pixels.shape[:2])
    photo_px, in_photo = _features(_strokes(shrunk(photo.pixels, zoom)))
    ink_zoom = _INK_PX_PER_MM / last_ink.px_per_mm
    ink_px, in_ink = _features(shrunk(last_ink.pixels, ink_zoom))
    if min(len(photo_px), len(ink_px)) < _LEAST_AGREEING:
        return None
    pairs = [
        (best.queryIdx, best.trainIdx)
        for best, second in cv2.BFMatcher().knnMatch(in_ink, in_photo, k=2)
        if best.distance < _DISTINCT_RATIO * second.distance
    ]
    if len(pairs) < _LEAST_AGREEING:
        return None
    of_ink, of_photo = np.transpose(pairs)
    ink_mm = last_ink.to_mm(ink_px[of_ink] / ink_zoom)
    view, agreeing = cv2.findHomography(ink_mm, photo_px[of_photo], cv2.USAC_DEFAULT, _AGREES_WITHIN_PX)
    if view is None or agreeing.sum() < _LEAST_AGREEING:
        return None
    points_mm = np.vstack([corners_mm, crease_ends_mm(corners_mm)])
    try:
        return page_by_hand(
            photo, photo.full_size_px(cv2.perspectiveTransform(points_mm[None], view)[0] / zoom)
        )
    except Unreadable:
        return None


def _strokes(pixels: Image) -> Image:
    """How much light each thin dark line takes, as a share of that round it."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    around = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE_PX,) * 2, np.uint8))
    return np.asarray(1 - (grey + np.float32(1)) / (around + np.float32(1)))


def _features(ink: Image) -> tuple[Points, Array]:
    """The places of SIFT features in ink of any strength, and their descriptions."""
    soft = cv2.GaussianBlur(ink, (0, 0), 1.0)
    levels = cv2.convertScaleAbs(soft, alpha=255 / max(float(np.percentile(soft, 99.5)), 1e-6))
    places, descriptions = cv2.SIFT.create(_MOST_FEATURES).detectAndCompute(levels, None)
    return np.array([place.pt for place in places]).reshape(-1, 2), descriptions
