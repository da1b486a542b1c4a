"""Fits the fold model to the sheet's edges and crease, and then to whatever else is seen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Image
from vision.geometry import within
from vision.page.crease.find import Crease
from vision.page.fold.bends import NOMINAL_SIDE_MM
from vision.page.fold.lines import CREASE, EDGES, STATIONS, Landmarks, Lines, crease_strays_mm, normals
from vision.page.fold.model import Model
from vision.page.fold.solver import Belief, Cue, disagreement, improved
from vision.page.fold.start import first_belief
from vision.page.fold.tracing import trace_crease, trace_edges

# For each step, the least spread of any cue. It starts wide, so that nothing is an outlier too soon.
_ROUGH_STEPS_MM = (5.0, 2.0, 1.0)
_FIRST_STEPS_MM, _LATER_STEPS_MM, _CUE_STEPS_MM = (1.0, 0.25, 0.06, 0.03), (0.4, 0.0), (0.2, 0.0, 0.0)
# How far from the model the lines are looked for, and how often at most.
_EDGE_REACH_MM, _CREASE_REACH_MM, _MOST_ROUNDS = 4.0, 2.5, 5
# The fit is done when a later round moves the edges under the first, or the residual is under the second.
_SETTLED_MM, _EXACT_MM = 0.25, 0.05
_LANDMARK_MM, _LOOSE_LANDMARK_MM, _SCAN_CORNER_MM = 1.0, 10.0, 0.3
# With a side's weights under this, the rough corners keep the model from running wild.
_MISSING_SIDE = 0.5
# The weight of a landmark that was only guessed.
_GUESSED = 0.01
_EDGE_MM, _CREASE_MM = 0.03, 0.2
# Real edges ripple, and neighbours on one ripple miss together, so they count as this many times less exact.
_RIPPLE_FACTOR = 4.5
# A line drawn over the crease starts and ends in it, but may bow in between. So may a worn crease.
_DRAWN_ENDS_MM, _BOW_MM = 0.15, 0.4
# The errors of a crease that the fit itself allows for: of one that is traced,
# and of the middle in its place.
_TRACED_CREASE_MM, _MIDDLE_CREASE_MM = 1.5, 4.0
# An edge point counts as found with this weight, and as fitted within this distance.
_FOUND_WEIGHT, _FITTED_MM = 0.1, 0.7
# Fitted to edges that are mostly not there, the model can run further than this from the outline.
_FURTHEST_DRIFT_MM = 12.0
# Rings drawn freehand, or lines of text, typically miss by more than this many standard deviations.
_MOST_DISAGREEMENT = 1.3


@dataclass(frozen=True)
class Fit:
    """The fold model of one photo, with the cues that it was fitted to."""

    belief: Belief
    cues: tuple[Cue, ...]
    residual_mm: float  # the typical miss of an edge point
    edge_share: float  # of the outline, found where the model puts it
    crease_drawn: bool = True
    is_scan: bool = False  # the outline is only the picture's frame
    weakest_side_share: float = 1.0  # the same as `edge_share`, for the side that was found least
    outline_doubt_mm: float = 0.0  # how far landings are off if the outline is the wrong one

    @property
    def model(self) -> Model:
        return self.belief.model

    def with_cues(self, more: Sequence[Cue]) -> "Fit":
        """Fits again with more cues, leaving out any that no shape of the sheet can explain."""
        if not more:
            return self
        belief = _stepped(self.belief, (*self.cues, *more), _CUE_STEPS_MM)
        worst = max(more, key=lambda cue: disagreement(belief, cue))
        if disagreement(belief, worst) > _MOST_DISAGREEMENT:
            return self.with_cues([cue for cue in more if cue is not worst])
        return replace(self, belief=belief, cues=(*self.cues, *more))


def fit_fold(pixels: Image, crease: Crease, is_scan: bool) -> Fit:
    """Fits the model to a photo, starting from the rough outline and crease."""
    doubt_mm = crease.outline.doubt_mm if crease.outline else 0.0
    # The fit allows for a crease that is a little off, but not for the wrong line or the wrong way.
    if crease.error_mm > (_TRACED_CREASE_MM if crease.seen else _MIDDLE_CREASE_MM):
        doubt_mm = max(doubt_mm, 2 * crease.error_mm)
    return replace(_fitted(pixels, crease, is_scan), outline_doubt_mm=doubt_mm)


def _fitted(pixels: Image, crease: Crease, is_scan: bool) -> Fit:
    px_per_mm = float(np.sqrt(cv2.contourArea(crease.corners_px.astype(np.float32)))) / NOMINAL_SIDE_MM
    landmarks_px = np.vstack([crease.corners_px, crease.ends_px])
    seen = (within(pixels, landmarks_px, 3) | is_scan) & np.repeat([True, crease.seen], [4, 2])
    landmarks = Landmarks(landmarks_px, px_per_mm, np.where(seen, 1.0, _GUESSED), _LANDMARK_MM)
    belief = first_belief(crease.corners_px, (pixels.shape[1], pixels.shape[0]), is_scan)
    rough: list[Cue] = [landmarks]
    if crease.outline and not is_scan:
        rough.append(
            Lines(EDGES, crease.outline.sides_px, crease.outline.support**2, px_per_mm, _LANDMARK_MM)
        )
    for least_mm in _ROUGH_STEPS_MM:
        belief = improved(belief, rough, least_mm, resize=least_mm < _ROUGH_STEPS_MM[0])
    if is_scan:
        corners = replace(landmarks, weights=np.repeat([1.0, _GUESSED], [4, 2]), spread_mm=_SCAN_CORNER_MM)
        cues: tuple[Cue, ...] = (corners, *_crease_cue(pixels, belief.model, crease, px_per_mm))
        return Fit(_stepped(belief, cues, _FIRST_STEPS_MM), cues, 0.0, 1.0, crease.drawn, is_scan=True)
    fit = _traced(pixels, replace(belief, standard_shape=True), crease, landmarks)
    drifts_mm = np.abs(landmarks.misses(fit.model).mm).reshape(-1, 2)[seen]
    if (drifts_mm > _FURTHEST_DRIFT_MM).any():
        return Fit(belief, tuple(rough), _FITTED_MM, 0.0, crease.drawn)
    return fit


def _traced(pixels: Image, belief: Belief, crease: Crease, landmarks: Landmarks) -> Fit:
    """Traces the lines near the model's and fits it to them, until it settles."""
    px_per_mm, ripples_mm = landmarks.px_per_mm, np.zeros(4)
    crease_cue = _crease_cue(pixels, belief.model, crease, px_per_mm)
    for steps_mm in (_FIRST_STEPS_MM, *[_LATER_STEPS_MM] * (_MOST_ROUNDS - 1)):
        was_px = belief.model.to_px(EDGES)
        found_px, weights = trace_edges(pixels, was_px, normals(was_px), _EDGE_REACH_MM, px_per_mm)
        spreads_mm = np.hypot(_EDGE_MM, _RIPPLE_FACTOR * ripples_mm).repeat(STATIONS)
        edges = Lines(EDGES, found_px, weights, px_per_mm, spreads_mm)
        cues: tuple[Cue, ...] = (edges, *crease_cue)
        if weights.mean(axis=1).min() < _MISSING_SIDE:
            cues += (replace(landmarks, spread_mm=_LOOSE_LANDMARK_MM),)
        belief = _stepped(belief, cues, steps_mm)
        at_px = belief.model.to_px(EDGES)
        missed_mm, weights, across = edges.offsets_mm(at_px)
        ripples_mm = _typical_mm(missed_mm.reshape(4, -1), weights.reshape(4, -1))
        moved_mm = np.abs(np.sum((at_px - was_px) * across, axis=1)).max() / px_per_mm
        if ripples_mm.max() < _EXACT_MM or (moved_mm < _SETTLED_MM and steps_mm is _LATER_STEPS_MM):
            break
    shares = ((weights > _FOUND_WEIGHT) & (np.abs(missed_mm) < _FITTED_MM)).reshape(4, -1).mean(axis=1)
    return Fit(
        belief,
        cues,
        residual_mm=float(_typical_mm(missed_mm, weights)),
        edge_share=float(shares.mean()),
        crease_drawn=crease.drawn,
        weakest_side_share=float(shares.min()),
    )


