"""Small, rough photos of sheets on tables, for the outline network.

The generator's camera takes a third of a second for a photo. These take a hundredth, since they are put
together from a stock of ready tables, papers and drawings.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator import tables
from samples.generator.handwriting import Handwriting
from samples.generator.paper import Colours, Paper, blank, smooth_noise
from samples.generator.render import inked
from samples.generator.scenes import Style, random_scene
from samples.generator.strokes import Points, chance, heading, pick, turned
from vision.arrays import Image
from vision.page.outline.mask_input import CELL_PX, VIEW_SIZE_PX

_SHAPE = VIEW_SIZE_PX[::-1]
_CELLS = (_SHAPE[0] // CELL_PX, _SHAPE[1] // CELL_PX)
_PAPER, _PX_PER_MM = Paper(210, 297), 1.5
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], float)
_WORDS = ["The", "quick", "brown", "fox", "Name:", "12.50", "jumps", "over", "a", "lazy", "dog."]


@dataclass(frozen=True)
class Stock:
    tables: list[Colours]
    papers: list[Image]
    drawings: list[Image]  # ink on white
    prints: list[Colours]
    noise: Image


def make_stock(rng: Generator) -> Stock:
    """Draws the parts that scenes are made of."""
    kinds = list(tables.TABLES.values())
    papers: list[Image] = [blank(rng, _PAPER, 2 * _PX_PER_MM) for _ in range(60)]
    papers = [cv2.resize(each, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for each in papers]
    white, handwriting, drawings = np.ones_like(papers[0]), Handwriting(), []
    for _ in range(90):
        style = Style(int(rng.integers(12)), freehand=chance(rng, 0.3), crease_drawn=chance(rng, 0.6))
        large = np.ones((2 * white.shape[0], 2 * white.shape[1], 3), np.float32)
        large = inked(rng, random_scene(rng, style, handwriting, _PAPER), large, 2 * _PX_PER_MM)
        bold = cv2.erode(large, np.ones((pick(rng, [1, 1, 2, 4]),) * 2))
        drawings.append(cv2.resize(bold, white.shape[1::-1], interpolation=cv2.INTER_AREA))
    return Stock(
        [pick(rng, kinds, [1.5, 2, 2, 2, 4])(rng, _SHAPE, rng.uniform(0.8, 1.6)) for _ in range(260)],
        papers,
        drawings,
        [_printed(rng, white) for _ in range(30)],
        cv2.merge([rng.standard_normal(_SHAPE, np.float32)] * 3),
    )


def random_photo(rng: Generator, stock: Stock) -> tuple[Image, Image]:
    """A BGR photo, and a mask of each top sheet on it, numbered from 1."""
    scene: Image = _flipped(rng, pick(rng, stock.tables)) * np.float32(rng.uniform(0.88, 1.06))
    if chance(rng, 0.3):
        _surround(
            rng,
            scene,
            np.asarray(cv2.blur(scene, (25, 25)), np.float32)
            if chance(rng, 0.5)
            else pick(rng, stock.tables),
        )
    labels = np.zeros(_SHAPE, np.uint8)
    for _ in range(pick(rng, [0, 2, 6], [3, 1, 1])):
        _add_thing(rng, scene, largest_px=300)
    for number, corners in enumerate(_places(rng), 1):
        for _ in range(pick(rng, [0, 1, 2, 3], [7, 1, 1, 1])):
            untidiness, middle = pick(rng, [0.25, 0.6, 1.0]), corners.mean(axis=0)
            under = turned(corners - middle, rng.normal(0, 0.25 * untidiness)) * rng.uniform(0.97, 1.15)
            face = pick(rng, stock.prints if chance(rng, 0.25) else stock.papers)
            _lay(rng, scene, face, under + middle + rng.normal(0, 30 * untidiness, 2), bend=0.2)
        labels[_lay(rng, scene, _face(rng, stock), corners, bend=pick(rng, [0.3, 1, 2], [3, 3, 1]))] = number
        if chance(rng, 0.12):
            inwards = corners[1] - corners[0]
            tables.add_wire(rng, scene, corners[[0, 3]], inwards / np.linalg.norm(inwards), 1.2)
    for _ in range(pick(rng, [0, 1, 3], [4, 1, 1])):
        _add_thing(rng, scene, largest_px=30)
    scene = cv2.GaussianBlur(scene * _light(rng), (3, 3), rng.uniform(0.3, 0.8))
    scene = cv2.scaleAdd(_flipped(rng, stock.noise), rng.uniform(0, 0.006), scene)
    saved = cv2.imencode(".jpg", cv2.convertScaleAbs(scene, alpha=255), [cv2.IMWRITE_JPEG_QUALITY, 93])[1]
    return np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR)), labels


def _places(rng: Generator) -> list[Points]:
    """The corners of each top sheet: mostly one, at times two side by side, a scan's, or none."""
    size = np.array(VIEW_SIZE_PX)
    kind = pick(rng, ["one", "two", "scan", "none"], [84, 8, 4, 4])
    if kind == "none":
        return []
    if kind == "scan":
        return [
            np.roll(_SQUARE, 1, axis=0) * size * rng.uniform(0.5, 0.56) + size / 2 + rng.normal(0, 3, (4, 2))
        ]
    half = np.array([1, rng.uniform(1.2, 1.55)])
    if kind == "two":
        width_px, gap_px, slant = rng.uniform(85, 120), rng.uniform(0, 18), rng.normal(0, 3e-4, 2)
        pair = [
            turned(_SQUARE * half * width_px, rng.normal(0, 0.04))
            + np.array([way * (width_px + gap_px), rng.normal(0, 9)])
            for way in (-1, 1)
        ]
        return [each / (1 + each @ slant)[:, None] + size / 2 for each in pair]
    spin = pick(rng, [np.pi / 2, -np.pi / 2, 0, rng.uniform(0, 2 * np.pi)], [3, 3, 1.5, 3]) + rng.normal(
        0, 0.12
    )
    corners = turned(_SQUARE * half, spin) * (rng.uniform(0.78, 1.12), 1)
    corners /= (1 + corners @ rng.normal(0, 0.055, 2).clip(-0.14, 0.14))[:, None]
    corners -= (corners.min(axis=0) + corners.max(axis=0)) / 2
    fill = pick(rng, [rng.uniform(0.75, 0.97), rng.uniform(0.4, 0.75), rng.uniform(0.97, 1.2)], [6, 2, 1.5])
    corners *= fill * (size / np.ptp(corners, axis=0)).min()
    return [corners + size / 2 + rng.normal(0, 0.2, 2) * np.maximum(size - np.ptp(corners, axis=0), 60)]


