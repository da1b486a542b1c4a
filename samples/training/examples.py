"""Training examples: a generated sheet as the reader sees it, and what it should find there."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator import light
from samples.generator.drawing import Circle, Drawing, Glyph, Role
from samples.generator.handwriting import Handwriting
from samples.generator.paper import RealPaper, blank
from samples.generator.render import SUBPIXEL_BITS, fixed_point, inked, to_px
from samples.generator.scenes import random_scene, random_style
from samples.generator.strokes import Points, chance, pick
from vision.arrays import Image
from vision.read import layers
from vision.read.ink import PX_PER_MM, ink_map
from vision.read.layers import CHANCE_LAYERS, STRIDE, Layer

_MASKS = {
    Role.RING: Layer.RING,
    Role.BODY: Layer.BODY,
    Role.ARM: Layer.ARM,
    Role.LEG: Layer.LEG,
    Role.DASH: Layer.DASH,
    Role.FORT: Layer.FORT_LINE,
}


@dataclass(frozen=True)
class Example:
    drawing: Drawing
    px_per_mm: float
    ink: Image  # (height, width, 3) uint8


@dataclass(frozen=True)
class Targets:
    chances: Image  # (rows, columns, CHANCE_LAYERS) uint8
    measures: Image  # (rows, columns, 3) float16: owner x and y, log radius; NaN where there is none


def random_example(
    rng: Generator, handwriting: Handwriting, real: RealPaper | None, extra_turns: int = 0
) -> Example:
    style = random_style(rng)
    drawing = random_scene(rng, replace(style, turns=style.turns + extra_turns), handwriting)
    # The reader has to guess the paper's size, so it may see everything a little large or small.
    px_per_mm = PX_PER_MM * float(np.exp(rng.normal(0, pick(rng, [0.04, 0.14], [4, 1]))))
    px_per_mm = float(np.clip(px_per_mm, 2.2, 4.3))
    sheet = inked(rng, drawing, blank(rng, drawing.paper, px_per_mm, real), px_per_mm)
    height, width = sheet.shape[:2]
    if chance(rng, 0.25):
        tip = np.array([rng.uniform(-3, 20) * px_per_mm, rng.uniform(0, height)])
        light.add_finger(rng, sheet, tip, np.pi + rng.normal(0, 0.5), px_per_mm)
    if chance(rng, 0.3):
        # A sliver of table, where the outline was a little off.
        sliver = np.array(
            [[0, 0], [width, 0], [width, rng.uniform(-4, 6)], [0, rng.uniform(-4, 6)]], np.int32
        )
        cv2.fillPoly(sheet, [sliver], rng.uniform(0.1, 0.7, 3).tolist())
    blur_px = pick(rng, [rng.uniform(0.3, 0.6), rng.uniform(0.6, 1.3)], [3, 2])
    photo = light.captured(rng, light.lit(rng, sheet, px_per_mm), blur_px, rng.uniform(0.001, 0.016))
    if chance(rng, 0.12):
        grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY)
        photo = np.dstack([_photocopied(rng, grey) if chance(rng, 0.5) else grey] * 3)
    crease_row = int(to_px(drawing.paper, np.zeros(2), px_per_mm)[1])
    return Example(drawing, px_per_mm, ink_map(photo, crease_row))


def _photocopied(rng: Generator, grey: Image) -> Image:
    """In black and white, at a scanner's finer grain. Ruling comes out as dark as ink, or in pieces."""
    fine = cv2.resize(cv2.GaussianBlur(grey, (3, 3), 0.5), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    paper = cv2.blur(fine, (41, 41)).astype(np.float32)
    darkness = 1 - fine / (paper + 1)
    # The threshold is under the faintest strokes, as nobody would send a copy that had lost them.
    white = darkness < np.clip(np.percentile(darkness[::3, ::3], 99) * rng.uniform(0.12, 0.35), 0.03, 0.14)
    return cv2.resize(white.astype(np.uint8) * 255, grey.shape[::-1], interpolation=cv2.INTER_AREA)


def targets(example: Example) -> Targets:
    drawing, cells_per_mm = example.drawing, example.px_per_mm / STRIDE
    rows, columns = example.ink.shape[0] // STRIDE, example.ink.shape[1] // STRIDE
    masks = np.zeros((Layer.HEAD, rows * STRIDE, columns * STRIDE), np.uint8)
    owners = np.zeros((rows, columns), np.uint8)
    circles = sorted((each for each in drawing.circles if not each.erased), key=lambda each: each.standing)
    for ink in drawing.inks:
        if ink.role in _MASKS and not ink.erased:
            paths = fixed_point([to_px(drawing.paper, stroke, example.px_per_mm) for stroke in ink.strokes])
            cv2.polylines(masks[_MASKS[ink.role]], paths, False, 255, 2, cv2.LINE_AA, SUBPIXEL_BITS)
    for fort in drawing.forts:
        outline = fixed_point([to_px(drawing.paper, fort, example.px_per_mm)])
        cv2.fillPoly(masks[Layer.FORT_FILL], outline, 255, shift=SUBPIXEL_BITS)
    chances = np.zeros((CHANCE_LAYERS, rows, columns), np.uint8)
    for layer, mask in enumerate(masks):
        chances[layer] = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)

    def cell(point: Points) -> Points:
        return to_px(drawing.paper, point, cells_per_mm)

    log_radii = np.full((rows, columns), np.nan, np.float32)
    for number, circle in enumerate(circles, 1):
        limbs = [
            stroke for role in (Role.BODY, Role.ARM, Role.LEG) for stroke in drawing.strokes_of(circle, role)
        ]
        cv2.polylines(
            owners, fixed_point([cell(limb) for limb in limbs]), False, number, 2, shift=SUBPIXEL_BITS
        )
        _peak(chances[_centre_layer(circle)], cell(circle.at), 1.4 + 0.12 * circle.radius_mm)
        seen_mm = circle.radius_mm * example.px_per_mm / PX_PER_MM
        cv2.circle(log_radii, _whole(cell(circle.at)), 3, np.log(seen_mm / layers.RADIUS_UNIT_MM), -1)
    for number, circle in enumerate(circles, 1):
        for layer, glyph in ((Layer.LIFE, circle.life), (Layer.LETTER, circle.letter)):
            if glyph:
                _peak(chances[layer], cell(glyph.at), 2.0)
                cv2.circle(owners, _whole(cell(glyph.at)), 3, number, -1)
    for at in drawing.crosses:
        _peak(chances[Layer.CROSS], cell(at), 1.4)
    heads = np.array([[np.nan, np.nan], *(cell(circle.at) for circle in circles)], np.float32)
    grid = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).astype(np.float32)
    to_owner = (heads[owners] - grid) / np.float32(layers.CELLS_PER_MM * layers.OWNER_UNIT_MM)
    return Targets(cv2.merge(list(chances)), np.dstack([to_owner, log_radii]).astype(np.float16))


