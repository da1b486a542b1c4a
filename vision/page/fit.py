"""Fits the fold model to the sheet's edges and crease."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, unit, within
from vision.page import model
from vision.page.crease import Crease
from vision.page.edges import crease_offsets, edge_offsets
from vision.page.model import PARAMETERS, Parameter

_STATIONS = 50
_REACHES_MM = (3.0, 1.5, 1.0)
# Edge points further out than this count for less: a finger, a dog-ear, ink on the edge.
_OUTLIER_MM = 0.15
# A line drawn over the crease starts and ends in it, but the hand may bow away in between.
_CREASE_TRUST = 0.04 + np.linspace(-1, 1, _STATIONS) ** 6
_USUAL_FOCAL = 0.8
_USUAL_ASPECT = 1.34
# The A sizes; and US Letter and notebook paper, which are too alike to tell apart.
_STANDARD_ASPECTS = {1.414: 0.002, 1.303: 0.008}
# What is believed before looking: one standard deviation about the usual value.
_SPREADS = {
    Parameter.LOG_FOCAL: 0.15,
    Parameter.CENTRE_X: 0.02,
    Parameter.CENTRE_Y: 0.02,
    Parameter.BARREL: 0.03,
    Parameter.LOG_ASPECT: 0.06,
    Parameter.CREASE_OFFSET: 3.0,
    Parameter.CREASE_ANGLE: 0.015,
    Parameter.FOLD: 0.3,
    Parameter.CURL_NORTH: 0.15,
    Parameter.CURL_SOUTH: 0.15,
}
_SLACK_MM = 0.4
_FURTHEST_DRIFT_MM = 9.0
# A corner that is out of the picture was only guessed.
_FURTHEST_UNSEEN_DRIFT_MM = 45.0
# A scan is flat and seen square on.
_FIXED_IN_A_SCAN = [
    *(Parameter.TURN_X, Parameter.TURN_Y, Parameter.BARREL),
    *(Parameter.FOLD, Parameter.CURL_NORTH, Parameter.CURL_SOUTH),
]

Residuals = Callable[[Image], Image]


@dataclass(frozen=True)
class Fit:
    parameters: Image
    residual_mm: float  # the typical miss of an edge point
    edge_share: float  # of the outline, found where the model puts it
    crease_drawn: bool = True
    is_scan: bool = False  # the outline is only the picture's frame


@dataclass(frozen=True)
class _Prior:
    usual: Image
    spreads: Image


def fit_fold(pixels: Image, crease: Crease, is_scan: bool) -> Fit:
    size = (pixels.shape[1], pixels.shape[0])
    px_per_mm = np.sqrt(cv2.contourArea(crease.corners_px.astype(np.float32))) / model.NOMINAL_SIDE_MM
    landmarks_px = np.vstack([crease.corners_px, crease.ends_px])

    def landmark_misses(parameters: Image) -> Image:
        corners = model.corners_mm(parameters)
        landmarks = np.concatenate([corners, model.crease_ends_mm(corners)], axis=-2)
        misses_px = model.project_points(parameters, landmarks, size) - landmarks_px
        return np.asarray(misses_px.reshape(*parameters.shape[:-1], -1) / px_per_mm)

    # The crease may run along the short way of the paper or the long way.
    starts = [_start(crease, size, sign * np.log(_USUAL_ASPECT), is_scan) for sign in (1, -1)]
    tried = [
        (*_gauss_newton(landmark_misses, start, prior, np.full(12, 1.0), 0.5, 5, False), prior)
        for start, prior in starts
    ]
    parameters, _, prior = min(tried, key=lambda each: each[1])
    if abs(parameters - prior.usual)[Parameter.LOG_ASPECT] > 2 * prior.spreads[Parameter.LOG_ASPECT]:
        # No usual paper is this shape, so the usual shape is no guide.
        prior.spreads[Parameter.LOG_ASPECT] = 0.3
        parameters, _ = _gauss_newton(landmark_misses, parameters, prior, np.full(12, 1.0), 0.5, 3, False)
    by_corners = parameters
    for reach_mm in _REACHES_MM:
        misses, weights = _edge_misses(pixels, parameters, reach_mm, px_per_mm, crease, is_scan)
        if reach_mm == _REACHES_MM[1] and not is_scan:
            _expect_standard_shape(prior, parameters[Parameter.LOG_ASPECT])
        if reach_mm == _REACHES_MM[-1]:
            weights[-_STATIONS:] *= _CREASE_TRUST
        for outlier_mm in (reach_mm / 4, _OUTLIER_MM):
            parameters, _ = _gauss_newton(misses, parameters, prior, weights, outlier_mm, 2, True)
    if is_scan:
        return Fit(parameters, 0.0, 1.0, crease.drawn, is_scan=True)
    found_mm = np.abs(misses(parameters))[: 4 * _STATIONS][weights[: 4 * _STATIONS] > 0.3]
    if not len(found_mm):
        return Fit(by_corners, 0.5, 0.0, crease.drawn)
    share = float((found_mm < 0.6).sum() / (4 * _STATIONS))
    # Fitted to edges that are mostly not there, the model can run wild.
    allowed_mm = np.where(within(pixels, landmarks_px, 10), _FURTHEST_DRIFT_MM, _FURTHEST_UNSEEN_DRIFT_MM)
    if (np.abs(landmark_misses(parameters)).reshape(-1, 2).max(axis=1) > allowed_mm).any():
        return Fit(by_corners, 0.5, 0.0, crease.drawn)
    return Fit(parameters, float(np.sqrt(np.mean(np.minimum(found_mm, 0.5) ** 2))), share, crease.drawn)


def _start(crease: Crease, size: tuple[int, int], log_aspect: float, is_scan: bool) -> tuple[Image, _Prior]:
    usual, spreads = np.zeros(PARAMETERS), np.full(PARAMETERS, 1e6)
    usual[Parameter.LOG_FOCAL], usual[Parameter.LOG_ASPECT] = np.log(_USUAL_FOCAL), log_aspect
    spreads[list(_SPREADS)] = list(_SPREADS.values())
    spreads[Parameter.SLACK :] = _SLACK_MM
    if is_scan:
        spreads[_FIXED_IN_A_SCAN] = 1e-5
        spreads[[Parameter.LOG_ASPECT, Parameter.CREASE_OFFSET, Parameter.CREASE_ANGLE]] = 0.5, 30, 0.1
    focal_px = _USUAL_FOCAL * max(size)
    camera = np.array([[focal_px, 0, (size[0] - 1) / 2], [0, focal_px, (size[1] - 1) / 2], [0, 0, 1]])
    flat = np.column_stack([model.corners_mm(usual), np.zeros(4)])
    _, turn, shift = cv2.solvePnP(flat, crease.corners_px, camera, np.zeros(4), flags=cv2.SOLVEPNP_SQPNP)
    start = usual.copy()
    start[: Parameter.LOG_DISTANCE] = *turn.ravel(), *shift.ravel()[:2]
    start[Parameter.LOG_DISTANCE] = np.log(abs(shift.ravel()[2]) / _USUAL_FOCAL)
    if is_scan:
        along = crease.ends_px[1] - crease.ends_px[0]
        start[: Parameter.SHIFT_X] = 0, 0, np.arctan2(along[1], along[0])
    return start, _Prior(usual, spreads)


def _expect_standard_shape(prior: _Prior, log_aspect: float) -> None:
    """Knowing the paper's shape pins down the lens, which a fold that stands up would leave loose."""
    for aspect, spread in _STANDARD_ASPECTS.items():
        if abs(abs(log_aspect) - np.log(aspect)) < 0.028:
            prior.usual[Parameter.LOG_ASPECT] = np.sign(log_aspect) * np.log(aspect)
            prior.spreads[Parameter.LOG_ASPECT] = spread


