"""A sheet of paper: its size, where it is folded, and how it looks before anyone draws on it."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from samples.generator.strokes import Points, chance, pick, turned

Colours = NDArray[np.float32]  # (height, width, 3): blue, green and red, from 0 to 1


@dataclass(frozen=True)
class Paper:
    """The crease runs across the width, a little off the middle and a little askew."""

    width_mm: float
    height_mm: float
    crease_offset_mm: float = 0.0
    crease_angle: float = 0.0

    @property
    def size_mm(self) -> Points:
        return np.array([self.width_mm, self.height_mm])

    def from_corner_mm(self, points: ArrayLike) -> Points:
        """Points of the fold frame, measured from the paper's top left corner."""
        return turned(points, self.crease_angle) + self.size_mm / 2 + [0, self.crease_offset_mm]

    def in_fold_frame(self, from_corner_mm: ArrayLike) -> Points:
        centred = np.asarray(from_corner_mm) - self.size_mm / 2 - [0, self.crease_offset_mm]
        return turned(centred, -self.crease_angle)

    @property
    def corners(self) -> Points:
        return self.in_fold_frame(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * self.size_mm)

    def holds(self, point: Points, margin_mm: float) -> bool:
        on_paper = self.from_corner_mm(point)
        return bool((on_paper > margin_mm).all() and (on_paper < self.size_mm - margin_mm).all())

    def room_mm(self, start: Points, direction: Points) -> float:
        """How far a line can run before it meets the edge or the crease."""
        origin, way = self.from_corner_mm(start), turned(direction, self.crease_angle) + 1e-12
        stops = np.concatenate(
            [-origin / way, (self.size_mm - origin) / way, [-start[1] / (direction[1] + 1e-12)]]
        )
        return float(stops[stops > 0].min())


def random_paper(rng: Generator) -> Paper:
    short, long = pick(rng, [(210.0, 297.0), (215.9, 279.4), (203.2, 266.7)])
    width, height = (long, short) if chance(rng, 0.15) else (short, long)
    return Paper(width, height, rng.normal(0, 1.5), rng.normal(0, 0.007))


class RealPaper:
    """Crops of real photos: empty paper to draw on, and writing to show through from the back."""

    def __init__(self, folder: Path) -> None:
        self.empty: list[tuple[Colours, float]] = []
        self.written: list[tuple[Colours, float]] = []
        for crop in json.loads((folder / "index.json").read_text(encoding="utf-8"))["crops"]:
            image = np.asarray(cv2.imread(str(folder / crop["file"])), np.float32)
            evened = image / (cv2.GaussianBlur(image, (0, 0), 12) + 1)
            evened /= np.percentile(evened, 75)
            (self.empty if crop["holds"] == "empty" else self.written).append((evened, crop["px_per_mm"]))


def smooth_noise(rng: Generator, shape: tuple[int, ...], feature_px: float) -> NDArray[np.float32]:
    """Noise of about unit spread whose features are about `feature_px` across."""
    coarse = rng.standard_normal((int(shape[0] / feature_px) + 2, int(shape[1] / feature_px) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


def blank(
    rng: Generator, paper: Paper, px_per_mm: float, real: RealPaper | None = None, *, plain: bool = False
) -> Colours:
    """A sheet before anyone draws on it. Unless `plain`, it may be ruled, squared or cut from `real`."""
    width, height = (int(side) for side in np.round(paper.size_mm * px_per_mm))
    if real and not plain and chance(rng, 0.35):
        sheet = _tiled(rng, pick(rng, real.empty), px_per_mm, (width, height))
        sheet = 1 + (sheet - 1) * np.float32(rng.uniform(0.5, 1.15))
    else:
        fibres = 1 + smooth_noise(rng, (height, width), 2 * px_per_mm) * np.float32(rng.uniform(0, 0.008))
        sheet = np.asarray(cv2.merge([fibres] * 3), np.float32)
        if not plain:
            _rule(rng, sheet, px_per_mm)
    if real and chance(rng, 0.15):
        back = cv2.GaussianBlur(_tiled(rng, pick(rng, real.written), px_per_mm, (width, height)), (0, 0), 1.2)
        sheet *= 1 + (np.asarray(back, np.float32) - 1) * np.float32(rng.uniform(0.04, 0.15))
    if chance(rng, 0.3):
        _punch(rng, sheet, px_per_mm)
    return sheet


def _tiled(rng: Generator, crop: tuple[Colours, float], px_per_mm: float, size: tuple[int, int]) -> Colours:
    image, crop_px_per_mm = crop
    zoom = px_per_mm / crop_px_per_mm * rng.uniform(0.9, 1.3)
    tile = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    shift = cv2.getRotationMatrix2D(rng.uniform(0, 200, 2).tolist(), 90 * rng.integers(4) + rng.normal(), 1)
    return np.asarray(cv2.warpAffine(tile, shift, size, borderMode=cv2.BORDER_REFLECT), np.float32)


def _rule(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    style = pick(rng, ["plain", "ruled", "squared"], [4, 4, 2])
    if style == "plain":
        return
    colour = np.array(pick(rng, [(0.3, 0.7, 1.0), (0.55, 0.8, 1.0), (1.0, 1.0, 1.0)]), np.float32)
    colour *= rng.uniform(0.12, 0.5)
    gap_mm = rng.uniform(6.3, 9) if style == "ruled" else pick(rng, [4.0, 5.0, 5.0, 6.35, 10.0])
    width_mm = rng.uniform(0.15, 0.35)
    views = [sheet, sheet.transpose(1, 0, 2)]
    if sheet.shape[0] < sheet.shape[1]:
        views.reverse()

    def darken(view: Colours, positions_mm: Points, absorbs: Colours) -> None:
        off_px = np.abs(np.arange(len(view))[:, None] - positions_mm * px_per_mm).min(axis=1)
        cover = np.clip(max(1, width_mm * px_per_mm / 2 + 0.5) - off_px, 0, 1) * min(1, width_mm * px_per_mm)
        rows = np.flatnonzero(cover)
        view[rows] *= (1 - cover[rows, None, None] * absorbs).astype(np.float32)

    darken(views[0], np.arange(rng.uniform(0, 35 if style == "ruled" else 5), 450, gap_mm), colour)
    if style == "squared":
        darken(views[1], np.arange(rng.uniform(0, 5), 450, gap_mm), colour)
    if chance(rng, 0.7 if style == "ruled" else 0.2):
        margin = np.array(pick(rng, [(0.8, 1.0, 0.15), (1.0, 1.0, 1.0)], [4, 1]), np.float32)
        darken(views[1], np.array([rng.uniform(20, 35)]), margin * np.float32(rng.uniform(0.2, 0.6)))


def _punch(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    inset_px, radius_px = rng.uniform(9, 14) * px_per_mm, round(rng.uniform(2.7, 4) * px_per_mm)
    seen_through = (rng.uniform(0.05, 0.9) * rng.uniform(0.6, 1.0, 3)).tolist()
    for share in pick(rng, [(0.11, 0.5, 0.89), (0.36, 0.64), (0.1, 0.37, 0.63, 0.9)]):
        centre = (round(inset_px), round(share * max(sheet.shape[:2])))
        centre = centre if sheet.shape[0] > sheet.shape[1] else (centre[1], centre[0])
        cv2.circle(
            sheet, (centre[0] + 1, centre[1] + 1), radius_px, [0.6 * each for each in seen_through], -1
        )
        cv2.circle(sheet, centre, radius_px, seen_through, -1)
