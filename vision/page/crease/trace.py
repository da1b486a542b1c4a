"""Places a roughly found crease to a fraction of a pixel, and finds where it bends the edges."""

from typing import Literal

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import peak_offset, quarter_turn, sample, unit, within
from vision.page.tones import BLACK_LEVEL

Look = Literal["drawn", "bare", "bare on ruling"]

POINTS = 50
# The crease is looked for this far from the rough line, in these steps, and then this near the smooth curve.
_REACH_MM, _STEP_MM, _CLOSE_MM = 2.5, 0.125, 0.6
_SAMPLES_A_POINT = 7
# A peak at the end of the reach loses this share, so that a printed line beside the crease does not win.
_FURTHEST_COST = 0.5
# The widest drawn line, the widest line of a bare fold, and half the width of its step in shading.
_WIDEST_LINE_MM, _WIDEST_FOLD_MM, _HALF_STEP_MM = 4.0, 1.6, 0.5
# Evidence in log brightness: what a drawn and a bare crease need for full weight.
_FULL_DRAWN, _FULL_BARE = 0.06, 0.025
# A kink is looked for among these points of a side's 41. It turns by this many radians at least, and a
# bent line must fit the side this many times better than a smooth one.
_KINK_WINDOW, _KINK_PLACES = slice(9, 32), np.arange(-6, 6.01, 0.125)
_LEAST_KINK, _TIMES_BETTER, _CLEAR_EDGE = 0.03, 2.0, 0.6


def trace_crease(
    pixels: Image, rough_px: Points, px_per_mm: float, look: Look
) -> tuple[Points, Image, Points]:
    """(POINTS, 2) points on the crease, a weight from 0 to 1 for each, and the smooth curve through them.

    `rough_px` is (POINTS, 2), evenly spaced and within 2 mm of the crease.
    """
    way = (rough_px[-1] - rough_px[0]) / (POINTS - 1)
    southwards = quarter_turn(unit(way))
    steps_mm = np.arange(-_REACH_MM - _WIDEST_LINE_MM / 2, _REACH_MM + _WIDEST_LINE_MM / 2, _STEP_MM)
    along = rough_px[:, None] + np.linspace(-0.45, 0.45, _SAMPLES_A_POINT)[:, None] * way
    points = along.reshape(-1, 1, 2) + (steps_mm * px_per_mm)[:, None] * southwards
    grey = cv2.cvtColor(sample(pixels, points), cv2.COLOR_BGR2GRAY).reshape(POINTS, _SAMPLES_A_POINT, -1)
    # The middle samples by brightness leave out a stroke that crosses the crease.
    level = np.log(np.sort(grey, axis=1)[:, 2:-1].mean(axis=1, dtype=np.float32) + BLACK_LEVEL)
    drawn = look == "drawn"
    evidence = _line(level, _WIDEST_LINE_MM) if drawn else _fold(level, is_ruled=look == "bare on ruling")
    rough_mm, weights = _peaks(evidence, steps_mm, np.zeros(POINTS), _REACH_MM)
    full = _FULL_DRAWN if drawn else _FULL_BARE
    curve_mm = _smooth_curve(rough_mm, np.minimum(weights / full, 1))
    offsets_mm, weights = _peaks(evidence, steps_mm, curve_mm, _CLOSE_MM)
    weights = np.minimum(weights / full, 1) * within(pixels, rough_px, 3)
    curve_mm = _smooth_curve(offsets_mm, weights)
    found_px, curve_px = (
        rough_px + (each * px_per_mm)[:, None] * southwards for each in (offsets_mm, curve_mm)
    )
    return found_px, weights, curve_px


