"""Printed lines and squares. They are never new, even if they were hidden or are laid out of step."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Mask
from vision.read.ink import PX_PER_MM

# A straight line along or across the sheet may be ruling from this length up, which is more than a dash's.
_SHORTEST_PX = round(36 * PX_PER_MM)
# How far it may wander over that length.
_WANDER_PX = 3
# Paper is ruled if such lines of at least this level take up this share of it.
_FAINTEST_LEVEL, _RULED_SHARE = 14, 0.05
# Where this share of a square is ruling that is not found again, it is out of step by up to this far.
_ASTRAY_SHARE, _SQUARE_PX, _SLIP_PX = 0.015, 41, 17


@dataclass(frozen=True)
class Ruling:
    strength: Image  # 0 between the lines
    where: Mask  # nowhere on plain paper

    def allowance(self, now: Image, lost: Mask) -> Image | float:
        """How strong the ruling may be at each pixel of another photo, which has `lost` some of it."""
        if not self.where.any():
            return 0.0
        own = np.minimum(_long_lines(now), np.percentile(self.strength[self.where][::7], 90))
        astray = cv2.blur((self.where & lost).astype(np.float32), (_SQUARE_PX,) * 2) > _ASTRAY_SHARE
        return np.maximum(own, cv2.dilate(self.strength, np.ones((_SLIP_PX,) * 2, np.uint8)) * astray)


def find_ruling(ink: Image, drawn: Mask) -> Ruling:
    """The ruling in ink of one channel, apart from what is known to be drawn."""
    strength = _long_lines(ink)
    where = (strength > _FAINTEST_LEVEL) & (ink < 3 * strength) & ~drawn
    return Ruling(strength, where & (where.mean() > _RULED_SHARE))


def _long_lines(ink: Image) -> Image:
    levels = cv2.convertScaleAbs(ink)
    across, down = (
        cv2.morphologyEx(
            cv2.dilate(levels, np.ones(wander, np.uint8)), cv2.MORPH_OPEN, np.ones(run, np.uint8)
        )
        for wander, run in (((_WANDER_PX, 1), (1, _SHORTEST_PX)), ((1, _WANDER_PX), (_SHORTEST_PX, 1)))
    )
    return np.maximum(across, down).astype(np.float32)
