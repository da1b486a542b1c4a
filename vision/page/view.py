"""What is wrong with a camera's view, before a photo is taken."""

import cv2
import numpy as np

from vision.arrays import Image
from vision.errors import Unreadable
from vision.geometry import shrunk
from vision.page.fold.bends import NOMINAL_SIDE_MM
from vision.page.outline.find import find_outline
from vision.page.quality import LEAST_PX_PER_MM

# The grey level of the brightest part of the view, which should be the paper.
_DIMMEST_PAPER = 70
# Shares of the view: the least that could be a sheet which is too near, and one which is too far.
_NEAR_SHEET, _FAR_SHEET = 0.15, 0.004

_ADVICE = {
    "too_dark": "It is too dark. Turn on a light, or turn the sheet towards one.",
    "too_far": "The sheet is too far away. Bring it closer to the camera.",
    "cut_off": "The sheet is cut off. Move it until all four corners show.",
    "no_sheet": "There is no sheet in view. Show the camera the whole open sheet.",
}


def check_view(pixels: Image) -> None:
    """Raises Unreadable unless a whole sheet is in view, near enough and in enough light."""
    if reason := _fault(pixels):
        raise Unreadable(reason, _ADVICE[reason])


def _fault(pixels: Image) -> str | None:
    height, width = pixels.shape[:2]
    if min(height, width) < 100:
        return "no_sheet"
    grey = cv2.cvtColor(shrunk(pixels, 100 / min(height, width)), cv2.COLOR_BGR2GRAY)
    if np.percentile(grey, 99) < _DIMMEST_PAPER:
        return "too_dark"
    outline = find_outline(pixels)
    if outline is None:
        return _why_no_outline(grey)
    corners = outline.corners_px
    if outline.is_frame or (corners < 1).any() or (corners > (width - 2, height - 2)).any():
        return "cut_off"
    if outline.is_part:
        return "cut_off"
    px_per_mm = np.sqrt(cv2.contourArea(corners.astype(np.float32))) / NOMINAL_SIDE_MM
    return "too_far" if px_per_mm < LEAST_PX_PER_MM else None


def _why_no_outline(grey: Image) -> str:
    """Judged by the largest bright patch."""
    _, bright = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(bright)
    if count < 2:
        return "no_sheet"
    patch = labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
    if patch[[0, -1]].any() or patch[:, [0, -1]].any():
        return "cut_off" if _NEAR_SHEET < patch.mean() < 1 else "no_sheet"
    return "too_far" if _FAR_SHEET < patch.mean() < _NEAR_SHEET else "no_sheet"