def glyph_examples(rng: Generator, example: Example, copies: int) -> list[tuple[Image, int]]:
    """Crops of the sheet's letters and digits in random poses, each with its class."""
    grey, crops = cv2.cvtColor(example.ink, cv2.COLOR_BGR2GRAY), []
    for circle in example.drawing.circles:
        for glyph, side_mm in _glyphs_of(rng, circle) * copies:
            quarters, mirrored = int(rng.integers(4)), chance(rng, 0.12)
            centre = to_px(example.drawing.paper, glyph.at + rng.normal(0, 0.45, 2), example.px_per_mm)
            turn = glyph.turn + np.clip(rng.normal(0, 0.25), -0.8, 0.8)
            crop = layers.square_crop(grey, centre, side_mm * rng.uniform(0.88, 1.12), layers.GLYPH_PX, turn)
            crop = np.rot90(crop[:, ::-1] if mirrored else crop, quarters)
            crops.append(
                (crop, layers.GLYPHS.index(glyph.character) * layers.POSES + quarters + 4 * mirrored)
            )
    return crops


def _glyphs_of(rng: Generator, circle: Circle) -> list[tuple[Glyph, float]]:
    if circle.erased or circle.is_mine:
        return []
    found = [(circle.life, layers.DIGIT_CROP_MM)] if circle.life else []
    found += [
        (Glyph("?", old.at, old.size_mm, old.turn), layers.DIGIT_CROP_MM) for old in circle.struck_lives[:1]
    ]
    if circle.standing or chance(rng, 0.2):
        letter = circle.letter or Glyph("?", circle.at, circle.radius_mm, circle.turn)
        if circle.letter or chance(rng, 0.3):
            found.append((letter, layers.letter_crop_mm(letter.at, circle.at, circle.radius_mm)))
    return found


def _centre_layer(circle: Circle) -> Layer:
    if circle.is_mine:
        return Layer.STRUCK_MINE if circle.crossed_out else Layer.MINE
    return Layer.STRUCK_HEAD if circle.crossed_out else Layer.HEAD


def _whole(cell: Points) -> tuple[int, int]:
    return round(cell[0]), round(cell[1])


def _peak(layer: Image, centre: Points, spread_cells: float) -> None:
    x, y = _whole(centre)
    reach = int(3 * spread_cells) + 1
    ys = np.arange(max(y - reach, 0), min(y + reach + 1, layer.shape[0]))[:, None]
    xs = np.arange(max(x - reach, 0), min(x + reach + 1, layer.shape[1]))[None, :]
    bump = 255 * np.exp(-((xs - centre[0]) ** 2 + (ys - centre[1]) ** 2) / (2 * spread_cells**2))
    layer[ys, xs] = np.maximum(layer[ys, xs], bump)
