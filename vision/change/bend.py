"""The smooth difference between two flattened photos of one sheet, which never bends the same way twice."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vision.arrays import Array, Points
from vision.geometry import sample
from vision.page import BattleFrame

# Shifts are kept on a grid of this step, with a row on the crease. It runs well beyond the sheet.
_STEP_MM = 6.0
_BEYOND_MM = 36.0
# Paper bends broadly over the first of these lengths, and more slightly over the second.
_BROAD_MM, _LOCAL_MM = 70.0, 22.0
_LIKELY_BEND_MM, _LIKELY_CORRECTION_MM, _LIKELY_LOCAL_MM = 4.5, 0.8, 0.4
# A springy fold shifts whole strips along the crease: this long, this wide, and up to this far from it.
_STRIP_LENGTH_MM, _STRIP_WIDTH_MM, _BESIDE_CREASE_MM = 140.0, 13.0, 35.0
# A stretch or a turn of the whole sheet is as likely as a bend, at this distance from its middle.
_STRETCH_MM = 100.0
_FITTING_ROUNDS = 5
# A match that misses the fit by more than this many of its own errors is taken to be of other ink.
_STRAY_ERRORS = 3.0


@dataclass(frozen=True)
class Matches:
    """Places in the last photo, and how far from each the same ink lies in the new one. All are (n, 2)."""

    at_mm: Points
    shifts_mm: Points
    errors_mm: Points  # along x and y: a ruled line says nothing of a shift along itself


@dataclass(frozen=True)
class BentFrame(BattleFrame):
    """A battle's frame, in which each point is shifted before it is taken to the photo's own millimetres."""

    shifts_mm: Array  # (rows, columns, 2)

    @classmethod
    def unbent(cls, frame: BattleFrame) -> Self:
        return cls(frame.corners_mm, frame.halves, np.zeros_like(_nodes_mm(frame.corners_mm), np.float32))

    def to_page_mm(self, points_mm: Points) -> Points:
        return super().to_page_mm(points_mm + self._shifts_at(points_mm))

    def refitted(self, matches: Matches) -> tuple[Self, Array]:
        """The frame bent afresh to suit the matches alone, and how far each is believed, from 0 to 1."""
        whole_mm = matches.shifts_mm + self._shifts_at(matches.at_mm + matches.shifts_mm)
        nodes_mm = _nodes_mm(self.corners_mm)
        shifts_mm, believed = fit_shifts(replace(matches, shifts_mm=whole_mm), _LIKELY_BEND_MM, nodes_mm)
        return replace(self, shifts_mm=shifts_mm), believed

    def corrected(self, matches: Matches) -> tuple[Self, Array]:
        """As `refitted`, but the present bend is kept and only slightly added to."""
        nodes_mm = _nodes_mm(self.corners_mm)
        further_mm, believed = fit_shifts(matches, _LIKELY_CORRECTION_MM, nodes_mm)
        return replace(self, shifts_mm=further_mm + self._shifts_at(nodes_mm + further_mm)), believed

    def _shifts_at(self, points_mm: Points) -> Points:
        if not points_mm.size:
            return points_mm
        first_mm = -_STEP_MM * (np.array(self.shifts_mm.shape[1::-1]) // 2)
        cells = (points_mm - first_mm) / _STEP_MM
        return sample(self.shifts_mm, cells if cells.ndim == 3 else cells.reshape(1, -1, 2)).reshape(
            cells.shape
        )


def fit_shifts(matches: Matches, likely_mm: float, nodes_mm: Points) -> tuple[Points, Array]:
    """The likeliest smooth shifts at a (rows, columns, 2) grid, and how far each match agrees with them.

    It is a Gaussian process. `likely_mm` is the size of shift to expect; far from any ink they fade to that
    of the sheet as a whole. Matches that disagree with their neighbours are left out by degrees.
    """
    if not len(matches.at_mm):
        return np.zeros_like(nodes_mm, np.float32), np.zeros(0)
    covariance = _covariance(matches.at_mm, matches.at_mm, likely_mm)
    believed = np.ones(len(matches.at_mm))
    # At first every match is doubted, so that the fit is stiff and no stray one can pull it far.
    for doubt_mm in likely_mm * np.linspace(0.7, 0, _FITTING_ROUNDS) ** 2:
        errors_mm = np.hypot(matches.errors_mm, doubt_mm)
        variances = (errors_mm**2 / believed[:, None]).T
        weights = np.column_stack(
            [
                np.linalg.solve(covariance + np.diag(variance), shifts)
                for variance, shifts in zip(variances, matches.shifts_mm.T, strict=True)
            ]
        )
        misses = (matches.shifts_mm - covariance @ weights) / errors_mm
        believed = 1 / (1 + np.sum(misses**2, axis=1) / _STRAY_ERRORS) ** 2
    # Every other column is enough, as the shifts are smooth along the crease.
    sparse_mm = nodes_mm[:, ::2]
    sparse = _covariance(sparse_mm.reshape(-1, 2), matches.at_mm, likely_mm) @ weights
    cells = np.stack(np.meshgrid(np.arange(nodes_mm.shape[1]) / 2, np.arange(len(nodes_mm))), axis=-1)
    return sample(sparse.reshape(sparse_mm.shape).astype(np.float32), cells), believed


def _nodes_mm(corners_mm: Points) -> Points:
    pairs_of_steps = np.ceil((np.abs(corners_mm).max(axis=0) + _BEYOND_MM) / (2 * _STEP_MM))
    axes = (np.arange(-2 * pairs, 2 * pairs + 1) * _STEP_MM for pairs in pairs_of_steps)
    return np.stack(np.meshgrid(*axes), axis=-1)


def _covariance(first_mm: Points, second_mm: Points, likely_mm: float) -> Array:
    """How alike the shifts at each pair of points should be. Each half may be stretched on its own."""
    first, second = (
        np.column_stack([np.ones(len(mm)), np.column_stack([mm, np.abs(mm[:, 1])]) / _STRETCH_MM])
        for mm in (first_mm, second_mm)
    )
    along, across = (
        (first_mm[:, axis, None] - second_mm[:, axis]).astype(np.float32) ** 2 for axis in (0, 1)
    )
    broad, local = (np.exp(-(along + across) / (2 * length_mm**2)) for length_mm in (_BROAD_MM, _LOCAL_MM))
    strips = np.exp(-along / (2 * _STRIP_LENGTH_MM**2) - across / (2 * _STRIP_WIDTH_MM**2))
    beside_crease = np.outer(*(np.exp(-np.abs(mm[:, 1]) / _BESIDE_CREASE_MM) for mm in (first_mm, second_mm)))
    smooth = (first @ second.T + beside_crease * strips) / 2 + broad
    return np.asarray(likely_mm**2 * smooth + _LIKELY_LOCAL_MM**2 * local)
