"""Follows the four bent sides of a sheet, from a rough guess at them."""

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import crossing, quarter_turn, sample, unit, within
from vision.page.chains import STATIONS, STATIONS_A_PIECE, best_chains
from vision.page.outline.mask import SheetMask
from vision.page.tones import tone_size

# Samples averaged along the side at each station, which brings a faint edge out of the noise.
_SAMPLES_A_STATION = 3
# How far inside an edge the paper should be quite smooth, and how far it should hold no like edge.
_SMOOTH_PX, _BAND_PX = 7, 18
# A step in tone is half believed when it equals the first, plus these multiples of what lies inside it.
_FAINTEST_STEP, _TIMES_ROUGHNESS, _TIMES_INNER_STEP = 0.008, 1.5, 0.5
# The strengths of mere noise and of a clean edge, and how far they are pulled to 0 and 1.
_NOISE, _CLEAN, _CLEARNESS_SHARE = 0.3, 0.78, 0.8
# Paper is seldom darker than its table, so such a step counts for this share.
_DARKER_INSIDE = 0.5
_DARK_TABLE = 0.3
# What a station is worth where it lies outside the photo.
_UNSEEN = 0.3
# The cost of turning by one pixel a piece, in pieces of perfect edge.
_BEND_COST = 0.06
# How much the network's rim counts beside the edge itself. It chooses between edges, and bridges their gaps.
_RIM_SHARE = 0.35
# A point moves this far at most, to an edge this clear. The power picks out the best offsets.
_SNAP_PX, _CLEAR_EDGE, _SNAP_SHARPNESS = 4, 0.6, 30


def straight_sides(corners_px: Points) -> Points:
    """(4, STATIONS + 1, 2) evenly spaced points from each corner to the next."""
    return np.linspace(corners_px, np.roll(corners_px, -1, axis=0), STATIONS + 1, axis=1)


def trace_sides(tones: Image, mask: SheetMask | None, sides_px: Points, reach_px: int) -> Points:
    """Moves each side by up to `reach_px` onto the best edge that bends little, and joins them up."""
    inwards = _inwards(sides_px)
    worth = edge_strength(tones, sides_px, reach_px)
    if mask:
        stations = (sides_px[:, :-1] + sides_px[:, 1:]) / 2
        across = stations[:, :, None] + np.arange(-reach_px, reach_px + 1)[:, None] * inwards[:, None, None]
        rim = mask.rim_at(across.reshape(4 * STATIONS, -1, 2)).reshape(4, STATIONS, -1)
        worth = (1 - _RIM_SHARE) * worth + _RIM_SHARE * rim
    offsets = best_chains(worth, _BEND_COST) - reach_px
    knots = sides_px[:, ::STATIONS_A_PIECE] + offsets[..., None] * inwards[:, None]
    corners = [crossing(knots[side - 1, -2:], knots[side, :2]) for side in range(4)]
    return np.array([_between(knots[side], corners[side], corners[(side + 1) % 4]) for side in range(4)])


def snap_sides(tones: Image, sides_px: Points) -> Points:
    """Moves each point by itself onto a clear edge close by, so that a kink falls where it really is."""
    strength = edge_strength(tones, sides_px, _SNAP_PX)
    weights = (strength / strength.max(axis=-1, keepdims=True).clip(1e-6)) ** _SNAP_SHARPNESS + 1e-9
    offsets = weights @ np.arange(-_SNAP_PX, _SNAP_PX + 1) / weights.sum(axis=-1)
    offsets *= strength.max(axis=-1) > _CLEAR_EDGE
    at_points = np.pad((offsets[:, :-1] + offsets[:, 1:]) / 2, ((0, 0), (1, 1)))
    return np.asarray(sides_px + at_points[..., None] * _inwards(sides_px)[:, None])


def support(tones: Image, sides_px: Points) -> Image:
    """(sides, stations) from 0 to 1: how clearly the paper's edge shows between each two points."""
    return np.asarray(edge_strength(tones, sides_px, 2).max(axis=-1))


