"""Tables and light that make a sheet's outline hard to find."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator.paper import Colours, smooth_noise
from samples.generator.strokes import Points, chance, heading, pick, turned

# A table is drawn from the photo's (height, width) and its pixels to a millimetre.
Table = Callable[[Generator, tuple[int, int], float], Colours]
_SUBPIXEL_BITS = 4


def white(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> Colours:
    """A table within a few hundredths of the paper's own colour."""
    colour = rng.uniform(0.93, 1.02) * (1 + rng.normal(0, 0.008, 3))
    return _coloured(1 + 0.004 * smooth_noise(rng, shape, 3 * px_per_mm), colour)


def wood(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> Colours:
    """Planks, from dark oak to pale pine, with a dark joint between them."""
    across_mm, _ = _turned_grid_mm(rng, shape, px_per_mm)
    wavy_mm = across_mm + 2 * smooth_noise(rng, shape, 80 * px_per_mm)
    grain = rng.normal(0, rng.uniform(0.02, 0.1), 512)[wavy_mm.astype(int) % 512]
    joints = across_mm % rng.uniform(70, 200) < 1.5
    colour = np.array([rng.uniform(0.35, 0.75), rng.uniform(0.65, 0.85), 0.95]) * rng.uniform(0.4, 1)
    return _coloured((1 + grain) * (1 - 0.6 * joints), colour)


def checked(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> Colours:
    """Gingham or stripes, whose pale parts are as white as the paper."""
    across_mm, along_mm = _turned_grid_mm(rng, shape, px_per_mm)
    band_mm = rng.uniform(6, 45)
    dye = across_mm // band_mm % 2
    if chance(rng, 0.7):
        dye = (dye + along_mm // band_mm % 2) / 2
    weave = rng.uniform(0.88, 1) * (1 + 0.015 * smooth_noise(rng, shape, px_per_mm))
    return np.asarray(weave[..., None] * (1 - dye[..., None] * rng.uniform(0.1, 0.9, 3)), np.float32)


def crumpled_cloth(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> Colours:
    """A pale cloth with wrinkles."""
    wrinkles = np.abs(smooth_noise(rng, shape, 45 * px_per_mm)) + 0.3 * smooth_noise(
        rng, shape, 15 * px_per_mm
    )
    slope = cv2.Sobel(wrinkles, cv2.CV_32F, 1, 0) * px_per_mm
    colour = rng.uniform(0.85, 1) * (1 + rng.normal(0, 0.02, 3))
    return _coloured(1 + rng.uniform(0.03, 0.12) * slope, colour)


def mottled(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> Colours:
    """Stone, carpet or a printed cloth: blotches of several sizes, between two colours."""
    stretched = (shape[0], max(shape[1] // pick(rng, [1, 1, 6, 20]), 2))
    blotches = sum(
        smooth_noise(rng, stretched, max(size_mm * px_per_mm, 1)) * np.float32(rng.random() ** 2)
        for size_mm in (1, 3, 10, 40)
    )
    blend = np.clip(0.5 + pick(rng, [0.1, 0.3, 3]) * cv2.resize(np.asarray(blotches), shape[::-1]), 0, 1)
    first = rng.uniform(0.08, 0.95) * np.clip(1 + rng.normal(0, pick(rng, [0.04, 0.3]), 3), 0.3, 1.3)
    second = first * rng.uniform(0.4, 1) * (1 + rng.normal(0, pick(rng, [0.02, 0.2]), 3))
    return _coloured(blend, second - first) + first.astype(np.float32)


TABLES: dict[str, Table] = {
    "white": white,
    "wood": wood,
    "checked": checked,
    "cloth": crumpled_cloth,
    "mottled": mottled,
}


def add_sheets_underneath(rng: Generator, table: Colours, corners_px: Points, px_per_mm: float) -> None:
    """Lays one to three other sheets roughly where the battle's will lie."""
    middle = corners_px.mean(axis=0)
    for _ in range(rng.integers(1, 4)):
        untidiness = pick(rng, [0.25, 1.0])
        other = turned(corners_px - middle, rng.normal(0, 0.25 * untidiness)) * rng.uniform(0.97, 1.12)
        other += middle + rng.normal(0, 22 * untidiness * px_per_mm, 2)
        add_shadow_under(rng, table, other, px_per_mm)
        cover = _filled(table.shape, other)[..., None]
        table += cover * (np.float32(rng.uniform(0.94, 1.01)) - table)


def add_shadow_under(rng: Generator, table: Colours, rim_px: Points, px_per_mm: float) -> None:
    """Darkens the table along a sheet's rim, and most on the side away from the lamp."""
    offset_px = heading(rng.uniform(0, 2 * np.pi)) * rng.uniform(0.2, 1.2) * px_per_mm
    shadow = cv2.GaussianBlur(
        _filled(table.shape, rim_px + offset_px), (0, 0), rng.uniform(0.6, 1.6) * px_per_mm
    )
    table *= 1 - np.float32(rng.uniform(0.1, 0.35)) * shadow[..., None]


def add_wire(rng: Generator, scene: Colours, edge_px: Points, inwards: Points, px_per_mm: float) -> None:
    """Draws a notebook's wire and its holes along the points of one edge."""
    lengths_px = np.concatenate([[0], np.linalg.norm(np.diff(edge_px, axis=0), axis=1).cumsum()])
    loops_px = np.arange(6 * px_per_mm, lengths_px[-1] - 4 * px_per_mm, rng.uniform(5, 9) * px_per_mm)
    grey, inset_mm = [rng.uniform(0.05, 0.6)] * 3, rng.uniform(4, 8)
    for at in np.column_stack([np.interp(loops_px, lengths_px, axis) for axis in edge_px.T]):
        hole, outside = ((at + inwards * mm * px_per_mm).astype(int).tolist() for mm in (inset_mm, -4))
        cv2.circle(scene, hole, round(1.7 * px_per_mm), (0.2, 0.2, 0.2), cv2.FILLED)
        cv2.line(scene, hole, outside, grey, round(1.1 * px_per_mm))


def add_hard_shade(rng: Generator, scene: Colours, through_px: Points, px_per_mm: float) -> None:
    """Puts all that lies on one side of a line in shade, as a window frame does."""
    rows, columns = np.indices(scene.shape[:2], np.float32)
    way_x, way_y = heading(rng.uniform(0, 2 * np.pi))
    beyond_mm = ((columns - through_px[0]) * way_x + (rows - through_px[1]) * way_y) / px_per_mm
    shade = np.clip(beyond_mm / rng.uniform(2, 12), 0, 1)[..., None]
    # Shade is lit by the sky, so it keeps more of its blue.
    scene *= (1 - shade * rng.uniform(0.3, 0.6) * np.array([0.85, 1, 1.1])).astype(np.float32)


def add_coloured_light(rng: Generator, scene: Colours) -> None:
    """Lights the scene with two lamps of different colours, one from each side."""
    first, second = rng.uniform(0.45, 1, (2, 3))
    blend = np.clip(0.5 + 0.3 * smooth_noise(rng, scene.shape, max(scene.shape)), 0, 1)[..., None]
    scene *= (first + blend * (second - first)).astype(np.float32)


def add_flash(scene: Colours, centre_px: Points, radius_px: float) -> None:
    """Burns the scene out to pure white within `radius_px`, ink and all, and fades beyond."""
    rows, columns = np.indices(scene.shape[:2], np.float32)
    away = np.hypot(columns - centre_px[0], rows - centre_px[1]) / radius_px
    scene += (np.exp(1 - away**2)[..., None]).astype(np.float32)


def _coloured(brightness: Colours, colour: Points) -> Colours:
    return np.asarray(brightness[..., None] * colour, np.float32)


def _turned_grid_mm(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> tuple[Colours, Colours]:
    """Each pixel's place along two axes. Things on a table often lie nearly square to its pattern."""
    cosine, sine = heading(pick(rng, [rng.normal(0, 0.05), rng.uniform(0, np.pi)])) / px_per_mm
    rows, columns = np.indices(shape, np.float32)
    return columns * cosine + rows * sine, rows * cosine - columns * sine


def _filled(shape: tuple[int, ...], polygon_px: Points) -> Colours:
    points = np.rint(polygon_px * 2**_SUBPIXEL_BITS).astype(np.int32)
    mask = cv2.fillPoly(np.zeros(shape[:2], np.uint8), [points], 255, cv2.LINE_AA, _SUBPIXEL_BITS)
    return np.asarray(mask / np.float32(255), np.float32)
