"""What the networks should find on a sheet, in a form that is quick to save, load and crop."""

from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator.drawing import Circle, Drawing, Glyph, Role
from samples.generator.render import SUBPIXEL_BITS, fixed_point, to_px
from samples.generator.strokes import Points, pick
from samples.training.examples import Example
from vision.arrays import Image, Mask
from vision.read import layers
from vision.read.ink import PX_PER_MM
from vision.read.layers import CHANCE_LAYERS, NO_GLYPH, STRIDE, Layer

# The side of the ink network's crops, 107 mm. On smaller ones, dashes read as limbs.
CROP_PX = 320
_MASKS = {
    Role.RING: Layer.RING,
    Role.BODY: Layer.BODY,
    Role.ARM: Layer.ARM,
    Role.LEG: Layer.LEG,
    Role.DASH: Layer.DASH,
    Role.FORT: Layer.FORT_LINE,
}
_MARK_SPREAD_CELLS, _GLYPH_SPREAD_CELLS = 1.4, 2.0
_MARK = np.dtype([("px", "f4", 2), ("is_dot", "?")])
_GLYPH = np.dtype([("px", "f4", 2), ("turn", "f4"), ("side_mm", "f4"), ("index", "i2"), ("is_letter", "?")])


@dataclass(frozen=True)
class Labelled:
    """An ink map and its labels. Most cells are bare paper, so only the others are listed."""

    ink: Image  # (height, width, 3) uint8
    cells: Image  # (n, 2) int16: row and column
    chances: Image  # (n, CHANCE_LAYERS) uint8
    measures: Image  # (n, 3) float16: owner x and y, log radius; NaN where there is none
    marks: Image  # of _MARK
    glyphs: Image  # of _GLYPH
    known: Mask = field(default_factory=lambda: np.ones(CHANCE_LAYERS, bool))  # which layers are labelled

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".part")
        with partial.open("wb") as file:
            np.savez(file, **vars(self))
        partial.replace(path)

    @classmethod
    def load(cls, path: str) -> "Labelled":
        with np.load(path) as arrays:
            return cls(**arrays)


def label(rng: Generator, example: Example) -> Labelled:
    drawing = example.drawing
    chances, measures = _chances(example), _measures(example)
    rows, columns = np.nonzero(chances.any(axis=0) | ~np.isnan(measures).all(axis=2))
    marks = [
        (to_px(drawing.paper, at, example.px_per_mm), any(at is dot for dot in drawing.dots))
        for at in _attacks(drawing)
    ]
    glyphs = [
        (
            to_px(drawing.paper, glyph.at, example.px_per_mm),
            glyph.turn,
            side_mm,
            layers.GLYPHS.index(glyph.character),
            is_letter,
        )
        for glyph, side_mm, is_letter in _glyphs(rng, drawing)
    ]
    return Labelled(
        ink=example.ink,
        cells=np.column_stack([rows, columns]).astype(np.int16),
        chances=np.ascontiguousarray(chances[:, rows, columns].T),
        measures=measures[rows, columns].astype(np.float16),
        marks=np.array(marks, _MARK),
        glyphs=np.array(glyphs, _GLYPH),
    )


def _attacks(drawing: Drawing) -> list[Points]:
    """The marks that can be known by their shape alone."""
    return [at for at in drawing.crosses if not any(at is shape for shape in drawing.small_shapes)]


def _cell(example: Example, point_mm: Points) -> Points:
    return to_px(example.drawing.paper, point_mm, example.px_per_mm / STRIDE)


