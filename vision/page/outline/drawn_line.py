"""Finds a line drawn over the crease before the outline is known, so that it can test an outline."""

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, sample, within

_ANGLES, _CELL_PX, _MOST_VOTERS, _MOST_TRIES = 90, 5, 1200, 3
# The line is this long, has gaps no longer than this, and bows this far at most.
_SHORTEST_PX, _LONGEST_GAP_PX, _BOW_PX = 130, 14, 4
# This share of its length is inked, which a row of words or of holes is not.
_LEAST_INKED = 0.88
# It is darker, by this factor and by this share of the light, than the paper out to this distance.
_TIMES_DARKER, _FAINTEST, _BESIDE_PX = 2.0, 0.05, 9
# It has this share of the other ink on each side, and no other line is nearly as good.
_LEAST_INK_BESIDE, _BEST_RIVAL = 0.08, 0.6


def find_drawn_line(darkness: Image, strokes_px: Points, ink_px: Points) -> Points | None:
    """(2, 2): the ends of the one long straight stroke with ink on both sides, if there is one.

    `darkness` is the share of the light that strokes take, `strokes_px` are points on all of them, and
    `ink_px` on the clear ones.
    """
    some = strokes_px[:: len(strokes_px) // _MOST_VOTERS + 1].astype(np.float32)
    angles = np.linspace(0, np.pi, _ANGLES, endpoint=False, dtype=np.float32)
    half = sum(darkness.shape) // _CELL_PX
    cells = (np.column_stack([np.cos(angles), np.sin(angles)]) @ some.T / _CELL_PX + half).astype(int)
    votes = np.bincount(
        (cells + 2 * half * np.arange(_ANGLES)[:, None]).ravel(), minlength=_ANGLES * 2 * half
    )
    votes = votes.reshape(_ANGLES, -1)
    found = []
    for _ in range(_MOST_TRIES):
        angle, cell = divmod(int(votes.argmax()), 2 * half)
        near = np.abs(cells[angle] - cell) <= 1
        if votes[angle, cell] < 2:
            break
        np.subtract.at(votes, (np.arange(_ANGLES)[:, None], cells[:, near]), 1)
        way, origin = cv2.fitLine(some[near], cv2.DIST_HUBER, 1, 0.1, 0.01).reshape(2, 2)
        some, cells = some[~near], cells[:, ~near]
        beside = (ink_px - origin) @ quarter_turn(way)
        sides = np.sum(beside > _BESIDE_PX), np.sum(beside < -_BESIDE_PX)
        if min(sides) > _LEAST_INK_BESIDE * sum(sides):
            found.append(_longest_stroke(darkness, origin, way))
    found.sort(key=lambda each: -each[0])
    if not found or found[0][0] == 0 or (len(found) > 1 and found[1][0] > _BEST_RIVAL * found[0][0]):
        return None
    return found[0][1]


def _longest_stroke(darkness: Image, origin: Points, way: Points) -> tuple[float, Points]:
    """The worth and the ends of the longest stroke along a line. One that is too short is worth nothing."""
    along = np.arange(-max(darkness.shape), max(darkness.shape), 2.0)
    across = np.arange(-_BESIDE_PX, _BESIDE_PX + 1)
    points = origin + along[:, None, None] * way + across[:, None] * quarter_turn(way)
    strip = cv2.blur(sample(darkness, points), (1, 3)) * within(darkness, points)
    on_line = strip[:, np.abs(across) <= _BOW_PX].max(axis=1)
    inked = np.flatnonzero(on_line > _FAINTEST + _TIMES_DARKER * np.median(strip, axis=1))
    stroke = max(np.split(inked, np.flatnonzero(np.diff(along[inked]) > _LONGEST_GAP_PX) + 1), key=len)
    if 2 * len(stroke) < _SHORTEST_PX or len(stroke) < _LEAST_INKED * np.ptp(stroke):
        return 0.0, points[:2, 0]
    return float(len(stroke) * np.percentile(on_line[stroke], 25)), origin + along[
        stroke[[0, -1]], None
    ] * way
