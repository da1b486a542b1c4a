"""What the networks take and give. Training and reading both go by this."""

from enum import IntEnum
from string import ascii_uppercase, digits

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.read.ink import PAPER_LEVEL, PX_PER_MM

STRIDE = 2
CELLS_PER_MM = PX_PER_MM / STRIDE
# The ink network halves its input five times.
SIDE_MULTIPLE_PX = 32
OWNER_UNIT_MM = 16.0
RADIUS_UNIT_MM = 8.0


class Layer(IntEnum):
    # Masks
    RING = 0
    BODY = 1
    ARM = 2
    LEG = 3
    DASH = 4
    FORT_LINE = 5
    FORT_FILL = 6
    # Peaks
    HEAD = 7
    MINE = 8
    STRUCK_HEAD = 9
    STRUCK_MINE = 10
    CROSS = 11  # an attack: an X, a +, a dot or an asterisk
    LIFE = 12  # each digit of it
    LETTER = 13
    GHOST = 14  # a head that was rubbed out
    SMALL_SHAPE = 15  # a small ring, tick or the like, which may be an attack or only a note
    # A mask
    STRUCK_FORT = 16
    # From a limb, life or letter to the head that it belongs to
    OWNER_X = 17
    OWNER_Y = 18
    # At a circle's centre
    LOG_RADIUS = 19


CHANCE_LAYERS = Layer.OWNER_X

LETTERS, DIGITS = ascii_uppercase, digits
# Anything else: a face, a bare head, a struck digit, a scribble.
NO_GLYPH = "?"
GLYPHS = LETTERS + DIGITS + NO_GLYPH
# O and 0 look alike, so a crop is read either as a letter or as a digit.
AS_LETTER, AS_DIGIT = (np.array([each in kind + NO_GLYPH for each in GLYPHS]) for kind in (LETTERS, DIGITS))
# Four quarter turns, plain and mirrored.
POSES = 8
GLYPH_PX = 40
DIGIT_CROP_MM = 13.0

# The close-up network gives the log odds that an attack is in the middle of a square, and that it is a dot.
CLOSE_UP_OUTPUTS = ("mark", "dot")
CLOSE_UP_PX, CLOSE_UP_MM = 64, 26.0


def letter_crop_mm(letter_at: Points, head_at: Points, radius_mm: float) -> float:
    """A letter inside a head is as large as the head allows; one beside it is as large as a digit."""
    inside = np.hypot(*(letter_at - head_at)) < radius_mm
    return max(1.7 * radius_mm, 9.0) if inside else DIGIT_CROP_MM


def square_crop(grey_ink: Image, centre_px: Points, side_mm: float, side_px: int, turn: float = 0.0) -> Image:
    """A square of the ink map about a point."""
    zoom = side_px / (side_mm * PX_PER_MM)
    matrix: Image = cv2.getRotationMatrix2D(
        (float(centre_px[0]), float(centre_px[1])), np.degrees(turn), zoom
    )
    matrix[:, 2] += (side_px - 1) / 2 - centre_px
    return cv2.warpAffine(grey_ink, matrix, (side_px, side_px), borderValue=PAPER_LEVEL)


def network_input(ink: Image) -> Image:
    return (ink.astype(np.float32) - PAPER_LEVEL) / 128
