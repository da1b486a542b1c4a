"""Finds the paper's edge and the crease to a fraction of a pixel, near where they are expected."""

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import peak_offset, quarter_turn, sample, within

_STEP_PX = 0.5
_MARGIN_STEPS = 12


def edge_offsets(pixels: Image, at_px: Points, inwards: Points, reach_px: float) -> tuple[Image, Image]:
    """How far inwards of each point the paper's edge lies, and a weight from 0 to 1."""
    profiles, steps, seen = _profiles(pixels, at_px, inwards, reach_px)
    slopes = np.gradient(cv2.GaussianBlur(profiles, (7, 1), 1.2), axis=1)
    level = profiles[:, -_MARGIN_STEPS:].mean(axis=(1, 2))[:, None] + 12
    steepness = np.linalg.norm(slopes, axis=-1) / level * np.where(slopes.sum(axis=-1) < 0, 0.5, 1)
    # The edge has smooth paper inside it, which a line in the table's grain has not.
    inside = np.roll(cv2.blur(steepness, (7, 1)), -8, axis=1)
    offsets, chosen = _peaks(steepness, steepness / (inside + 0.3 * steepness + 0.004), steps, reach_px)
    return offsets, seen * np.clip(chosen / 0.012, 0, 1)


def crease_offsets(
    pixels: Image, at_px: Points, southwards: Points, reach_px: float, drawn: bool
) -> tuple[Image, Image]:
    """The same for the crease, which is a dark line. A bare one is a faint line and a step in brightness."""
    profiles, steps, seen = _profiles(pixels, at_px, southwards, reach_px)
    level = cv2.GaussianBlur(np.log(profiles.mean(axis=-1) + 12), (9, 1), 1.6)
    evidence = cv2.morphologyEx(level, cv2.MORPH_BLACKHAT, np.ones((1, 25), np.uint8))
    if not drawn:
        step = np.abs(np.roll(level, 7, axis=1) - np.roll(level, -7, axis=1))
        evidence = cv2.blur(np.minimum(evidence, 0.06) + cv2.blur(np.minimum(step, 0.08), (15, 1)), (1, 7))
    offsets, chosen = _peaks(evidence, evidence, steps, reach_px)
    return offsets, seen * np.clip(chosen / 0.03, 0, 1)


def _profiles(pixels: Image, at_px: Points, normals: Points, reach_px: float) -> tuple[Image, Image, Image]:
    count = int(reach_px / _STEP_PX) + _MARGIN_STEPS
    steps = np.arange(-count, count + 1) * _STEP_PX
    points = at_px[:, None] + steps[:, None] * normals[:, None]
    sideways = quarter_turn(normals)[:, None]
    profiles = np.mean([sample(pixels, points + sideways * px) for px in (-3, -1.5, 0, 1.5, 3)], axis=0)
    return profiles.astype(np.float32), steps, within(pixels, at_px, 3)


def _peaks(evidence: Image, worth: Image, steps: Image, reach_px: float) -> tuple[Image, Image]:
    is_peak = (evidence >= np.roll(evidence, 1, axis=1)) & (evidence >= np.roll(evidence, -1, axis=1))
    nearness = np.where(np.abs(steps) <= reach_px, 1 - 0.4 * (steps / reach_px) ** 2, 0)
    best = np.clip((worth * is_peak * nearness).argmax(axis=1), 1, len(steps) - 2)
    rows = np.arange(len(best))
    fraction = peak_offset(*(evidence[rows, best + by] for by in (-1, 0, 1)))
    return steps[best] + fraction * _STEP_PX, evidence[rows, best] * (nearness[best] > 0)
