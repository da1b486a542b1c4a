"""Lays a drawing's ink on its paper."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from samples.generator.drawing import Drawing, Ink
from samples.generator.paper import Colours, Paper, smooth_noise
from samples.generator.strokes import Points, Strokes

# Strokes are drawn larger and shrunk, so that their widths can differ by less than a pixel.
_OVERSAMPLING = 3
SUBPIXEL_BITS = 4


def to_px(paper: Paper, points: Points, px_per_mm: float) -> Points:
    return paper.from_corner_mm(points) * px_per_mm - 0.5


def fixed_point(strokes_px: Strokes) -> list[NDArray[np.int32]]:
    return [np.round(stroke * 2**SUBPIXEL_BITS).astype(np.int32) for stroke in strokes_px]


def inked(rng: Generator, drawing: Drawing, blank: Colours, px_per_mm: float) -> Colours:
    """The flat sheet in even light. With an equal `rng`, a longer drawing shows its old ink unchanged."""
    sheet = blank.copy()
    grain = smooth_noise(rng, sheet.shape, max(1.0, 0.3 * px_per_mm))
    fading = smooth_noise(rng, sheet.shape, 5 * px_per_mm)
    ghost, smudge_mm = rng.uniform(0.06, 0.3), rng.uniform(0.1, 0.45)
    for ink in drawing.inks:
        window, cover = _coverage(ink, drawing.paper, px_per_mm, sheet.shape)
        if not cover.size:
            continue
        cover *= ink.pressure * np.clip(
            1 + ink.pen.grain * grain[window] + ink.pen.fading * fading[window], 0.15, 1.3
        )
        if ink.pen.blur_mm:
            cover = np.asarray(cv2.GaussianBlur(cover, (0, 0), ink.pen.blur_mm * px_per_mm), np.float32)
        if ink.erased:
            cover = np.asarray(cv2.GaussianBlur(cover, (0, 0), smudge_mm * px_per_mm) * ghost, np.float32)
        sheet[window] *= cv2.merge(
            [np.maximum(1 - cover * np.float32(share), 0.03) for share in ink.pen.absorbs]
        )
    return sheet


def _coverage(
    ink: Ink, paper: Paper, px_per_mm: float, shape: tuple[int, ...]
) -> tuple[tuple[slice, slice], NDArray[np.float32]]:
    strokes = [to_px(paper, stroke, px_per_mm) for stroke in ink.strokes]
    points = np.vstack(strokes or [np.zeros((1, 2))])
    margin_px = (max(2, ink.pen.width_mm) + 2 * ink.pen.blur_mm) * px_per_mm
    left, top = low = np.maximum(points.min(axis=0) - margin_px, 0).astype(int)
    right, bottom = np.minimum(points.max(axis=0) + margin_px, (shape[1], shape[0])).astype(int)
    window = (slice(top, bottom), slice(left, right))
    if right <= left or bottom <= top:
        return window, np.zeros((0, 0), np.float32)
    large = np.zeros(((bottom - top) * _OVERSAMPLING, (right - left) * _OVERSAMPLING), np.uint8)
    paths = fixed_point([(stroke - low + 0.5) * _OVERSAMPLING - 0.5 for stroke in strokes])
    thickness = max(1, round(ink.pen.width_mm * px_per_mm * _OVERSAMPLING) - 1)
    for path in paths:
        # The pen lifts towards the end of a stroke.
        tail = len(path) - min(3, len(path) // 5) - 1
        cv2.polylines(
            large, [path[tail:]], False, int(255 * (1 - ink.pen.fading)), thickness, shift=SUBPIXEL_BITS
        )
        cv2.polylines(large, [path[: tail + 1]], False, 255, thickness, shift=SUBPIXEL_BITS)
    small = cv2.resize(large, (right - left, bottom - top), interpolation=cv2.INTER_AREA)
    return window, np.asarray(small / np.float32(255), np.float32)