def _stations_mm(parameters: Image) -> Points:
    """(..., 5 * stations, 2): clockwise along each side, then along the crease."""
    corners = model.corners_mm(parameters)
    ends = model.crease_ends_mm(corners)
    starts = np.concatenate([corners, ends[..., :1, :]], axis=-2)[..., None, :]
    stops = np.concatenate([np.roll(corners, -1, axis=-2), ends[..., 1:, :]], axis=-2)[..., None, :]
    points = starts + np.linspace(0.02, 0.98, _STATIONS)[:, None] * (stops - starts)
    return points.reshape(*parameters.shape[:-1], -1, 2)


def _edge_misses(
    pixels: Image, parameters: Image, reach_mm: float, px_per_mm: float, crease: Crease, is_scan: bool
) -> tuple[Residuals, Image]:
    """Looks for the edges near the model's, and gives the model's misses of them as a function."""
    size, sides = (pixels.shape[1], pixels.shape[0]), 4 * _STATIONS
    at_px = model.project_points(parameters, _stations_mm(parameters), size)
    normals = quarter_turn(unit(np.asarray(np.gradient(at_px.reshape(5, _STATIONS, 2), axis=1)))).reshape(
        -1, 2
    )
    offsets, weights = np.zeros(len(at_px)), np.full(len(at_px), 0.01)
    reach_px = max(reach_mm * px_per_mm, 2.5)
    if not is_scan:
        offsets[:sides], weights[:sides] = edge_offsets(pixels, at_px[:sides], normals[:sides], reach_px)
    if crease.seen:
        offsets[sides:], weights[sides:] = crease_offsets(
            pixels, at_px[sides:], normals[sides:], reach_px, crease.drawn
        )
    found_px = at_px + offsets[:, None] * normals

    def misses(guesses: Image) -> Image:
        off_px = model.project_points(guesses, _stations_mm(guesses), size) - found_px
        return np.asarray((off_px[..., 0] * normals[:, 0] + off_px[..., 1] * normals[:, 1]) / px_per_mm)

    return misses, weights


def _gauss_newton(
    misses: Residuals, start: Image, prior: _Prior, weights: Image, error_mm: float, rounds: int, robust: bool
) -> tuple[Image, float]:
    """Gauss-Newton, with a Cauchy loss if `robust`. Gives the parameters and their cost."""
    parameters, nudge = start, 1e-6
    for _ in range(rounds):
        tried = misses(parameters + np.vstack([np.zeros(PARAMETERS), np.eye(PARAMETERS) * nudge])) / error_mm
        missed, slopes = tried[0], (tried[1:] - tried[0]) / nudge
        weighted = slopes * (weights / (1 + robust * missed**2))
        pull = (parameters - prior.usual) / prior.spreads**2
        curvature = weighted @ slopes.T + np.diag(prior.spreads**-2.0)
        step = np.linalg.solve(curvature, weighted @ missed + pull)
        # On something that is no sheet at all, a full step can fly off.
        parameters = parameters - step / max(
            1.0, np.abs(step[Parameter.LOG_DISTANCE : Parameter.CREASE_OFFSET]).max() / 0.4
        )
    cost = np.sum((misses(parameters) / error_mm) ** 2) + np.sum(
        ((parameters - prior.usual) / prior.spreads) ** 2
    )
    return parameters, float(np.nan_to_num(cost, nan=np.inf))
