"""A camera looking at a bent sheet: the pixel of each point of the paper, and what moves it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.page.fold.bends import NOMINAL_SIDE_MM, Bends, Bent, looked_up, spline_weights, tabulated

UNIT_CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
_NUDGE, _STEP_SHARE = 1e-5, 0.004


class Parameter(IntEnum):
    TURN_X = 0
    TURN_Y = 1
    TURN_Z = 2
    SHIFT_X = 3  # where the sheet's middle is seen, in long sides of the photo from its middle
    SHIFT_Y = 4
    LOG_DISTANCE = 5  # over the focal length, so that trying another lens keeps the sheet's size
    LOG_FOCAL = 6  # in long sides of the photo
    CENTRE_X = 7
    CENTRE_Y = 8
    BARREL = 9
    LOG_ASPECT = 10  # across the crease over along it
    CREASE_OFFSET = 11
    CREASE_ANGLE = 12
    SLACK = 13  # and seven more: x and y of each corner
    BENDS = 21  # and the rest: the amount of each bend


PAPER = slice(Parameter.LOG_ASPECT, Parameter.BENDS)


@dataclass(frozen=True)
class Places:
    """Points of the sheet as shares, with the weights that place them in any model."""

    shares: Points  # (n, 2)

    @cached_property
    def of_controls(self) -> Array:
        return spline_weights(self.shares).astype(np.float32)

    @cached_property
    def of_landmarks(self) -> Array:
        """(n, 6): each half is stretched evenly between its two corners and the crease's ends."""
        along, away = self.shares.T
        west, east = (1 - along) / 2, (1 + along) / 2
        north, south, near = np.maximum(-away, 0), np.maximum(away, 0), 1 - np.abs(away)
        corners = [north * west, north * east, south * east, south * west]
        return np.column_stack([*corners, near * west, near * east])

    @cached_property
    def neighbours(self) -> tuple["Places", "Places"]:
        """The places a small step east, and a small step further from the crease."""
        outwards = np.where(self.shares < 0, -_STEP_SHARE, _STEP_SHARE) * (0, 1)
        return Places(self.shares + np.array([_STEP_SHARE, 0])), Places(self.shares + outwards)