def find_kink(side_px: Points, support: Image) -> Points | None:
    """Where a traced side turns sharply near its middle, as it does at a fold; None if it does not."""
    if np.percentile(support[_KINK_WINDOW], 20) < _CLEAR_EDGE:
        return None
    way = (side_px[-1] - side_px[0]) / (len(side_px) - 1)
    # Both are in spacings of the points, so that a slope is an angle.
    across = (side_px[_KINK_WINDOW] - side_px[0]) @ quarter_turn(way) / (way @ way)
    along = np.arange(len(across)) - len(across) // 2
    smooth = np.linalg.qr(np.vander(along, 4))[0]
    bends = np.abs(along - _KINK_PLACES[:, None])
    bends, rest = bends - bends @ smooth @ smooth.T, across - smooth @ (across @ smooth)
    slopes = bends @ rest / np.sum(bends**2, axis=1)
    left = np.sum((rest - slopes[:, None] * bends) ** 2, axis=1)
    best = int(left.argmin())
    if 2 * abs(slopes[best]) < _LEAST_KINK or _TIMES_BETTER * left[best] > rest @ rest:
        return None
    place = len(side_px) // 2 + _KINK_PLACES[best]
    return np.array([np.interp(place, np.arange(len(side_px)), axis) for axis in side_px.T])


def _line(level: Image, widest_mm: float) -> Image:
    """How much darker each place is than both its sides. A broad line peaks at its middle."""
    kernel = np.ones((1, int(widest_mm / _STEP_MM) | 1), np.uint8)
    darkness = cv2.morphologyEx(cv2.blur(level, (3, 1)), cv2.MORPH_BLACKHAT, kernel)
    return cv2.GaussianBlur(darkness, (0, 1), widest_mm / _STEP_MM / 12)


def _fold(level: Image, *, is_ruled: bool) -> Image:
    """The evidence of a bare fold: a fine line where it has one, and else the step between the halves."""
    level = cv2.blur(level, (1, 3))
    line = _line(level, _WIDEST_FOLD_MM)
    if is_ruled:
        level = cv2.morphologyEx(
            level, cv2.MORPH_CLOSE, np.ones((1, int(_WIDEST_FOLD_MM / _STEP_MM) | 1), np.uint8)
        )
    half = round(_HALF_STEP_MM / _STEP_MM)
    smooth = cv2.blur(level, (half | 1, 1))
    step = np.abs(
        cv2.filter2D(smooth, -1, np.array([[-1, *[0] * (2 * half - 1), 1]]), borderType=cv2.BORDER_REPLICATE)
    )
    return np.asarray(step if is_ruled else step + 2 * line)


def _peaks(evidence: Image, steps_mm: Image, near_mm: Image, reach_mm: float) -> tuple[Image, Image]:
    """The offset and the height of each row's peak near `near_mm`. The height is 0 where there is none."""
    is_peak = (evidence >= np.roll(evidence, 1, axis=1)) & (evidence >= np.roll(evidence, -1, axis=1))
    away = np.abs(steps_mm - near_mm[:, None]) / reach_mm
    worth = evidence * is_peak * np.where(away <= 1, 1 - _FURTHEST_COST * away, 0)
    best, rows = np.clip(worth.argmax(axis=1), 1, len(steps_mm) - 2), np.arange(len(evidence))
    offsets_mm = steps_mm[best] + _STEP_MM * peak_offset(*(evidence[rows, best + by] for by in (-1, 0, 1)))
    return np.where(worth[rows, best] > 0, offsets_mm, near_mm), worth[rows, best]


def _smooth_curve(offsets_mm: Image, weights: Image) -> Image:
    """A quartic through the offsets, which stray ones do not pull."""
    powers = np.vander(np.linspace(-1, 1, POINTS), 5)
    curve_mm = np.full(POINTS, np.median(offsets_mm))
    for stray_mm in (1.0, 0.5, 0.25, 0.25):
        weighted = powers.T * (weights / (1 + ((offsets_mm - curve_mm) / stray_mm) ** 2) ** 2)
        # The small ridge keeps the curve on the rough line where nothing is seen.
        curve_mm = powers @ np.linalg.solve(weighted @ powers + 0.02 * np.eye(5), weighted @ offsets_mm)
    return curve_mm
