"""Photographs a flat sheet: folded a little, lying on a table, seen from an angle."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from samples.generator import light
from samples.generator.bending import Shape, smoothed_shape
from samples.generator.paper import Colours, Paper, smooth_noise
from samples.generator.render import to_px
from samples.generator.strokes import Points, chance, pick, turned

# The sheet is drawn as flat tiles: so many across, and so many on each half.
_FEW_TILES, _MANY_TILES = (1, 5), (12, 50)
# How much darker paper is for each radian that it slopes away from the light.
_SHADING = 0.3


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
    shape: Shape = field(default_factory=Shape)

    def to_px(self, points_mm: ArrayLike) -> Points:
        in_space_mm = self.shape.in_space_mm(np.asarray(points_mm, float).reshape(-1, 2))
        seen = in_space_mm @ self.rotation.T + [0, 0, self.distance_mm]
        return np.asarray(seen[:, :2] / seen[:, 2:] * self.focal_px + self.centre_px)


@dataclass(frozen=True)
class Shot:
    pixels: NDArray[np.uint8]
    view: View
    px_per_mm: float


def random_view(
    rng: Generator, paper: Paper, device: Device, quarter_turns: int | None = None, shape: Shape | None = None
) -> View:
    """A view that holds the whole sheet, which is smoothed nearly flat unless a `shape` is given."""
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
    focal_px, shape = long_px * rng.uniform(0.7, 0.95), shape or smoothed_shape(rng)
    margin_px, distance_mm = rng.uniform(0.03, 0.1) * short_px, 200.0
    while True:
        view = View(size, rotation, distance_mm, focal_px, np.array(size) / 2, shape)
        corners = view.to_px(paper.corners)
        if (corners > margin_px).all() and (corners < np.array(size) - margin_px).all():
            return view
        distance_mm *= 1.02


def photograph(
    rng: Generator,
    sheet: Colours,
    paper: Paper,
    view: View,
    table: Callable[[Generator, tuple[int, int], float], Colours] | None = None,
) -> tuple[Colours, float]:
    """The sheet on its table, in even light, and the photo's pixels to a millimetre."""
    corners_px = view.to_px(paper.corners).astype(np.float32)
    px_per_mm = float(np.sqrt(cv2.contourArea(corners_px) / paper.size_mm.prod()))
    scene = (table or _table)(rng, view.size_px, px_per_mm)
    sheet_px_per_mm = sheet.shape[1] / paper.width_mm
    if sheet_px_per_mm > 1.3 * px_per_mm:
        sheet = np.asarray(cv2.GaussianBlur(sheet, (0, 0), 0.4 * sheet_px_per_mm / px_per_mm), np.float32)
    opaque = cv2.cvtColor(sheet, cv2.COLOR_BGR2BGRA)
    for tile, in_photo, shade in _tiles(paper, view):
        left, top = low = np.clip(in_photo.min(axis=0), 0, view.size_px).astype(int)
        right, bottom = np.clip(in_photo.max(axis=0) + 2, 0, view.size_px).astype(int)
        if left == right or top == bottom:
            continue
        on_sheet = to_px(paper, tile, sheet_px_per_mm)
        warp = cv2.getPerspectiveTransform(on_sheet.astype(np.float32), (in_photo - low).astype(np.float32))
        seen = cv2.warpPerspective(opaque, warp, (right - left, bottom - top))
        inside = cv2.fillConvexPoly(
            np.zeros(seen.shape[:2], np.uint8), np.rint(in_photo - low).astype(np.int32), 1
        )
        window = scene[top:bottom, left:right]
        np.copyto(window, seen[..., :3] * shade + window * (1 - seen[..., 3:]), where=inside[..., None] > 0)
    return scene, px_per_mm


def _tiles(paper: Paper, view: View) -> Iterator[tuple[Points, Points, np.float32]]:
    """Each tile's four corners on the sheet and in the photo, and the share of the light that it gets."""
    columns, rows = _MANY_TILES if view.shape.rolls or np.any(view.shape.springs) else _FEW_TILES
    axes = (
        np.linspace(-half, half, count + 1)
        for half, count in zip(paper.size_mm / 2 + 10, (columns, 2 * rows), strict=True)
    )
    grid_mm = np.stack(np.meshgrid(*axes), axis=-1)
    grid_px = view.to_px(grid_mm).reshape(grid_mm.shape)
    depths_mm = view.shape.in_space_mm(grid_mm.reshape(-1, 2))[:, 2].reshape(grid_mm.shape[:2])
    slopes = np.diff(depths_mm, axis=0) / np.diff(grid_mm[..., 1], axis=0)
    for row, column in np.ndindex(2 * rows, columns):
        corners = [row, row, row + 1, row + 1], [column, column + 1, column + 1, column]
        shade = 1 - _SHADING * (slopes[row, column : column + 2].mean() - slopes.min())
        yield grid_mm[corners], grid_px[corners], np.float32(shade)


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