def _chances(example: Example) -> Image:
    """(CHANCE_LAYERS, rows, columns) uint8."""
    drawing = example.drawing
    rows, columns = example.ink.shape[0] // STRIDE, example.ink.shape[1] // STRIDE
    filled = (Layer.FORT_FILL, Layer.STRUCK_FORT)
    masks = {
        layer: np.zeros((rows * STRIDE, columns * STRIDE), np.uint8) for layer in (*_MASKS.values(), *filled)
    }
    for ink in drawing.inks:
        if ink.role in _MASKS and not ink.erased:
            paths = fixed_point([to_px(drawing.paper, stroke, example.px_per_mm) for stroke in ink.strokes])
            cv2.polylines(masks[_MASKS[ink.role]], paths, False, 255, 2, cv2.LINE_AA, SUBPIXEL_BITS)
    for number, fort in enumerate(drawing.forts):
        outline = fixed_point([to_px(drawing.paper, fort, example.px_per_mm)])
        for layer in filled if number in drawing.crossed_out_forts else filled[:1]:
            cv2.fillPoly(masks[layer], outline, 255, shift=SUBPIXEL_BITS)
    chances = np.zeros((CHANCE_LAYERS, rows, columns), np.uint8)
    for layer, mask in masks.items():
        chances[layer] = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)
    peaks = [(Layer.CROSS, at, _MARK_SPREAD_CELLS) for at in _attacks(drawing)]
    peaks += [(Layer.SMALL_SHAPE, at, _GLYPH_SPREAD_CELLS) for at in drawing.small_shapes]
    for circle in drawing.circles:
        if not (circle.erased and circle.is_mine):
            peaks.append((_centre_layer(circle), circle.at, 1.4 + 0.12 * circle.radius_mm))
        peaks += [(layer, glyph.at, _GLYPH_SPREAD_CELLS) for layer, glyph in _writing(circle)]
    for layer, at, spread_cells in peaks:
        _peak(chances[layer], _cell(example, at), spread_cells)
    return chances


def _measures(example: Example) -> Image:
    """(rows, columns, 3): the way to the owner's head, and the log of a circle's radius."""
    shape = (example.ink.shape[0] // STRIDE, example.ink.shape[1] // STRIDE)
    owners, log_radii = np.zeros(shape, np.uint8), np.full(shape, np.nan, np.float32)
    circles = sorted(example.drawing.circles, key=lambda circle: (not circle.erased, circle.standing))
    for number, circle in enumerate(circles, 1):
        for role in () if circle.erased else (Role.BODY, Role.ARM, Role.LEG):
            limbs = [_cell(example, limb) for limb in example.drawing.strokes_of(circle, role)]
            cv2.polylines(owners, fixed_point(limbs), False, number, 2, shift=SUBPIXEL_BITS)
        seen_mm = circle.radius_mm * example.px_per_mm / PX_PER_MM
        cv2.circle(
            log_radii, _whole(_cell(example, circle.at)), 3, np.log(seen_mm / layers.RADIUS_UNIT_MM), -1
        )
    for number, circle in enumerate(circles, 1):
        for _, glyph in _writing(circle):
            cv2.circle(owners, _whole(_cell(example, glyph.at)), 3, number, -1)
    heads = np.array([[np.nan, np.nan], *(_cell(example, circle.at) for circle in circles)], np.float32)
    grid = np.stack(np.meshgrid(np.arange(shape[1]), np.arange(shape[0])), axis=-1).astype(np.float32)
    return np.dstack(
        [(heads[owners] - grid) / np.float32(layers.CELLS_PER_MM * layers.OWNER_UNIT_MM), log_radii]
    )


def _writing(circle: Circle) -> list[tuple[Layer, Glyph]]:
    written = ((Layer.LIFE, circle.life), (Layer.LETTER, circle.letter))
    return [
        (layer, part)
        for layer, glyph in written
        if glyph and not circle.erased
        for part in glyph.characters()
    ]


def _glyphs(rng: Generator, drawing: Drawing) -> list[tuple[Glyph, float, bool]]:
    """What the glyph network may be shown, with the side of its crop and whether it is read as a letter."""
    found = []
    for circle in (each for each in drawing.circles if not (each.erased or each.is_mine)):
        digits = circle.life.characters() if circle.life else []
        digits += [Glyph(NO_GLYPH, old.at, old.size_mm, old.turn) for old in circle.struck_lives[:1]]
        found += [(digit, layers.DIGIT_CROP_MM, False) for digit in digits]
        if circle.standing or rng.random() < 0.2:
            letter = circle.letter or Glyph(NO_GLYPH, circle.at, circle.radius_mm, circle.turn)
            found.append((letter, layers.letter_crop_mm(letter.at, circle.at, circle.radius_mm), True))
    # Limbs and marks, which the ink network sometimes takes for writing.
    others = [ink for ink in drawing.inks if ink.role not in (Role.OTHER, Role.RING) and ink.strokes]
    for is_letter in (False, False, True) if others else ():
        at = pick(rng, list(pick(rng, others).outline_points))
        found.append((Glyph(NO_GLYPH, at, 0, 0), layers.DIGIT_CROP_MM, is_letter))
    return found


def _centre_layer(circle: Circle) -> Layer:
    if circle.erased:
        return Layer.GHOST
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