@dataclass(frozen=True)
class Model:
    parameters: Array
    bends: Bends
    photo_size: tuple[int, int]  # width, height

    def moved(self, step: Array) -> "Model":
        return replace(self, parameters=self.parameters + step)

    @cached_property
    def bent(self) -> Bent:
        return self.bends.bent(self.parameters[Parameter.BENDS :])

    @property
    def landmarks_mm(self) -> Points:
        """(6, 2) in the fold frame: the corners clockwise from north-west, then the crease's two ends."""
        return self._landmarks[0]

    def to_mm(self, places: Places) -> Points:
        return places.of_landmarks @ self.landmarks_mm

    def mm_by_parameter(self, places: Places) -> Array:
        """(n, 2, parameters): how each place moves in the fold frame."""
        slopes = np.zeros((len(places.shares), 2, len(self.parameters)))
        slopes[..., PAPER] = np.tensordot(places.of_landmarks, self._landmarks[1], 1)
        return slopes

    def places(self, points_mm: Points) -> Places:
        """The places of (n, 2) points of the fold frame."""
        return Places(self._shares(points_mm))

    def to_px(self, places: Places) -> Points:
        """(n, 2): where each place is in the photo."""
        return self._projected(self.in_space_mm(places))

    def mm_to_px(self, points_mm: Points) -> Points:
        """Where (..., 2) points of the fold frame are in the photo."""
        rows = points_mm.reshape(-1, points_mm.shape[-2], 2)
        if not rows.size:
            return points_mm
        points = looked_up(self._table, self._shares(rows)).astype(points_mm.dtype)
        points[..., :2] += rows
        return self._projected(points).reshape(points_mm.shape)

    def px_by_parameter(self, places: Places) -> tuple[Points, Array]:
        """Where each place is in the photo, and (n, 2, parameters) how it moves there."""
        rotation, shift, focal_px, centre_px = self._camera
        lens = np.array([[focal_px, 0, centre_px[0]], [0, focal_px, centre_px[1]], [0, 0, 1]])
        turn, barrel = self.parameters[:3].copy(), np.array([self.parameters[Parameter.BARREL], 0, 0, 0])
        points_px, by_camera = cv2.projectPoints(self.in_space_mm(places), turn, shift, lens, barrel)
        by_turn, by_shift, by_focal, by_centre, by_barrel = np.split(by_camera[:, :11], [3, 6, 8, 10], axis=1)
        long_px, distance_mm = max(self.photo_size), np.exp(self.parameters[Parameter.LOG_DISTANCE])
        by_point = (by_shift @ rotation).reshape(-1, 2, 3)
        moves = places.of_controls @ self.bent.controls_by_bend.reshape(places.of_controls.shape[1], -1)
        by_paper = by_point[..., :2] @ np.tensordot(places.of_landmarks, self._landmarks[1], 1)
        by_bend = (by_point * self._bend_scale) @ moves.reshape(len(by_point), 3, -1)
        camera = np.column_stack(
            [
                by_turn,
                by_shift[:, :2] * distance_mm,
                by_shift @ shift,
                by_focal.sum(axis=1) * focal_px + by_shift[:, 2] * shift[2],
                by_centre * long_px - by_shift[:, :2] * distance_mm,
                by_barrel,
            ]
        )
        slopes = np.concatenate([camera.reshape(len(by_point), 2, -1), by_paper, by_bend], axis=-1)
        return points_px.reshape(-1, 2), slopes

    def mm_by_px(self, places: Places) -> Array:
        """(n, 2, 2): how far on the sheet a pixel right, and one down, lies from each place."""
        in_mm, in_px = (
            np.stack([where(near) - where(places) for near in places.neighbours], axis=-1)
            for where in (self.to_mm, self.to_px)
        )
        return in_mm @ np.linalg.inv(in_px + 1e-9 * np.eye(2))

    def ink_mm(self, places: Places, points_px: Points | None = None) -> tuple[Points, Array]:
        """Where the ink at these pixels lies on the sheet, and (n, 2, parameters) how that would change.

        Each pixel must be near its place. Without pixels, it is the ink at the places themselves.
        """
        at_px, px_by_parameter = self.px_by_parameter(places)
        mm_by_px, at_mm = self.mm_by_px(places), self.to_mm(places)
        if points_px is not None:
            at_mm = at_mm + (mm_by_px @ (points_px - at_px)[..., None])[..., 0]
        return at_mm, self.mm_by_parameter(places) - mm_by_px @ px_by_parameter

    def in_space_mm(self, places: Places) -> Array:
        """(n, 3): east, south, and away from the camera."""
        points = places.of_controls @ self.bent.controls_mm * self._bend_scale
        points[:, :2] += self.to_mm(places)
        return points

    @property
    def camera_mm(self) -> Array:
        """Where the camera is, in the same space."""
        rotation, shift, _, _ = self._camera
        return -rotation.T @ shift

    def _shares(self, points_mm: Points) -> Points:
        """Undoes `to_mm`. The halves are so nearly rectangles that two rounds are enough."""
        x, y = points_mm[..., 0], points_mm[..., 1]
        landmarks = self.landmarks_mm.astype(points_mm.dtype)
        (west_x, west_y), (east_x, east_y) = (
            [np.where(y < 0, landmarks[north, axis], landmarks[south, axis]) for axis in (0, 1)]
            for north, south in ((0, 3), (1, 2))
        )
        start, end = landmarks[4:, 0]
        along = (x - start) / (end - start)
        for _ in range(2):
            away = y / np.abs(west_y + along * (east_y - west_y))
            west, east = start + np.abs(away) * (west_x - start), end + np.abs(away) * (east_x - end)
            along = (x - west) / (east - west)
        return np.stack([2 * along - 1, away], axis=-1)

    def _projected(self, points_mm: Array) -> Points:
        rotation, shift, focal_px, centre_px = self._camera
        right, down, ahead = (
            points_mm @ row.astype(points_mm.dtype) + float(by)
            for row, by in zip(rotation, shift, strict=True)
        )
        u, v = right / np.maximum(ahead, 1), down / np.maximum(ahead, 1)
        zoom = focal_px * (1 + float(self.parameters[Parameter.BARREL]) * (u * u + v * v))
        return np.stack([u * zoom + float(centre_px[0]), v * zoom + float(centre_px[1])], axis=-1)

    @cached_property
    def _table(self) -> Array:
        return tabulated(self.bent.controls_mm * self._bend_scale)

    @cached_property
    def _bend_scale(self) -> Array:
        """Fits the bends, which are made for about this shape, to exactly this shape."""
        stretch = np.exp(self.parameters[Parameter.LOG_ASPECT] / 2)
        along, away = NOMINAL_SIDE_MM / 2 * np.array([1 / stretch, stretch]) / self.bends.half_sides_mm
        return np.array([along, away, away])

    @cached_property
    def _camera(self) -> tuple[Array, Array, float, Points]:
        values, long_px = self.parameters, max(self.photo_size)
        focal, centre = np.exp(values[Parameter.LOG_FOCAL]), values[Parameter.CENTRE_X : Parameter.BARREL]
        aside = values[Parameter.SHIFT_X : Parameter.LOG_DISTANCE] - centre
        shift = np.exp(values[Parameter.LOG_DISTANCE]) * np.array([*aside, focal])
        centre_px = centre * long_px + (np.array(self.photo_size) - 1) / 2
        return cv2.Rodrigues(values[:3].copy())[0], shift, float(focal * long_px), centre_px

    @cached_property
    def _landmarks(self) -> tuple[Points, Array]:
        paper = self.parameters[PAPER]
        tried = _landmarks_mm(paper + np.vstack([np.zeros(len(paper)), np.eye(len(paper)) * _NUDGE]))
        return tried[0], ((tried[1:] - tried[0]) / _NUDGE).transpose(1, 2, 0)


def crease_ends_mm(corners: Points) -> Points:
    """(..., 2, 2): where the west and east edges meet the crease."""
    north, south = corners[..., [0, 1], :], corners[..., [3, 2], :]
    return north + (south - north) * (north[..., 1:] / (north[..., 1:] - south[..., 1:]))


def _landmarks_mm(papers: Array) -> Points:
    """(n, 6, 2), for n sets of the paper's parameters."""
    stretch, offset, angle = np.exp(papers[:, :1] / 2), papers[:, 1:2], papers[:, 2:3]
    x = UNIT_CORNERS[:, 0] * NOMINAL_SIDE_MM / 2 / stretch
    y = UNIT_CORNERS[:, 1] * NOMINAL_SIDE_MM / 2 * stretch - offset
    corners = np.stack([x + angle * y, y - angle * x], axis=-1) + papers[:, 3:].reshape(-1, 4, 2)
    return np.concatenate([corners, crease_ends_mm(corners)], axis=1)
