"""What may lie on a sheet or hold it: wires, pencils, coins, stickers and their shadows.

Each function changes a sheet in place. Things are put where they hide least ink.
"""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from samples.generator.drawing import Drawing
from samples.generator.paper import Colours
from samples.generator.render import SUBPIXEL_BITS, fixed_point, to_px
from samples.generator.stationery import darken
from samples.generator.strokes import Points, Strokes, arc, chance, heading, pick, placed, turned

_BOX = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_COPPER, _STEEL, _WOOD = (0.2, 0.38, 0.65), (0.6, 0.6, 0.6), (0.5, 0.7, 0.85)


def spiral_wire(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    edge, pitch_mm, inset_mm = _an_edge(rng, sheet), rng.uniform(5, 10), rng.uniform(4, 9)
    slant_mm, radius_mm = rng.uniform(-4, 4), rng.uniform(1, 2.3)
    wire = pick(rng, [np.full(3, rng.uniform(0.03, 0.6)), rng.uniform(0.05, 0.8, 3)], [3, 1])
    hole, width_mm = _table_colour(rng), rng.uniform(0.6, 1.7)
    strands = [0.0] if chance(rng, 0.75) else [-0.8, 0.8]
    for along_mm in np.arange(rng.uniform(3, 10), len(edge) / px_per_mm, pitch_mm):
        _fill(edge, (arc(radius_mm) + np.array([inset_mm, along_mm])) * px_per_mm, hole)
        loop = np.array(
            [[inset_mm, along_mm], [inset_mm / 2, along_mm + 0.65 * slant_mm], [-1, along_mm + slant_mm]]
        )
        _stroke(
            edge, [(loop + np.array([0, off])) * px_per_mm for off in strands], wire, width_mm * px_per_mm
        )


def torn_out(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    """The row of holes of a page torn from a spiral pad, most of them torn open."""
    edge, table = _an_edge(rng, sheet), _table_colour(rng)
    inset_mm, radius_mm = rng.uniform(3, 8), rng.uniform(1.2, 2.4)
    hole = pick(rng, [arc(radius_mm), _BOX * radius_mm * 0.9])
    for along_mm in np.arange(rng.uniform(3, 10), len(edge) / px_per_mm, rng.uniform(5.5, 10)):
        centre = np.array([inset_mm, along_mm])
        _fill(edge, (hole + centre) * px_per_mm, table)
        if chance(rng, 0.7):
            tear = np.array([centre, [-1, along_mm + rng.normal(0, 1.5)]])
            _stroke(edge, [tear * px_per_mm], table, rng.uniform(0.6, 3) * px_per_mm)


def table_showing(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    """A ragged edge or a missing corner, where the table and its pattern show."""
    edge = _an_edge(rng, sheet)
    along = np.linspace(0, len(edge), 60)
    depth_mm = np.abs(rng.uniform(0, 5) + np.cumsum(rng.normal(0, 0.6, 60)))
    depth_mm += np.clip(rng.uniform(-20, 25) - along / px_per_mm, 0, None)
    outline = np.vstack([np.column_stack([depth_mm * px_per_mm, along]), [[-2, len(edge)], [-2, 0]]])
    bare = cv2.fillPoly(np.zeros(edge.shape[:2], np.uint8), [outline.astype(np.int32)], 1)
    rows, columns = np.nonzero(bare)
    stripes = np.sin((np.column_stack([rows, columns]) @ rng.normal(0, 0.8, (2, 2))) / px_per_mm) > 0
    edge[rows, columns] = _table_colour(rng) * (1 - rng.uniform(0, 0.4) * stripes.sum(axis=1))[:, None]


def things_lying(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    for _ in range(rng.integers(1, 5)):
        parts = pick(rng, [_pencil, _coin, _eraser, _ruler, _die, _sticker], [4, 3, 2, 1, 1, 2])(rng)
        at, angle = _clear_place(rng, drawing, parts[0][0])
        outlines = [to_px(drawing.paper, turned(outline, angle) + at, px_per_mm) for outline, _ in parts]
        shadow = np.zeros(sheet.shape[:2], np.float32)
        cv2.fillPoly(shadow, [(outlines[0] + rng.normal(0, 1.2 * px_per_mm, 2)).astype(np.int32)], 1.0)
        softness = 2 * int(rng.uniform(0.3, 1.5) * px_per_mm) + 1
        darken(
            sheet, np.asarray(cv2.blur(shadow, (softness, softness)), np.float32), [rng.uniform(0, 0.5)] * 3
        )
        for outline, (_, colour) in zip(outlines, parts, strict=True):
            _fill(sheet, outline, colour)


def paper_clips(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    """Paper clips and staples."""
    bends = [(4.0, 12, -1), (3.3, -12, 1), (2.4, 7, -1)]
    clip = np.vstack(
        [arc(size, way * np.pi / 2, (way + 2) * np.pi / 2) + np.array([x, 0]) for size, x, way in bends]
    )
    for _ in range(rng.integers(1, 4)):
        wire = pick(rng, [clip, np.array([[-6.0, 0], [6, 0]])])
        at, angle = _clear_place(rng, drawing, wire)
        path = to_px(drawing.paper, turned(wire, angle) + at, px_per_mm)
        _stroke(sheet, [path], np.array(_STEEL) * rng.uniform(0.4, 1), 0.8 * px_per_mm)


def tape(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    for _ in range(rng.integers(1, 4)):
        strip = turned(_BOX * (rng.uniform(15, 40), 9), rng.uniform(0, np.pi)) * px_per_mm
        corners = [(strip + rng.uniform(0, 1, 2) * sheet.shape[1::-1]).astype(np.int32)]
        cover = cv2.fillPoly(np.zeros(sheet.shape[:2], np.float32), corners, 0.5)
        cv2.polylines(cover, corners, True, 1.0)
        darken(sheet, np.asarray(cover, np.float32), np.array([1, 0.7, 0.6]) * rng.uniform(0.1, 0.3))


def thin_shadows(rng: Generator, sheet: Colours, drawing: Drawing, px_per_mm: float) -> None:
    """The shadows of blinds, a window's bars, fingers or a cable, narrow enough to pass for ink."""
    shade, angle = np.zeros(sheet.shape[:2], np.float32), rng.uniform(0, np.pi)
    start, width_mm = rng.uniform(0, 1, 2) * sheet.shape[1::-1], rng.uniform(2, 16)
    length_mm, spread = pick(rng, [(400, 0.0), (rng.uniform(30, 90), 0.2), (400, 1.0)])
    for bar in range(rng.integers(1, 9)):
        middle = start + heading(angle + np.pi / 2) * (bar - 3) * width_mm * 2.4 * px_per_mm
        end = heading(angle + rng.normal(0, spread + 1e-6)) * length_mm * px_per_mm
        cv2.polylines(
            shade, [np.array([middle - end, middle + end], np.int32)], False, 1.0, int(width_mm * px_per_mm)
        )
    softness = 2 * int(rng.uniform(0.4, 3) * px_per_mm) + 1
    darken(sheet, np.asarray(cv2.blur(shade, (softness, softness)), np.float32), [rng.uniform(0.15, 0.5)] * 3)


# A thing is its parts' outlines in millimetres, each with a colour. The first is the whole of it.
_Thing = list[tuple[Points, ArrayLike]]


def _pencil(rng: Generator) -> _Thing:
    half_mm, thick_mm, paint = rng.uniform(40, 85), rng.uniform(3, 5.5), rng.uniform(0.03, 0.9, 3)
    tip = np.array([[0, -thick_mm], [18, 0], [0, thick_mm]])
    point, end = np.array([half_mm, 0]), np.array([-half_mm, 0])
    return [
        (_BOX * (half_mm, thick_mm), paint),
        (_BOX * (half_mm, thick_mm / 3), paint * rng.uniform(0.4, 1.3)),
        (tip + point, _WOOD),
        (tip * 0.3 + point + (12.6, 0), (0.15, 0.15, 0.15)),
        (_BOX * (5, thick_mm) + end, rng.uniform(0.2, 0.9, 3)),
    ]


def _coin(rng: Generator) -> _Thing:
    radius_mm, metal = rng.uniform(8.5, 13), np.array(pick(rng, [_COPPER, _STEEL])) * rng.uniform(0.6, 1.2)
    relief = [arc(rng.uniform(1, 4.5)) * (1, rng.uniform(0.3, 1)) + rng.normal(0, 2, 2) for _ in range(4)]
    return [
        (arc(radius_mm), metal * rng.uniform(0.5, 1)),
        (arc(radius_mm - 0.9), metal),
        *((each, metal * rng.uniform(0.65, 1.3)) for each in relief),
    ]


def _eraser(rng: Generator) -> _Thing:
    half = np.array([rng.uniform(10, 28), rng.uniform(6, 12)])
    rubber = pick(rng, [np.full(3, rng.uniform(0.8, 1.05)), rng.uniform(0.3, 0.95, 3)])
    return [(_BOX * half, rubber), (_BOX * half * (0.5, 1), pick(rng, [rubber, rng.uniform(0.1, 0.9, 3)]))]


def _ruler(rng: Generator) -> _Thing:
    ticks = [_BOX * (0.15, 2 + (x % 10 == 0)) + (x, -10) for x in range(-70, 71, pick(rng, [2, 5]))]
    return [(_BOX * (78, 13), rng.uniform(0.55, 1, 3)), *((tick, (0.1, 0.1, 0.1)) for tick in ticks)]


def _die(rng: Generator) -> _Thing:
    pips = [*(_BOX[:: pick(rng, [1, 2])] * 4.2), np.zeros(2)][: rng.integers(2, 6)]
    return [(_BOX * 8, rng.uniform(0.7, 1, 3)), *((arc(1.4) + pip, (0.08, 0.08, 0.08)) for pip in pips)]


def _sticker(rng: Generator) -> _Thing:
    radius_mm = rng.uniform(5, 13)
    star = np.array([heading(step * np.pi / 5) * (0.45 if step % 2 else 1) for step in range(10)]) * radius_mm
    outline = pick(rng, [star, arc(radius_mm), _BOX * radius_mm * 1.8])
    return [(outline, rng.uniform(0.1, 1, 3)), (star * rng.uniform(0, 0.6), rng.uniform(0.1, 1, 3))]


def _clear_place(rng: Generator, drawing: Drawing, outline: Points) -> tuple[Points, float]:
    """Where, and at what angle, an outline covers least ink, of some tries."""
    inked = np.vstack([ink.outline_points for ink in drawing.inks])
    reach = np.abs(outline).max(axis=0) + 3
    tries = [(rng.uniform(-0.5, 0.5, 2) * drawing.paper.size_mm, rng.uniform(0, np.pi)) for _ in range(25)]
    return min(tries, key=lambda each: (np.abs(turned(inked - each[0], -each[1])) < reach).all(axis=1).sum())


def _table_colour(rng: Generator) -> Points:
    return rng.uniform(0.08, 0.8) * rng.uniform(0.5, 1.1, 3)


def _an_edge(rng: Generator, sheet: Colours) -> Colours:
    """A view of the sheet, turned so that one of its edges is on the left."""
    return np.rot90(sheet, pick(rng, [0, 1, 2, 3], [3, 1, 3, 1]))


def _fill(sheet: Colours, outline_px: Points, colour: ArrayLike) -> None:
    _paint(sheet, [outline_px], colour, None)


def _stroke(sheet: Colours, paths_px: Strokes, colour: ArrayLike, width_px: float) -> None:
    _paint(sheet, paths_px, colour, max(1, round(width_px)))


def _paint(sheet: Colours, paths_px: Strokes, colour: ArrayLike, width_px: int | None) -> None:
    """Paints lines, or with no width filled shapes, with smooth edges."""
    points, margin_px = np.vstack(paths_px), (width_px or 0) + 2
    low = np.clip(points.min(axis=0) - margin_px, 0, sheet.shape[1::-1]).astype(int)
    high = np.clip(points.max(axis=0) + margin_px, 0, sheet.shape[1::-1]).astype(int)
    window = sheet[low[1] : high[1], low[0] : high[0]]
    if window.size:
        cover, paths = np.zeros(window.shape[:2], np.uint8), fixed_point(placed(paths_px, -low))
        if width_px:
            cv2.polylines(cover, paths, False, 255, width_px, cv2.LINE_AA, SUBPIXEL_BITS)
        else:
            cv2.fillPoly(cover, paths, 255, cv2.LINE_AA, SUBPIXEL_BITS)
        window += (np.asarray(colour, np.float32) - window) * (cover[..., None] / np.float32(255))
