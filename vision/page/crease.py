"""The crease: the one line that runs right across the sheet, near its middle."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import crossing, shrunk
from vision.page.outline import Outline

_SIDE_PX = 480
# Perspective and a fold that stands up move the crease this far from the middle, as a share of the side.
_FURTHEST_SHARE = 0.17
_STEEPEST_PX = 44
_STATIONS = 48
WEAKEST_CREASE = 0.025
# Anything weaker is a bare fold, which is harder to place.
FAINTEST_DRAWN = 0.085


@dataclass(frozen=True)
class Crease:
    """The sheet's six corners, turned so that the crease runs from left to right and north is up."""

    corners_px: Points  # (4, 2), clockwise from north-west
    ends_px: Points  # (2, 2): west, east
    strength: float

    @property
    def seen(self) -> bool:
        return self.strength >= WEAKEST_CREASE

    @property
    def drawn(self) -> bool:
        return self.strength >= FAINTEST_DRAWN


def crease_guesses(pixels: Image, outline: Outline) -> list[Crease]:
    """The crease if it is drawn over; else any faint one, and the middle of the sheet each way."""
    zoom = min(1.0, 2.1 * _SIDE_PX / float(np.linalg.norm(outline.corners_px[0] - outline.corners_px[2])))
    grey = shrunk(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), zoom)
    best = max((_across(grey, zoom, outline, first) for first in (0, 1)), key=lambda crease: crease.strength)
    if best.drawn:
        return [_north_up(best)]
    lengths = np.linalg.norm(np.roll(outline.corners_px, -1, axis=0) - outline.corners_px, axis=1)
    usual = int(lengths[0] + lengths[2] > lengths[1] + lengths[3])
    middles = [_middle(outline, first) for first in (usual, 1 - usual)]
    return [_north_up(each) for each in [best] * best.seen + middles]


def _middle(outline: Outline, first: int) -> Crease:
    corners = np.roll(outline.corners_px, -first, axis=0)
    middle = crossing(corners[[0, 2]], corners[[1, 3]])
    line = np.array([middle, middle + corners[1] - corners[0] + corners[2] - corners[3]])
    return Crease(corners, _ends(outline, first, line), 0.0)


def _north_up(crease: Crease) -> Crease:
    """North is the half nearer the top of the photo, or the left one if they lie side by side."""
    southwards = crease.corners_px[2:].mean(axis=0) - crease.corners_px[:2].mean(axis=0)
    if southwards[int(abs(southwards[1]) > 0.6 * abs(southwards[0]))] > 0:
        return crease
    return Crease(np.roll(crease.corners_px, 2, axis=0), crease.ends_px[::-1], crease.strength)


def _across(grey: Image, zoom: float, outline: Outline, first: int) -> Crease:
    """The best line that runs the same way as side `first`."""
    corners = np.roll(outline.corners_px, -first, axis=0)
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * _SIDE_PX
    to_square = cv2.getPerspectiveTransform(((corners + 0.5) * zoom - 0.5).astype(np.float32), square)
    flat = cv2.warpPerspective(grey, to_square, (_SIDE_PX, _SIDE_PX), borderMode=cv2.BORDER_REPLICATE)
    level = np.log(flat.astype(np.float32) + 12)
    paper = cv2.morphologyEx(level, cv2.MORPH_CLOSE, np.ones((9, 1), np.uint8))
    smooth = cv2.blur(paper, (9, 3))
    shading = np.abs(np.roll(smooth, 3, axis=0) - np.roll(smooth, -3, axis=0))
    dark = cv2.dilate(cv2.blur(paper - level, (3, 1)), np.ones((3, 1), np.uint8))
    strength, row, rise = _best_line(dark + 0.7 * np.minimum(shading, 0.12))
    if strength < FAINTEST_DRAWN:
        # Ruling drowns a bare crease's line, but not the step in light between the halves.
        stepped = _best_line(2 * np.minimum(shading, 0.04))
        strength, row, rise = max((strength, row, rise), stepped)
    line = np.array([[[0, row - rise / 2]], [[_SIDE_PX, row + rise / 2]]])
    line_px = (cv2.perspectiveTransform(line, np.linalg.inv(to_square))[:, 0] + 0.5) / zoom - 0.5
    return Crease(corners, _ends(outline, first, np.asarray(line_px, float)), strength)


def _best_line(evidence: Image) -> tuple[float, int, int]:
    """The strength of the best near-level line, its row in the middle, and its rise from left to right."""
    columns = np.linspace(0.05 * _SIDE_PX, 0.95 * _SIDE_PX, _STATIONS).astype(int)
    rows = np.arange(int(_SIDE_PX * (0.5 - _FURTHEST_SHARE)), int(_SIDE_PX * (0.5 + _FURTHEST_SHARE)))
    rises = np.arange(-_STEEPEST_PX, _STEEPEST_PX + 1, 2)
    shifts = np.rint(rises[:, None] * (columns / _SIDE_PX - 0.5)).astype(int)
    values = np.sort(evidence.take(rows[:, None, None] * _SIDE_PX + (shifts * _SIDE_PX + columns)), axis=-1)
    # A line is as good as its faint stretches, so dashes and drawings score nothing.
    scores = values[..., _STATIONS // 8 : _STATIONS // 2].mean(axis=-1)
    by_row = scores.max(axis=1)
    peaks = np.sort(by_row[by_row >= cv2.dilate(by_row[:, None], np.ones((9, 1), np.uint8))[:, 0]])[::-1]
    # Ruling gives many good lines, and a crease stands out from them.
    standing_out = (by_row - peaks[min(3, len(peaks) - 1)]) * np.exp(-(((rows / _SIDE_PX - 0.5) / 0.16) ** 2))
    best = int(standing_out.argmax())
    return float(standing_out[best]), int(rows[best]), int(rises[scores[best].argmax()])


def _ends(outline: Outline, first: int, line_px: Points) -> Points:
    sides = ((first + 3) % 4, first + 1)
    return np.array(
        [np.mean([crossing(line_px, half) for half in outline.halves(side)], axis=0) for side in sides]
    )
