"""The paper's four edges and its crease, as cues for the fold model."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, Points
from vision.geometry import quarter_turn, unit
from vision.page.fold.model import UNIT_CORNERS, Model, Places
from vision.page.fold.solver import Misses

STATIONS = 48
_EVENLY = np.linspace(-1, 1, STATIONS) * 0.975
# The side edges bend most beside the crease, so their stations crowd there.
_CROWDED = _EVENLY * (0.55 + 0.45 * np.abs(_EVENLY) / 0.975)
_ONES = np.ones(STATIONS)
# Clockwise from the north-west corner, and from west to east.
EDGES = Places(
    np.column_stack(
        [
            np.concatenate([_EVENLY, _ONES, -_EVENLY, -_ONES]),
            np.concatenate([-_ONES, _CROWDED, _ONES, -_CROWDED]),
        ]
    )
)
CREASE = Places(np.column_stack([_EVENLY, 0 * _ONES]))
_LANDMARKS = Places(np.vstack([UNIT_CORNERS, [[-1, 0], [1, 0]]]))


@dataclass(frozen=True)
class Landmarks:
    """Rough places in the photo for the four corners and the crease's two ends."""

    points_px: Points
    px_per_mm: float
    weights: Array  # (6,)
    spread_mm: float

    def misses(self, model: Model) -> Misses:
        at_px, slopes = model.px_by_parameter(_LANDMARKS)
        missed_mm = (at_px - self.points_px).ravel() / self.px_per_mm
        return Misses(
            missed_mm, slopes.reshape(12, -1) / self.px_per_mm, self.weights.repeat(2), self.spread_mm
        )


@dataclass(frozen=True)
class Lines:
    """Points found along some lines of the sheet. Where each lies along its line is not known."""

    stations: Places  # EDGES or CREASE
    points_px: Points  # (lines, n, 2)
    weights: Array  # (lines, n)
    px_per_mm: float
    spread_mm: float | Array
    own: Array | None = None  # as in Misses, for each station

    def misses(self, model: Model) -> Misses:
        at_px, slopes = model.px_by_parameter(self.stations)
        missed_mm, weights, across = self.offsets_mm(at_px)
        by_parameter = np.einsum("nc,ncp->np", across / self.px_per_mm, slopes)
        return Misses(missed_mm, by_parameter, weights, self.spread_mm, self.own)

    def offsets_mm(self, at_px: Points) -> tuple[Array, Array, Points]:
        """For each station: how far it is from the line, the weight there, and the way across the line."""
        across = normals(at_px)
        stations = at_px.reshape(-1, STATIONS, 2)
        apart = (self.points_px**2).sum(axis=-1)[:, None] - 2 * stations @ self.points_px.transpose(0, 2, 1)
        nearest = (np.arange(len(stations))[:, None], apart.argmin(axis=-1))
        missed_px = np.sum((at_px - self.points_px[nearest].reshape(-1, 2)) * across, axis=1)
        return missed_px / self.px_per_mm, self.weights[nearest].ravel(), across


def normals(at_px: Points) -> Points:
    """At the stations' pixels, the way into the sheet from an edge, or south from the crease."""
    along = np.asarray(np.gradient(at_px.reshape(-1, STATIONS, 2), axis=1))
    return quarter_turn(unit(along)).reshape(-1, 2)


def crease_strays_mm(ends_mm: float, bow_mm: float) -> Array:
    """(stations, 5): how a line may stray from the true crease, at its two ends and by bowing in between."""
    along = (_EVENLY + 1) / 2
    bows = [bow_mm / waves * np.sin(np.pi * waves * along) for waves in (1, 2, 3)]
    return np.column_stack([ends_mm * along, ends_mm * (1 - along), *bows])
