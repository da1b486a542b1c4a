"""Photographs a flat sheet: folded a little, lying on a table, seen from an angle."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from samples.generator import light
from samples.generator.paper import Colours, Paper, smooth_noise
from samples.generator.render import to_px
from samples.generator.strokes import Points, chance, pick, turned

# Each half is drawn as this many flat strips.
_STRIPS = 5


@dataclass(frozen=True)
class Device:
    size_px: tuple[int, int]  # long side, short side
    steepest_tilt: float
    blur_px: float
    noise: float


PHONE = Device((2000, 1500), 0.45, 0.7, 0.008)
TWELVE_MEGAPIXELS = Device((4000, 3000), 0.45, 1.1, 0.012)
WEBCAM = Device((1600, 900), 0.45, 0.8, 0.012)
SCANNER = Device((1750, 1240), 0.0, 0.6, 0.003)


@dataclass(frozen=True)
class View:
    """Where the camera is, and how the sheet is bent."""

    size_px: tuple[int, int]  # width, height
    rotation: NDArray[np.float64]
    distance_mm: float
    focal_px: float
    centre_px: Points
    fold: float = 0.0
    curls: tuple[float, float] = (0.0, 0.0)  # radians a millimetre: north, south

    def to_px(self, points_mm: ArrayLike) -> Points:
        x, y = np.asarray(points_mm, float).reshape(-1, 2).T
        curl = np.where(y < 0, *self.curls) + 1e-9
        slope = self.fold / 2 + curl * np.abs(y)
        across, up = (
            (np.sin(slope) - np.sin(self.fold / 2)) / curl,
            (np.cos(self.fold / 2) - np.cos(slope)) / curl,
        )
        seen = np.column_stack([x, np.sign(y) * across, -up]) @ self.rotation.T + [0, 0, self.distance_mm]
        return np.asarray(seen[:, :2] / seen[:, 2:] * self.focal_px + self.centre_px)


@dataclass(frozen=True)
class Shot:
    pixels: NDArray[np.uint8]
    view: View
    px_per_mm: float


def random_view(rng: Generator, paper: Paper, device: Device, quarter_turns: int | None = None) -> View:
    quarters = int(rng.integers(4)) if quarter_turns is None else quarter_turns
    width_mm, height_mm = paper.size_mm[:: -1 if quarters % 2 else 1]
    long_px, short_px = device.size_px
    size = (long_px, short_px) if device is WEBCAM or width_mm > height_mm else (short_px, long_px)
    if device is SCANNER:
        zoom = long_px / paper.size_mm.max()
        size = (int(width_mm * zoom) - 20, int(height_mm * zoom) - 20)
        spin = _rotation(0, 0, quarters * np.pi / 2 + rng.normal(0, 0.005))
        return View(size, spin, 1e5, 1e5 * zoom, np.array(size) / 2)
    lean = turned([rng.uniform(0, device.steepest_tilt), 0], rng.uniform(0, 2 * np.pi))
    rotation = _rotation(lean[0], lean[1], 0) @ _rotation(0, 0, quarters * np.pi / 2 + rng.normal(0, 0.09))
    focal_px, fold = long_px * rng.uniform(0.7, 0.95), rng.uniform(-0.08, 0.3)
    north_curl, south_curl = rng.normal(0, 0.0005, 2)
    margin_px, distance_mm = rng.uniform(0.03, 0.1) * short_px, 200.0
    while True:
        view = View(size, rotation, distance_mm, focal_px, np.array(size) / 2, fold, (north_curl, south_curl))
        corners = view.to_px(paper.corners)
        if (corners > margin_px).all() and (corners < np.array(size) - margin_px).all():
            return view
        distance_mm *= 1.02


def photograph(rng: Generator, sheet: Colours, paper: Paper, view: View) -> tuple[Colours, float]:
    """The sheet on its table, in even light, and the photo's pixels to a millimetre."""
    corners_px = view.to_px(paper.corners).astype(np.float32)
    px_per_mm = float(np.sqrt(cv2.contourArea(corners_px) / paper.size_mm.prod()))
    scene = _table(rng, view.size_px, px_per_mm)
    sheet_px_per_mm = sheet.shape[1] / paper.width_mm
    if sheet_px_per_mm > 1.3 * px_per_mm:
        sheet = np.asarray(cv2.GaussianBlur(sheet, (0, 0), 0.4 * sheet_px_per_mm / px_per_mm), np.float32)
    opaque = cv2.cvtColor(sheet, cv2.COLOR_BGR2BGRA)
    half_width_mm, half_height_mm = paper.size_mm / 2 + 10
    for near_mm, far_mm in pairwise(np.linspace(-half_height_mm, half_height_mm, 2 * _STRIPS + 1)):
        strip = np.array(
            [
                [-half_width_mm, near_mm],
                [half_width_mm, near_mm],
                [half_width_mm, far_mm],
                [-half_width_mm, far_mm],
            ]
        )
        in_photo = view.to_px(strip)
        left, top = low = np.clip(in_photo.min(axis=0), 0, view.size_px).astype(int)
        right, bottom = np.clip(in_photo.max(axis=0) + 2, 0, view.size_px).astype(int)
        if left == right or top == bottom:
            continue
        on_sheet = to_px(paper, strip, sheet_px_per_mm)
        warp = cv2.getPerspectiveTransform(on_sheet.astype(np.float32), (in_photo - low).astype(np.float32))
        seen = cv2.warpPerspective(opaque, warp, (right - left, bottom - top))
        inside = cv2.fillConvexPoly(
            np.zeros(seen.shape[:2], np.uint8), np.rint(in_photo - low).astype(np.int32), 1
        )
        # The half that faces away from the light is a little darker.
        shade = np.float32(1 - 0.3 * abs(view.fold) * (far_mm + near_mm < 0))
        window = scene[top:bottom, left:right]
        np.copyto(window, seen[..., :3] * shade + window * (1 - seen[..., 3:]), where=inside[..., None] > 0)
    return scene, px_per_mm


