"""Colours as tones, in which a step looks the same in sun and in shade."""

import cv2
import numpy as np

from vision.arrays import Image

# Added to a level before its logarithm is taken, so that noise in the dark stays small.
BLACK_LEVEL = 12
LOG_LEVELS = np.log(np.arange(256, dtype=np.float32) + BLACK_LEVEL)
_TO_TONES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -1, 1], [1, -1, 0]], np.float32)


def tones_of(colours: Image) -> Image:
    """Log brightness and two log colour ratios of a BGR picture. Their steps are alike in sun and shade."""
    return cv2.transform(cv2.LUT(colours, LOG_LEVELS), _TO_TONES)


def tone_size(change: Image) -> Image:
    """The length of each (..., 3) change in tone."""
    return np.asarray(np.sqrt(np.einsum("...c,...c", change, change)))
