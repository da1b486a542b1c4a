"""Finds the paper's edge and the crease to a fraction of a pixel, near where they are expected."""

import cv2
import numpy as np

from vision.arrays import Array, Image, Points
from vision.geometry import peak_offset, quarter_turn, sample, within
from vision.page.fold.lines import STATIONS

_STEP_PX = 0.5
_MARGIN_STEPS = 12
_SIDEWAYS_PX = np.array([-4, -2, 0, 2, 4], np.float32)
# Added to every grey level, so that the noise of a dark photo is not taken for contrast.
_DARK_LEVELS = 12
# The slope of an edge that is plainly there, as a share of the paper's brightness for each step.
_CLEAR_EDGE = 0.008
# Paper is seldom darker than its table, so such a step counts for this share.
_DARKER_INSIDE = 0.5
# An edge is weighed against this faint one, this share of itself, and the roughness inside it.
_FAINTEST_EDGE, _OWN_SHARE = 0.004, 0.3
# How much darker than the paper a clear crease is.
_CLEAR_CREASE = 0.03
_WIDEST_LINE_MM = 4.0
# What it costs a line to move sideways by a millimetre between two stations, in stations of perfect edge.
_JUMP_COST = 0.6
_FURTHEST_COST = 0.15


def trace_edges(
    pixels: Image, at_px: Points, inwards: Points, reach_mm: float, px_per_mm: float
) -> tuple[Points, Array]:
    """The paper's edge beside each station, and a weight from 0 to 1."""
    profiles, steps = _profiles(pixels, at_px, inwards, reach_mm * px_per_mm)
    slopes = cv2.Sobel(cv2.GaussianBlur(profiles, (7, 1), 1.2), -1, 1, 0, ksize=1, scale=0.5)
    level = profiles[:, -_MARGIN_STEPS:].mean(axis=(1, 2))[:, None] + _DARK_LEVELS
    ones = np.ones((1, 3), np.float32)
    steepness = np.sqrt(cv2.transform(slopes * slopes, ones)) / level
    steepness[cv2.transform(slopes, ones) < 0] *= _DARKER_INSIDE
    # The edge has smooth paper inside it, which a line in the table's grain has not.
    inside = np.roll(cv2.blur(steepness, (7, 1)), -8, axis=1)
    worth = steepness / (inside + _OWN_SHARE * steepness + _FAINTEST_EDGE) * _OWN_SHARE
    offsets_px, strengths = _best_lines(steepness, worth, steps, px_per_mm)
    return _found(pixels, at_px + offsets_px[:, None] * inwards, strengths / _CLEAR_EDGE)


def trace_crease(
    pixels: Image, at_px: Points, southwards: Points, reach_mm: float, px_per_mm: float
) -> tuple[Points, Array]:
    """The same for a drawn crease, which is a dark line."""
    profiles, steps = _profiles(pixels, at_px, southwards, reach_mm * px_per_mm)
    level = cv2.GaussianBlur(np.log(profiles.mean(axis=-1) + _DARK_LEVELS), (9, 1), 1.6)
    widest = np.ones((1, int(_WIDEST_LINE_MM * px_per_mm / _STEP_PX) | 1), np.uint8)
    evidence = cv2.morphologyEx(level, cv2.MORPH_BLACKHAT, widest)
    usual = max(float(np.median(evidence.max(axis=1))), _CLEAR_CREASE)
    offsets_px, strengths = _best_lines(evidence, np.minimum(evidence / usual, 1), steps, px_per_mm)
    offsets_px = _middles_px(evidence - strengths[:, None] / 2, steps, offsets_px)
    return _found(pixels, at_px + offsets_px[:, None] * southwards, strengths / _CLEAR_CREASE)


def _middles_px(darker: Array, steps: Array, darkest_px: Array) -> Array:
    """The middle of each unbroken dark stretch round its darkest point, which in crayon may be anywhere."""
    stretches = np.cumsum(darker <= 0, axis=1)
    darkest = np.abs(steps - darkest_px[:, None]).argmin(axis=1, keepdims=True)
    weights = np.maximum(darker, 0) * (stretches == np.take_along_axis(stretches, darkest, axis=1))
    return (weights @ steps + 1e-9 * darkest_px) / (weights.sum(axis=1) + 1e-9)


def _found(pixels: Image, points_px: Points, clearness: Array) -> tuple[Points, Array]:
    weights = within(pixels, points_px, 4) * np.clip(clearness, 0, 1) ** 2
    return points_px.reshape(-1, STATIONS, 2), weights.reshape(-1, STATIONS)


def _profiles(pixels: Image, at_px: Points, across: Points, reach_px: float) -> tuple[Image, Array]:
    """(stations, steps, 3) colours across the line, averaged a little along it; and the steps' offsets."""
    count = int(max(reach_px, 2.5) / _STEP_PX) + _MARGIN_STEPS
    steps = np.arange(-count, count + 1, dtype=np.float32) * _STEP_PX
    at_px, across = at_px.astype(np.float32), across.astype(np.float32)
    starts = at_px[:, None] + _SIDEWAYS_PX[:, None] * quarter_turn(across)[:, None]
    points = np.stack(
        [starts[..., axis, None] + across[:, None, axis, None] * steps for axis in (0, 1)], axis=-1
    )
    colours = sample(pixels, points.reshape(-1, len(steps), 2)).astype(np.float32)
    return cv2.resize(colours, (len(steps), len(at_px)), interpolation=cv2.INTER_AREA), steps


def _best_lines(evidence: Array, worth: Array, steps: Array, px_per_mm: float) -> tuple[Array, Array]:
    """For each station, the offset of the peak that lies on the best unbroken line, and its evidence."""
    inner = slice(_MARGIN_STEPS, -_MARGIN_STEPS)
    is_peak = (evidence >= np.roll(evidence, 1, axis=1)) & (evidence >= np.roll(evidence, -1, axis=1))
    gains = (worth * is_peak)[:, inner] - _FURTHEST_COST * (steps[inner] / steps[inner][-1]) ** 2
    totals = gains.reshape(-1, STATIONS, gains.shape[1]).swapaxes(0, 1).copy()
    ramp = _JUMP_COST / px_per_mm * steps[inner]
    for station in range(1, STATIONS):
        # A cost that grows evenly with the jump lets two running maxima stand for all pairs of offsets.
        before = totals[station - 1]
        rising = np.maximum.accumulate(before + ramp, axis=1) - ramp
        falling = np.maximum.accumulate((before - ramp)[:, ::-1], axis=1)[:, ::-1] + ramp
        totals[station] += np.maximum(rising, falling)
    jumps, path = np.abs(ramp[:, None] - ramp), [totals[-1].argmax(axis=1)]
    for before in totals[-2::-1]:
        path.append((before - jumps[path[-1]]).argmax(axis=1))
    rows, best = np.arange(len(evidence)), np.array(path[::-1]).T.ravel() + _MARGIN_STEPS
    fraction = peak_offset(*(evidence[rows, best + by] for by in (-1, 0, 1)))
    return steps[best] + fraction * _STEP_PX, evidence[rows, best] * is_peak[rows, best]