def is_on_dark_table(tones: Image, sides_px: Points) -> bool:
    """Whether it is far darker just outside each side than just inside, so that no paper can lie beyond."""
    inside, outside = (
        sample(tones, sides_px + way * _SMOOTH_PX * _inwards(sides_px)[:, None])[..., 0] for way in (1, -1)
    )
    return bool(np.median(inside - outside, axis=1).min() > _DARK_TABLE)


def edge_strength(tones: Image, sides_px: Points, reach_px: int) -> Image:
    """(sides, stations, offsets inwards): near 1 on a step in tone with plain paper inside it."""
    count, stations, width = len(sides_px), sides_px.shape[1] - 1, 2 * reach_px + 1
    steps = np.arange(-reach_px - 2, reach_px + _BAND_PX + 3, dtype=np.float32)
    shares = (np.arange(_SAMPLES_A_STATION)[:, None] + 0.5) / _SAMPLES_A_STATION
    along = (sides_px[:, :-1, None] + shares * np.diff(sides_px, axis=1)[:, :, None]).astype(np.float32)
    across = (steps[:, None] * _inwards(sides_px)[:, None]).astype(np.float32)
    points = along[:, :, :, None] + across[:, None, None]
    profiles = sample(tones, points.reshape(-1, len(steps), 2))
    profiles = cv2.resize(profiles, (len(steps), count * stations), interpolation=cv2.INTER_AREA)

    # The edge may be only a thin shadow, or a step in tone that is so faint, or so near a drawing, that it
    # shows only when strokes are lifted off and more of its length is averaged.
    lifted = cv2.blur(cv2.morphologyEx(profiles, cv2.MORPH_CLOSE, np.ones((1, _SMOOTH_PX), np.uint8)), (1, 3))
    strength = np.maximum(_step_strength(profiles, width), _step_strength(lifted, width))
    seen = within(tones, points[:, :, _SAMPLES_A_STATION // 2, 2 : 2 + width], 2)
    return np.where(seen, strength.reshape(count, stations, width), np.float32(_UNSEEN))


def _step_strength(profiles: Image, width: int) -> Image:
    """(profiles, width) strengths, from (profiles, offsets, 3) tones that run inwards across an edge."""
    change = (profiles[:, 3:-1] + profiles[:, 4:] - profiles[:, 1:-3] - profiles[:, :-4]) / 2
    step = tone_size(change) * np.where(change[..., 0] < 0, np.float32(_DARKER_INSIDE), np.float32(1))
    slopes = tone_size(np.diff(profiles, axis=1))[:, 1:]
    roughness = cv2.blur(slopes, (_SMOOTH_PX - 2, 1), anchor=(0, 0))[:, 3 : 3 + width]
    inner_step = cv2.dilate(step, np.ones((1, _BAND_PX - 5), np.uint8), anchor=(0, 0))[:, 5 : 5 + width]
    step = step[:, :width]
    strength = step / (step + _FAINTEST_STEP + _TIMES_ROUGHNESS * roughness + _TIMES_INNER_STEP * inner_step)
    # A faint edge that is clean counts nearly as much as a strong one,
    # or a pile would win over its top sheet.
    clearness = np.clip((strength - _NOISE) / (_CLEAN - _NOISE), 0, 1)
    strength += _CLEARNESS_SHARE * (clearness - strength)
    # Among the offsets that straddle an edge, the steepest wins.
    strength *= 0.9 + 0.1 * np.minimum((slopes[:, :width] + slopes[:, 1 : width + 1]) / (step + 1e-6), 1)
    return np.asarray(strength)


def _inwards(sides_px: Points) -> Points:
    return quarter_turn(unit(sides_px[:, -1] - sides_px[:, 0]))


def _between(knots: Points, start: Points, end: Points) -> Points:
    """Evenly spaced points along a chain that is cut, or drawn out, to two corners."""
    shares = (knots[1:-1] - start) @ (end - start) / max(float(np.sum((end - start) ** 2)), 1e-9)
    inner = (shares > 0) & (shares < 1)
    known, chain = np.concatenate([[0], shares[inner], [1]]), np.vstack([start, knots[1:-1][inner], end])
    wanted = np.linspace(0, 1, STATIONS + 1)
    return np.column_stack([np.interp(wanted, known, axis) for axis in chain.T])
