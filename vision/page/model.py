"""A camera looking at a folded sheet, whose halves rise and curl from the crease.

One homography lands marks 4 to 8 mm off, because the halves do not lie in one plane.
Every function takes the parameters as (..., len(Parameter)), so many guesses are tried in one call.
"""

from enum import IntEnum

import numpy as np

from vision.arrays import Image, Points

# The model's sheet has this area; its true size is measured afterwards.
NOMINAL_SIDE_MM = 246.0
_CURL_LENGTH_MM = 140.0
_CROSS_PRODUCTS = np.cross(np.eye(3), np.eye(3)[:, None]).reshape(3, 9)
_UNIT_CORNERS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2


class Parameter(IntEnum):
    TURN_X = 0
    TURN_Y = 1
    TURN_Z = 2
    SHIFT_X = 3
    SHIFT_Y = 4
    LOG_DISTANCE = 5
    LOG_FOCAL = 6  # in long sides of the photo
    CENTRE_X = 7
    CENTRE_Y = 8
    BARREL = 9
    LOG_ASPECT = 10  # across the crease over along it
    CREASE_OFFSET = 11
    CREASE_ANGLE = 12
    FOLD = 13
    CURL_NORTH = 14
    CURL_SOUTH = 15
    SLACK = 16  # and seven more: x and y of each corner


PARAMETERS = Parameter.SLACK + 8


def corners_mm(parameters: Image) -> Points:
    """(..., 4, 2) in the fold frame, clockwise from north-west."""
    stretch = np.exp(parameters[..., Parameter.LOG_ASPECT, None] / 2)
    angle = parameters[..., Parameter.CREASE_ANGLE, None]
    x = _UNIT_CORNERS[:, 0] * NOMINAL_SIDE_MM / stretch
    y = _UNIT_CORNERS[:, 1] * NOMINAL_SIDE_MM * stretch - parameters[..., Parameter.CREASE_OFFSET, None]
    slack = parameters[..., Parameter.SLACK :].reshape(*parameters.shape[:-1], 4, 2)
    return np.stack([x + angle * y, y - angle * x], axis=-1) + slack


def crease_ends_mm(corners: Points) -> Points:
    """(..., 2, 2): where the west and east edges meet the crease."""
    north, south = corners[..., [0, 1], :], corners[..., [3, 2], :]
    return north + (south - north) * (north[..., 1:] / (north[..., 1:] - south[..., 1:]))


def project(parameters: Image, x_mm: Image, y_mm: Image, photo_size: tuple[int, int]) -> tuple[Image, Image]:
    """The pixel of each point of the sheet. `x_mm` and `y_mm` broadcast against each other."""

    def value(parameter: Parameter) -> Image:
        return parameters[..., parameter, None]

    away = np.abs(y_mm)
    bend = (
        np.where(y_mm < 0, value(Parameter.CURL_NORTH), value(Parameter.CURL_SOUTH)) * away / _CURL_LENGTH_MM
    )
    # The chord of an arc that leaves the crease at half the fold.
    slope, chord = (value(Parameter.FOLD) + bend) / 2, 1 - bend**2 / 24
    across, depth = y_mm * chord * np.cos(slope), -away * chord * np.sin(slope)
    rotation = _rotation(parameters[..., : Parameter.SHIFT_X])
    focal = np.exp(value(Parameter.LOG_FOCAL))
    # Distance goes with the focal length, so that trying another lens keeps the sheet's size.
    origin = (
        value(Parameter.SHIFT_X),
        value(Parameter.SHIFT_Y),
        np.exp(value(Parameter.LOG_DISTANCE)) * focal,
    )
    right, down, ahead = (
        rotation[..., axis, 0, None] * x_mm
        + (rotation[..., axis, 1, None] * across + rotation[..., axis, 2, None] * depth + origin[axis])
        for axis in range(3)
    )
    u, v = right / ahead, down / ahead
    long_px = max(photo_size)
    zoom = (1 + value(Parameter.BARREL) * (u * u + v * v)) * (focal * long_px)
    return (
        u * zoom + (value(Parameter.CENTRE_X) * long_px + (photo_size[0] - 1) / 2),
        v * zoom + (value(Parameter.CENTRE_Y) * long_px + (photo_size[1] - 1) / 2),
    )


def project_points(parameters: Image, points_mm: Points, photo_size: tuple[int, int]) -> Points:
    return np.stack(project(parameters, points_mm[..., 0], points_mm[..., 1], photo_size), axis=-1)


def _rotation(vector: Image) -> Image:
    """Rodrigues' formula, for many rotations at once."""
    angle = np.linalg.norm(vector, axis=-1)[..., None, None] + 1e-12
    skew = (vector @ _CROSS_PRODUCTS).reshape(*vector.shape, 3) / angle
    return np.asarray(np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew)