def shoot(rng: Generator, sheet: Colours, paper: Paper, device: Device, view: View | None = None) -> Shot:
    view = view or random_view(rng, paper, device)
    scene, px_per_mm = photograph(rng, sheet, paper, view)
    if device is not SCANNER:
        if chance(rng, 0.2):
            edge = np.array(
                [pick(rng, [-1, 1]) * (paper.width_mm / 2 - 2), rng.uniform(-0.4, 0.4) * paper.height_mm]
            )
            tip, beyond = view.to_px([edge, edge * (2, 1)])
            light.add_finger(rng, scene, tip, np.arctan2(*(beyond - tip)[::-1]), px_per_mm)
        scene = light.lit(rng, scene, px_per_mm)
    return Shot(light.captured(rng, scene, device.blur_px, device.noise), view, px_per_mm)


def _rotation(about_x: float, about_y: float, about_z: float) -> NDArray[np.float64]:
    return np.asarray(cv2.Rodrigues(np.array([about_x, about_y, about_z], float))[0], float)


def _table(rng: Generator, size_px: tuple[int, int], px_per_mm: float) -> Colours:
    width, height = size_px
    wood, cloth, white = (
        np.array([0.35, 0.58, 0.85]) * rng.uniform(0.35, 1),
        rng.uniform(0.15, 0.55) * rng.uniform(0.6, 1.3, 3),
        np.full(3, 0.85),
    )
    colour, roughness, stretch = pick(rng, [(wood, 0.08, 25), (cloth, 0.1, 1), (white, 0.01, 1)], [5, 3, 1])
    grain = cv2.resize(smooth_noise(rng, (height, width // stretch), 1.2 * px_per_mm), size_px)
    return np.asarray(cv2.merge([(1 + roughness * grain) * np.float32(each) for each in colour]), np.float32)
