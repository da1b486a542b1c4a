"""The ink map: how much light the ink takes, whatever the paper and the lighting."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Image
from vision.page import FlatSheet, Page

PX_PER_MM = 3.0
# Anything darker than the paper and narrower than this is ink; anything wider is shadow.
WIDEST_INK_MM = 9.0
# Contrast is raised until the darkest strokes are strong, but never so far that bare paper speckles.
FAINTEST_FULL_INK = 0.16
FULL_INK_LEVEL = 190
# Paper is not 0, so that its noise keeps both signs.
PAPER_LEVEL = 16


def paper_colour(flat: Image, px_per_mm: float = PX_PER_MM) -> Image:
    """The BGR picture with its ink lifted off. Hard shadows keep their edges."""
    half = cv2.pyrDown(flat)
    side = int(WIDEST_INK_MM * px_per_mm / 2) | 1
    closed = cv2.morphologyEx(half, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return cv2.pyrUp(closed, dstsize=(flat.shape[1], flat.shape[0]))


def ink_map(flat: Image, crease_row: int) -> Image:
    """(height, width, 3) uint8. Each half is evened out alone, since each player has their own pencil."""
    # Paper comes out at 200, which leaves room above it for noise.
    evened = cv2.divide(flat, cv2.max(paper_colour(flat), np.ones_like(flat)), scale=200)
    ink = np.empty_like(evened)
    clear_px = int(4 * PX_PER_MM)
    for rows in (slice(0, crease_row), slice(crease_row, None)):
        inner = evened[rows][clear_px:-clear_px:2, clear_px:-clear_px:2]
        counts = np.cumsum(cv2.calcHist([np.ascontiguousarray(inner)], [1], None, [256], [0, 256]))
        darkest, paper = np.searchsorted(counts, np.array([0.003, 0.6]) * counts[-1])
        gain = FULL_INK_LEVEL / max(paper - darkest, 200 * FAINTEST_FULL_INK)
        levels = np.clip((paper - np.arange(256)) * gain + PAPER_LEVEL, 0, 255)
        ink[rows] = cv2.LUT(evened[rows], levels.astype(np.uint8))
    return ink


def flat_ink(page: Page, flat: FlatSheet | None = None) -> FlatSheet:
    """The ink map of a page, or of `flat` if the page is flattened already."""
    flat = flat or page.flat(PX_PER_MM)
    ink = ink_map(flat.pixels, flat.origin_px[1])
    ink[flat.beyond(page.corners_mm)] = PAPER_LEVEL
    return replace(flat, pixels=ink)
