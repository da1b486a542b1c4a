"""Pen paths as (n, 2) arrays of millimetres, drawn the way a hand draws them."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
Strokes = list[Points]
T = TypeVar("T")


def pick(rng: Generator, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
    shares = np.ones(len(options)) if weights is None else np.asarray(weights, float)
    return options[int(np.searchsorted(np.cumsum(shares), rng.random() * shares.sum()))]


def chance(rng: Generator, probability: float) -> bool:
    return bool(rng.random() < probability)


def heading(angle: float) -> Points:
    return np.array([np.cos(angle), np.sin(angle)])


def turned(points: ArrayLike, angle: float) -> Points:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(points, float) @ np.array([[cos, sin], [-sin, cos]])


def placed(strokes: Strokes, at: Points, angle: float = 0.0, scale: float = 1.0) -> Strokes:
    return [turned(stroke * scale, angle) + at for stroke in strokes]


def resampled(points: ArrayLike, step_mm: float = 1.0) -> Points:
    path = np.asarray(points, float)
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
    stops = np.linspace(0, along[-1], max(2, int(along[-1] / step_mm) + 2))
    return np.column_stack([np.interp(stops, along, path[:, 0]), np.interp(stops, along, path[:, 1])])


def wobbly(rng: Generator, points: ArrayLike, wobble_mm: float, step_mm: float = 0.8) -> Points:
    """The path through the points, drifting slowly and trembling a little."""
    path = resampled(points, step_mm)
    along = np.arange(len(path))[:, None] * step_mm
    for wavelength_mm, share in ((rng.uniform(25, 60), 1.0), (rng.uniform(7, 16), 0.3)):
        waves = np.sin(2 * np.pi * along / wavelength_mm + rng.uniform(0, 2 * np.pi, 2))
        path = path + waves * rng.normal(0, wobble_mm * share, 2)
    return path


def bowed(rng: Generator, start: Points, end: Points, bow: float) -> Points:
    """A line that sags to one side by about `bow` of its length."""
    along = np.linspace(0, 1, 9)[:, None]
    sag = turned(end - start, np.pi / 2) * rng.normal(0, bow)
    return start + along * (end - start) + 4 * along * (1 - along) * sag


def arc(radius_mm: float, start: float = 0.0, end: float = 2 * np.pi) -> Points:
    angles = np.linspace(start, end, max(8, int(abs(end - start) * 7)))
    return radius_mm * np.column_stack([np.cos(angles), np.sin(angles)])


def traced_ring(rng: Generator, radius_mm: float) -> Points:
    """A ring drawn round a coin, which may slip a little."""
    start = rng.uniform(0, 2 * np.pi)
    ring = arc(radius_mm, start, start + 2 * np.pi + rng.uniform(-0.25, 0.6))
    return wobbly(rng, ring, rng.uniform(0.02, 0.16))


def freehand_ring(rng: Generator, radius_mm: float) -> Points:
    """A lopsided ring, which may be left open, overshoot or go round twice."""
    start = rng.uniform(0, 2 * np.pi)
    extra = pick(rng, [rng.uniform(-0.2, 0.7), rng.uniform(-1.0, -0.2), rng.uniform(1, 7)], [6, 2, 1.2])
    angles = np.linspace(0, 2 * np.pi + extra, 56)
    radii = 1 + rng.normal(0, 0.02) * (angles - angles.mean()) / max(1, extra / 2)
    for lobes, depth in ((2, rng.uniform(0, 0.2)), (3, rng.uniform(0, 0.06)), (4, rng.uniform(0, 0.03))):
        radii += depth * np.cos(lobes * angles + rng.uniform(0, 2 * np.pi))
    if chance(rng, 0.3):
        radii += rng.normal(0, 0.2) * np.clip(1 - angles / 0.7, 0, 1) ** 2
    ring: Points = np.column_stack([np.cos(start + angles), np.sin(start + angles)])
    return ring * radii[:, None] * radius_mm


def scribble(rng: Generator, half_size_mm: tuple[float, float], passes: int, oval: bool) -> Points:
    """A zigzag that covers a box or an oval about the origin."""
    across = np.linspace(-0.95, 0.95, passes) + rng.normal(0, 0.5 / passes, passes)
    reach = np.sqrt(np.clip(1 - across**2, 0.15, 1)) if oval else np.ones(passes)
    along = reach * (-1.0) ** np.arange(passes) * rng.uniform(0.8, 1.15, passes)
    return wobbly(rng, np.column_stack([across, along]) * half_size_mm, 0.15, 0.6)


def spiral(rng: Generator, radius_mm: float, turns: float) -> Points:
    angles = np.linspace(0, 2 * np.pi * turns, int(16 * turns))
    radii = radius_mm * np.linspace(0.1, 1, len(angles)) * rng.uniform(0.92, 1.08, len(angles))
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def cross(rng: Generator, size_mm: float, neat: bool = False) -> Strokes:
    """Two strokes that cross at the origin, about `size_mm` long; some are joined or hooked."""
    sloppy = rng.uniform(0.2, 0.9) if neat else rng.uniform(0.3, 1.3)
    strokes = []
    for angle in (np.pi / 4, 3 * np.pi / 4):
        length = size_mm * np.clip(1 + rng.normal(0, 0.16 * sloppy), 0.65, 1.5)
        before = np.clip(rng.normal(0.5, 0.09 * sloppy), 0.25, 0.75)
        along = np.linspace(-before, 1 - before, 9)
        stroke = np.column_stack([along, rng.normal(0, 0.2 * sloppy) * along**2]) * length
        if not neat and chance(rng, 0.15):
            stroke = np.vstack([stroke, stroke[-1] + heading(rng.uniform(1.5, 4.8)) * size_mm * 0.15])
        strokes.append(turned(stroke, angle + np.clip(rng.normal(0, 0.17 * sloppy), -0.35, 0.35)))
    if not neat and chance(rng, 0.05):
        strokes.append(bowed(rng, strokes[0][-1], strokes[1][0], 0.15))
    if not neat and chance(rng, 0.07):
        strokes += [turned(stroke, rng.normal(0, 0.08)) + rng.normal(0, 0.2, 2) for stroke in strokes[:2]]
    width = rng.uniform(0.55 if neat else 0.33, 0.9) if chance(rng, 0.3) else 1.0
    return [stroke * (width, 1) for stroke in strokes]