def _face(rng: Generator, stock: Stock) -> Colours:
    """A sheet with a battle or with print on it, shaded by its folds."""
    face = _flipped(rng, pick(rng, stock.papers))
    if chance(rng, 0.95):
        face = face * _flipped(rng, pick(rng, stock.drawings if chance(rng, 0.85) else stock.prints))
    rows, columns = (np.linspace(-1, 1, count, dtype=np.float32) for count in face.shape[:2])
    near_fold = np.exp(-np.abs(rows) / rng.uniform(0.1, 3))
    down = np.exp(np.sign(rows) * near_fold * rng.normal(0, pick(rng, [0, 0.02, 0.06, 0.25])))
    if chance(rng, 0.15):
        down *= 1 + np.sign(np.abs(rows) - 0.5) * rng.normal(0, 0.03)
    across = 1 + np.sign(columns) * rng.normal(0, 0.04) * chance(rng, 0.25)
    shade = np.outer(down / down.max() ** 0.6, across).astype(np.float32)
    colour = rng.uniform(0.6, 1, 3) if chance(rng, 0.08) else 1 + rng.normal(0, 0.012, 3)
    return np.asarray(face * cv2.merge([shade * np.float32(each) for each in colour]), np.float32)


def _lay(rng: Generator, scene: Colours, face: Colours, corners_px: Points, bend: float) -> Image:
    """Lays a bent sheet and its shadow on the scene, and returns where it lies."""
    grid = (np.indices(_CELLS, np.float32)[::-1].transpose(1, 2, 0) + 0.5) * CELL_PX - 0.5
    to_square = cv2.getPerspectiveTransform(corners_px.astype(np.float32), _SQUARE.astype(np.float32))
    across, down = cv2.split(cv2.perspectiveTransform(grid, to_square).clip(-2, 2))
    springy = rng.uniform(0.15, 2)
    rise = np.exp(-np.abs(down) / springy) - np.exp(-1 / springy)
    lean_across, lean_down, nearer = rng.normal(0, bend * np.array([0.06, 0.04, 0.04]))
    across = across + rise * (lean_across + nearer * across) + 0.012 * bend * smooth_noise(rng, _CELLS, 60)
    down = down + rise * lean_down + 0.012 * bend * smooth_noise(rng, _CELLS, 50)
    map_x, map_y = [
        cv2.resize(((each + 1) / 2 * count - 0.5).astype(np.float32), VIEW_SIZE_PX)
        for each, count in zip((across, down), face.shape[1::-1], strict=True)
    ]
    seen = cv2.remap(face, map_x, map_y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.remap(np.ones(face.shape[:2], np.float32), map_x, map_y, cv2.INTER_LINEAR)
    lift_px = pick(rng, [1.0, 2.0, 6.0], [3, 3, 1])
    shift = np.column_stack([np.eye(2), heading(rng.uniform(0, 2 * np.pi)) * rng.uniform(0, lift_px)])
    shadow = cv2.blur(
        cv2.warpAffine(cover, shift, VIEW_SIZE_PX), (int(rng.uniform(1, 2) * lift_px) * 2 + 1,) * 2
    )
    scene *= cv2.merge([1 - np.float32(rng.uniform(0.08, 0.45)) * shadow] * 3)
    scene[:] = cv2.blendLinear(seen, scene, cover, 1 - cover)
    return np.asarray(cover > 0.5)


def _surround(rng: Generator, scene: Colours, floor: Colours) -> None:
    """Makes the table a desk or a mat, with a floor round it that may be out of focus."""
    size = np.array(VIEW_SIZE_PX)
    desk = turned(_SQUARE * (size / 2 - rng.uniform(8, 45, 2)), rng.normal(0, pick(rng, [0, 0.1]))) + size / 2
    beyond = cv2.fillConvexPoly(np.ones(_SHAPE, np.uint8), desk.astype(np.int32), 0)
    cv2.copyTo(floor, beyond, scene)


def _add_thing(rng: Generator, scene: Colours, largest_px: float) -> None:
    """A mat, book, pencil or mug, in one plain colour."""
    at, colour = rng.uniform(0, 1, 2) * VIEW_SIZE_PX, rng.uniform(0.05, 0.9) * rng.uniform(0.5, 1.1, 3)
    half_px = pick(rng, [rng.uniform(0.2, 1, 2) * largest_px, np.array([5, rng.uniform(60, 120)])])
    if chance(rng, 0.25):
        cv2.circle(scene, at.astype(int).tolist(), int(min(half_px[0], 60)), colour.tolist(), cv2.FILLED)
    else:
        box = turned(_SQUARE * half_px, rng.uniform(0, np.pi)) + at
        cv2.fillConvexPoly(scene, box.astype(np.int32), colour.tolist())


def _light(rng: Generator) -> Colours:
    """Uneven, tinted light, with up to two shadows."""
    light = cv2.merge(
        [np.exp(smooth_noise(rng, _CELLS, rng.uniform(40, 150)) * np.float32(rng.uniform(0, 0.14)))] * 3
    )
    light *= (rng.uniform(0.45, 1.0) * (1 + rng.normal(0, 0.07, 3))).astype(np.float32)
    if chance(rng, 0.2):
        tables.add_coloured_light(rng, light)
    light = np.asarray(cv2.resize(light, VIEW_SIZE_PX), np.float32)
    for _ in range(pick(rng, [0, 1, 2], [4, 3, 2])):
        half_px = pick(
            rng, [rng.uniform(30, 90, 2), np.array([400, rng.uniform(15, 50)]), np.array([600, 200])]
        )
        box = turned(_SQUARE * half_px, rng.uniform(0, np.pi)) + rng.uniform(0, 1, 2) * VIEW_SIZE_PX
        left = rng.uniform(0.28, 0.85) * (1 + rng.normal(0, 0.06) * np.array([1, 0, -1]))
        shade = cv2.fillConvexPoly(np.ones_like(light), box.astype(np.int32), left.tolist())
        light *= cv2.blur(shade, (pick(rng, [3, 7, 15, 41]),) * 2)
    return light


def _printed(rng: Generator, white: Colours) -> Colours:
    """A page of text, at times with a frame or a dark band."""
    page, size = np.full(white.shape[:2], 255, np.uint8), rng.uniform(0.2, 0.4)
    height, width = white.shape[:2]
    margin = int(rng.integers(10, 45))
    for row in range(margin + 8, int(height * rng.uniform(0.5, 1.1)), int(size * 35)):
        if chance(rng, 0.75):
            words = " ".join(rng.choice(_WORDS, rng.integers(3, 30)))
            cv2.putText(page, words, (margin, row), cv2.FONT_HERSHEY_SIMPLEX, size, 50)
    page[:, -margin:] = page[-margin:] = 255
    for _ in range(rng.integers(3)):
        top, bottom = np.sort(rng.integers(margin, height - margin, 2)).tolist()
        is_band = bottom - top < 50
        cv2.rectangle(
            page, (margin, top), (width - margin, bottom), int(rng.integers(40, 200)), -1 if is_band else 1
        )
    return np.asarray(cv2.merge([page] * 3) / np.float32(255), np.float32)


def _flipped(rng: Generator, image: Colours) -> Colours:
    return np.asarray(cv2.flip(image, int(rng.integers(-1, 2))), np.float32) if chance(rng, 0.75) else image
