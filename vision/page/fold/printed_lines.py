"""Printed lines and squares, as a cue: on the paper they are straight and evenly spaced."""

from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from vision.arrays import Array, Points
from vision.page.fold.model import Model, Places
from vision.page.fold.rings import Darkness
from vision.page.fold.solver import ANY_MM, Misses

_STEP_MM, _MARGIN_MM = 1 / 3, 6.0
# The sheet is cut into this many strips across the lines, and each is sampled in this many places.
_STRIPS, _SAMPLES_A_STRIP = 9, 9
_NARROWEST_GAP_MM, _WIDEST_GAP_MM = 3.5, 12.5
# How like itself a strip must be one gap further on. A narrower gap wins with this share of the best.
_LEAST_LIKENESS, _NARROWER_SHARE = 0.3, 0.6
_POINTS_APART_MM = 12.0
# A point counts where the lines are this clear, against the usual. The crease hides them near it.
_LEAST_CLEARNESS, _CREASE_MM = 0.5, 4.0
_FEWEST_POINTS = 40
_LINE_MM = 0.15


@dataclass(frozen=True)
class PrintedLines:
    """Points of the photo, and how far across the printed lines each lies."""

    places: Places
    points_px: Points
    axis: int  # 0 for lines that run across the crease, 1 for those along it
    counted_mm: Array  # by counting lines, from some line and at about the right scale

    def misses(self, model: Model) -> Misses:
        at_mm, slopes = model.ink_mm(self.places, self.points_px)
        # The lines may start anywhere, at any spacing, and be a little askew of the crease.
        own = ANY_MM * np.column_stack([np.ones(len(at_mm)), at_mm / 100])
        missed_mm = at_mm[:, self.axis] - self.counted_mm
        return Misses(missed_mm, slopes[:, self.axis], np.ones(len(at_mm)), _LINE_MM, own)


def find_printed_lines(model: Model, darkness: Darkness, axis: int) -> PrintedLines | None:
    """Finds evenly spaced lines that follow one another along this axis of the fold frame."""
    half_mm = np.abs(model.landmarks_mm[:4]).min(axis=0) - _MARGIN_MM
    across_mm = np.arange(-half_mm[axis], half_mm[axis], _STEP_MM)
    along_mm = np.linspace(-1, 1, _STRIPS * _SAMPLES_A_STRIP) * half_mm[1 - axis]
    grid_mm = np.stack(np.meshgrid(across_mm, along_mm), axis=-1)[..., :: -1 if axis else 1]
    # The median across a strip keeps what runs right through it, and so drops the drawings.
    strips = np.sort(darkness(grid_mm).reshape(_STRIPS, _SAMPLES_A_STRIP, -1), axis=1)[
        :, _SAMPLES_A_STRIP // 2
    ]
    strips = np.minimum(strips, np.percentile(strips, 97)).astype(np.float32)
    strips -= cv2.blur(strips, (round(_WIDEST_GAP_MM / _STEP_MM), 1))
    gap_mm = _gap_mm(strips)
    if gap_mm is None:
        return None
    waves = gaussian_filter1d(
        strips * np.exp(-2j * np.pi * across_mm / gap_mm), 0.8 * gap_mm / _STEP_MM, axis=1
    )
    counted_mm = across_mm + _unwrapped(waves) * gap_mm / (2 * np.pi)
    clear = np.abs(waves) > _LEAST_CLEARNESS * np.median(np.abs(waves))
    middles_mm = grid_mm[_SAMPLES_A_STRIP // 2 :: _SAMPLES_A_STRIP]
    clear &= (np.abs(middles_mm[..., 1]) > _CREASE_MM) & (np.abs(across_mm) < half_mm[axis] - gap_mm)
    clear[:, np.arange(len(across_mm)) % round(_POINTS_APART_MM / _STEP_MM) > 0] = False
    if clear.sum() < _FEWEST_POINTS:
        return None
    places = model.places(middles_mm[clear])
    return PrintedLines(places, model.to_px(places), axis, counted_mm[clear])


def _gap_mm(strips: Array) -> float | None:
    """The narrowest shift at which the strips repeat."""
    spectrum = np.abs(np.fft.rfft(strips, 2 * strips.shape[1])) ** 2
    likeness = np.fft.irfft(spectrum.sum(axis=0))
    shifts = np.arange(round(_NARROWEST_GAP_MM / _STEP_MM), round(_WIDEST_GAP_MM / _STEP_MM))
    peaks = shifts[(likeness[shifts] > likeness[shifts - 1]) & (likeness[shifts] >= likeness[shifts + 1])]
    if not len(peaks) or likeness[peaks].max() <= _LEAST_LIKENESS * likeness[0]:
        return None
    return float(peaks[likeness[peaks] > _NARROWER_SHARE * likeness[peaks].max()][0] * _STEP_MM)


def _unwrapped(waves: Array) -> Array:
    """The phase of (strips, steps) waves without jumps. All strips vote on each step, so none slips."""
    down = np.cumsum(np.angle((waves[:, 1:] * waves[:, :-1].conj()).sum(axis=0)))
    sideways = np.cumsum(np.angle((waves[1:] * waves[:-1].conj()).sum(axis=1)))
    shared = np.append(0, sideways)[:, None] + np.append(0, down)
    shared += np.angle((waves * np.exp(-1j * shared)).sum())
    return shared + np.angle(waves * np.exp(-1j * shared))