def _crease_cue(pixels: Image, model: Model, crease: Crease, px_per_mm: float) -> tuple[Lines, ...]:
    if not crease.seen:
        return ()
    if not crease.drawn and crease.points_px is not None and crease.weights is not None:
        strays_mm = crease_strays_mm(min(crease.error_mm, _TRACED_CREASE_MM) / 2, _BOW_MM)
        return (
            Lines(CREASE, crease.points_px[None], crease.weights[None], px_per_mm, _CREASE_MM, strays_mm),
        )
    at_px = model.to_px(CREASE)
    found = trace_crease(pixels, at_px, normals(at_px), _CREASE_REACH_MM, px_per_mm)
    return (Lines(CREASE, *found, px_per_mm, _CREASE_MM, crease_strays_mm(_DRAWN_ENDS_MM, _BOW_MM)),)


def _stepped(belief: Belief, cues: tuple[Cue, ...], least_spreads_mm: tuple[float, ...]) -> Belief:
    for least_mm in least_spreads_mm:
        belief = improved(belief, cues, least_mm)
    return belief


def _typical_mm(missed_mm: Array, weights: Array) -> Array:
    """The root mean square of the misses along the last axis, leaving out what is no edge of the paper."""
    counted = weights * (np.abs(missed_mm) < 2 * _FITTED_MM) + 1e-6
    return np.sqrt(np.average(np.minimum(np.abs(missed_mm), _FITTED_MM) ** 2, axis=-1, weights=counted))
