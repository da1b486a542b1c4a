"""What is believed of the camera and the paper before their edges are traced."""

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.page.fold.bends import NOMINAL_SIDE_MM, bends_for
from vision.page.fold.model import Model, Parameter
from vision.page.fold.solver import Belief

_USUAL_ASPECT = 1.35
# One standard deviation about the usual value.
_SPREADS = {
    Parameter.LOG_FOCAL: 0.15,
    Parameter.CENTRE_X: 0.02,
    Parameter.CENTRE_Y: 0.02,
    Parameter.BARREL: 0.03,
    Parameter.LOG_ASPECT: 0.15,
    Parameter.CREASE_OFFSET: 1.1,
    Parameter.CREASE_ANGLE: 0.015,
}
_SLACK_MM = 0.25
_ANY = 1e3
# A photo of another shape than a camera's was cropped: its middle is not the lens's, and it looks zoomed in.
_CAMERA_SHAPES, _SAME_SHAPE = np.array([4 / 3, 3 / 2, 16 / 9]), 0.002
_USUAL_FOCAL, _CROPPED_FOCAL = 0.8, 1.0
_CROPPED_SPREADS = {Parameter.LOG_FOCAL: 0.22, Parameter.CENTRE_X: 0.08, Parameter.CENTRE_Y: 0.08}
# A scan is flat and seen square on, and the scanner's glass may be of any shape.
_NONE = 1e-5
_SCAN_SPREADS = {
    **dict.fromkeys((Parameter.TURN_X, Parameter.TURN_Y, Parameter.BARREL), _NONE),
    Parameter.LOG_ASPECT: 0.5,
    Parameter.CREASE_OFFSET: 30.0,
    Parameter.CREASE_ANGLE: 0.1,
}


def first_belief(corners_px: Points, photo_size: tuple[int, int], is_scan: bool) -> Belief:
    """A flat sheet with these corners, which run clockwise from north-west, and the usual camera."""
    is_cropped = np.abs(max(photo_size) / min(photo_size) / _CAMERA_SHAPES - 1).min() > _SAME_SHAPE
    focal = _CROPPED_FOCAL if is_cropped else _USUAL_FOCAL
    # The crease may run along the short way of the paper or the long way.
    poses = [_pose(corners_px, photo_size, focal, sign * np.log(_USUAL_ASPECT)) for sign in (1, -1)]
    start = min(poses, key=lambda pose: pose[1])[0]
    bends = bends_for(start[Parameter.LOG_ASPECT])
    start = np.concatenate([start, np.zeros(len(bends.kinds))])
    spreads = np.full(len(start), _NONE if is_scan else 1.0)
    spreads[: Parameter.LOG_FOCAL], spreads[Parameter.SLACK : Parameter.BENDS] = _ANY, _SLACK_MM
    given = _SPREADS | (_SCAN_SPREADS if is_scan else _CROPPED_SPREADS if is_cropped else {})
    spreads[list(given)] = list(given.values())
    if is_scan:
        along = corners_px[1] - corners_px[0]
        start[: Parameter.SHIFT_X] = 0, 0, np.arctan2(along[1], along[0])
    return Belief.before_looking(Model(start, bends, photo_size), start, spreads)


def _pose(
    corners_px: Points, photo_size: tuple[int, int], focal: float, log_aspect: float
) -> tuple[Array, float]:
    """The parameters of a flat sheet of this shape, bends aside, and how far it misses the corners."""
    focal_px, (width, height) = focal * max(photo_size), photo_size
    lens = np.array([[focal_px, 0, (width - 1) / 2], [0, focal_px, (height - 1) / 2], [0, 0, 1]])
    x, y = NOMINAL_SIDE_MM / 2 * np.exp(np.array([-log_aspect, log_aspect]) / 2)
    flat = np.array([[-x, -y, 0], [x, -y, 0], [x, y, 0], [-x, y, 0]])
    _, turn, shift = cv2.solvePnP(flat, corners_px, lens, np.zeros(4), flags=cv2.SOLVEPNP_SQPNP)
    seen_px = cv2.projectPoints(flat, turn, shift, lens, np.zeros(4))[0].reshape(4, 2)
    distance = abs(shift.ravel()[2]) / focal
    parameters = np.zeros(Parameter.BENDS)
    parameters[: Parameter.CENTRE_X] = (
        *turn.ravel(),
        *shift.ravel()[:2] / distance,
        np.log(distance),
        np.log(focal),
    )
    parameters[Parameter.LOG_ASPECT] = log_aspect
    return parameters, float(np.linalg.norm(seen_px - corners_px))
