"""Printed lines and squares. They are never new, even if they were hidden or are laid out of step."""

import cv2
import numpy as np

from vision.arrays import Image, Mask
from vision.read.ink import PX_PER_MM

# A straight line along or across the sheet is ruling from this length up, which is more than a dash's.
_SHORTEST_PX = round(36 * PX_PER_MM)
# How far it may wander over that length.
_WANDER_PX = 3
# Where this share of the ruling within a square is not found again, it is out of step by up to this far.
_ASTRAY_SHARE, _SQUARE_PX, _SLIP_PX = 0.12, 41, 17


def ruling_in(ink: Image) -> Image:
    """The strength of the long straight lines in ink of one channel, and 0 between them."""
    levels = cv2.convertScaleAbs(ink)
    across, down = (
        cv2.morphologyEx(
            cv2.dilate(levels, np.ones(wander, np.uint8)), cv2.MORPH_OPEN, np.ones(run, np.uint8)
        )
        for wander, run in (((_WANDER_PX, 1), (1, _SHORTEST_PX)), ((1, _WANDER_PX), (_SHORTEST_PX, 1)))
    )
    return np.maximum(across, down).astype(np.float32)


def where_astray(ruling: Image, ruled: Mask, lost: Mask) -> Image:
    """The strength of the old ruling, spread over its gaps wherever much of it is not found again."""
    square = (_SQUARE_PX, _SQUARE_PX)
    ruled_share, lost_share = (cv2.blur(mask.astype(np.float32), square) for mask in (ruled, ruled & lost))
    astray = lost_share > _ASTRAY_SHARE * ruled_share / _WANDER_PX + 0.005
    return np.asarray(cv2.dilate(ruling, np.ones((_SLIP_PX, _SLIP_PX), np.uint8)) * astray)
