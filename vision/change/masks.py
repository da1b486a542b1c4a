"""Small operations on masks of the flat sheet, sized in millimetres."""

import cv2
import numpy as np

from vision.arrays import Image, Mask, Points
from vision.page import FlatSheet
from vision.read.ink import PX_PER_MM


def disc(width_px: int) -> Image:
    """A round kernel for OpenCV's morphology."""
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width_px, width_px))


def grown(mask: Mask, by_mm: float) -> Mask:
    """The mask, widened on every side."""
    return np.asarray(cv2.dilate(mask.astype(np.uint8), disc(2 * round(by_mm * PX_PER_MM) + 1)) > 0)


def parts_touching(mask: Mask, seeds: Mask, least_px: int = 1) -> Mask:
    """The connected parts of a mask that hold at least so many of the seeds."""
    count, parts = cv2.connectedComponents(mask.astype(np.uint8))
    seeded = np.bincount(parts[seeds & mask], minlength=count) >= least_px
    return np.asarray(seeded[parts.astype(np.intp)] & mask)


def resized(mask: Mask, like: Image) -> Mask:
    """The mask on the pixels of a picture of the same sheet."""
    size = like.shape[1], like.shape[0]
    return np.asarray(cv2.resize(mask.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT) > 0)


def outlines_mm(mask: Mask, sheet: FlatSheet) -> tuple[Points, ...]:
    """The outline of each part of a mask, to within a pixel."""
    contours = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return tuple(sheet.to_mm(cv2.approxPolyDP(contour, 1, True).reshape(-1, 2)) for contour in contours)
