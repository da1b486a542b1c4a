"""The small marks that players attack with. Each has its middle at the origin."""

import numpy as np
import shapely
from numpy.random import Generator

from samples.generator.handwriting import Handwriting
from samples.generator.strokes import (
    Points,
    Strokes,
    bowed,
    cross,
    freehand_ring,
    heading,
    scribble,
    spiral,
    turned,
    wobbly,
)

DOTS = ("dot", "heavy dot", "scribbled dot")
# These are as often a note or a decoration as an attack.
SMALL_SHAPES = ("ring", "tick", "triangle", "square", "heart", "star", "spiral", "any outline", "any zigzag")


def mark(rng: Generator, kind: str, size_mm: float, pen_mm: float, handwriting: Handwriting) -> Strokes:
    """A mark of any kind but the plain X, + and dot, about `size_mm` across."""
    if kind == "written x":
        return written_x(rng, size_mm, handwriting)
    if kind == "heavy dot":
        return heavy_dot(rng, size_mm / 4, pen_mm)
    if kind == "scribbled dot":
        half_mm = size_mm / 3.5
        return [turned(scribble(rng, (half_mm, half_mm), int(rng.integers(8, 16)), True), rng.uniform(0, 3))]
    if kind == "asterisk":
        angles = np.linspace(0, np.pi, rng.integers(3, 5), endpoint=False) + rng.uniform(0, np.pi)
        tips = [heading(angle + rng.normal(0, 0.1)) * size_mm / 2 for angle in angles]
        return [bowed(rng, -tip, tip, 0.03) + rng.normal(0, 0.15, 2) for tip in tips]
    if kind == "circled x":
        return [*cross(rng, size_mm, neat=True), freehand_ring(rng, size_mm * rng.uniform(0.45, 0.75))]
    if kind == "circled dot":
        return [*heavy_dot(rng, rng.uniform(0.5, 1.1), pen_mm), freehand_ring(rng, rng.uniform(2.2, 4))]
    return [small_shape(rng, kind, min(size_mm, 8) * 0.4)]


def heavy_dot(rng: Generator, radius_mm: float, pen_mm: float) -> Strokes:
    """A dot that the pen has gone round and round in until it is filled."""
    inner_mm = max(radius_mm - pen_mm / 3, 0.3)
    turns = max(3.0, inner_mm / pen_mm * rng.uniform(1.2, 3))
    squash = np.array([1, rng.uniform(0.75, 1)])
    return [turned(spiral(rng, inner_mm, turns) * squash, rng.uniform(0, np.pi)) for _ in range(2)]


def small_shape(rng: Generator, kind: str, radius_mm: float) -> Points:
    """One of `SMALL_SHAPES`, in one stroke."""
    if kind == "ring":
        return freehand_ring(rng, radius_mm)
    if kind == "spiral":
        return spiral(rng, radius_mm, rng.uniform(1.5, 3))
    if kind in ("any outline", "any zigzag"):
        return wobbly(rng, _any_shape(rng, closed=kind == "any outline") * radius_mm, 0.15, 0.4)
    around = np.linspace(0, 2 * np.pi, 30)
    shapes = {
        "tick": np.array([[-1, 0.1], [-0.4, 0.9], [1, -0.9]]),
        "triangle": np.array([[0, -1.1], [1, 0.8], [-1, 0.8], [0, -1.1]]),
        "square": np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * 0.8,
        "heart": np.column_stack([np.sin(around) ** 3, 0.35 * np.cos(2 * around) - 0.85 * np.cos(around)]),
        "star": np.array([heading(step * 4 * np.pi / 5 - np.pi / 2) for step in range(6)]) * 1.2,
    }
    return wobbly(rng, shapes[kind] * radius_mm * rng.uniform(0.85, 1.15, 2), 0.15, 0.4)


def _any_shape(rng: Generator, closed: bool) -> Points:
    """A line through four to seven points, so that no list of shapes has to foresee a player's own."""
    count = int(rng.integers(4, 8))
    angles = (np.arange(count) + rng.uniform(-0.35, 0.35, count)) * 2 * np.pi / count + rng.uniform(0, 7)
    corners = np.array([heading(angle) * rng.uniform(0.6, 1.25) for angle in angles])
    return np.vstack([corners, corners[0]]) if closed else corners[np.argsort(corners[:, 0])]


def written_x(rng: Generator, size_mm: float, handwriting: Handwriting) -> Strokes:
    """The letter X, moved so that its strokes cross at the origin."""
    strokes = handwriting.glyph(rng, "X")
    if len(strokes) == 2:
        crossing = shapely.LineString(strokes[0]).intersection(shapely.LineString(strokes[1]))
        if isinstance(crossing, shapely.Point) and np.hypot(crossing.x, crossing.y) < 0.25:
            return [(stroke - np.array([crossing.x, crossing.y])) * size_mm * 0.8 for stroke in strokes]
    return cross(rng, size_mm)
