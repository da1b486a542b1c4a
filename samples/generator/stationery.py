"""What may be on the paper before the battle: print, patterns, colour, creases and stains.

Each function changes a sheet in place.
"""

from string import ascii_lowercase

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from samples.generator.paper import Colours, smooth_noise
from samples.generator.strokes import chance, heading, pick

Cover = NDArray[np.float32]  # (height, width): how much of each pixel is covered, from 0 to 1

# The share of blue, green and red light that printed ruling takes: grey, blue, pale blue, green, orange.
_RULING = ((1, 1, 1), (0.55, 0.8, 1), (0.3, 0.7, 1), (0.9, 0.45, 1), (1, 0.65, 0.2))
_TEA = (1.0, 0.7, 0.4)


def darken(sheet: Colours, cover: Cover, absorbs: ArrayLike) -> None:
    sheet *= cv2.merge([1 - cover * np.float32(share) for share in np.asarray(absorbs)])


def dark_squares(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    gap_mm, width_mm = pick(rng, [5, 5, 6.35, 7, 10]), rng.uniform(0.2, 0.45)
    _print_ruling(rng, sheet, np.maximum(*_both_ways(rng, sheet, px_per_mm, gap_mm, width_mm)), 0.35, 0.8)


def dark_lines(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """Heavy ruling: plain, with a dashed line between for handwriting, or in staves for music."""
    angle, gap_mm = pick(rng, [0, np.pi / 2], [1, 3]) + rng.normal(0, 0.004), rng.uniform(7, 20)
    cover = _lines(sheet, px_per_mm, gap_mm, 0.3, angle)
    if chance(rng, 0.3):
        dashes = _lines(sheet, px_per_mm, 4, 2, angle + np.pi / 2)
        cover = np.maximum(cover, _lines(sheet, px_per_mm, gap_mm / 2, 0.3, angle) * dashes)
    elif chance(rng, 0.3):
        cover = _lines(sheet, px_per_mm, 2, 0.25, angle) * (_lines(sheet, px_per_mm, 22, 9, angle) > 0.5)
    _print_ruling(rng, sheet, cover, 0.3, 0.8)


def graph_paper(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    fine, bold = (np.maximum(*_both_ways(rng, sheet, px_per_mm, *each)) for each in ((2, 0.12), (10, 0.3)))
    _print_ruling(rng, sheet, np.maximum(fine, bold), 0.25, 0.7)


def dotted_paper(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    across, down = _both_ways(rng, sheet, px_per_mm, pick(rng, [5, 5, 7, 10]), rng.uniform(0.4, 1))
    _print_ruling(rng, sheet, across * down, 0.3, 0.9)


def isometric_paper(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """Ruling with slanted lines: triangles, diamonds, or guides for handwriting."""
    gap_mm = rng.uniform(5, 10)
    angles = np.array(
        pick(rng, [(0, 1 / 3, 2 / 3), (1 / 4, 3 / 4), (0, 1 / 2, rng.uniform(0.05, 0.2))], [3, 1, 1])
    )
    ways = [_lines(sheet, px_per_mm, gap_mm, 0.25, angle * np.pi) for angle in angles]
    _print_ruling(rng, sheet, np.max(ways, axis=0), 0.2, 0.6)


def coloured_paper(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """Sugar paper or brown paper, with its fibres."""
    colour = pick(rng, [rng.uniform(0.45, 1, 3), np.array([0.45, 0.62, 0.78])], [3, 1])
    fibres = 1 + smooth_noise(rng, sheet.shape, 0.6 * px_per_mm) * np.float32(rng.uniform(0, 0.035))
    sheet *= cv2.merge([fibres * np.float32(share) for share in colour])


def printed_behind(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    cover = cv2.GaussianBlur(
        _worksheet(rng, sheet, px_per_mm)[:, ::-1], (0, 0), rng.uniform(0.1, 0.4) * px_per_mm
    )
    darken(sheet, np.asarray(cover, np.float32), np.full(3, rng.uniform(0.06, 0.3)))


def printed_in_front(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """A heading or a footer, or a whole page in pale print."""
    cover, strength = _worksheet(rng, sheet, px_per_mm), rng.uniform(0.2, 0.5)
    if chance(rng, 0.7):
        cover[int(rng.uniform(15, 45) * px_per_mm) : -int(rng.uniform(1, 30) * px_per_mm)] = 0
        strength = rng.uniform(0.4, 0.9)
    darken(sheet, cover, np.array(pick(rng, _RULING, [6, 1, 1, 1, 1])) * strength)


def creases(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """Folded small for a pocket, or crumpled and smoothed out."""
    crumpled, size = chance(rng, 0.4), np.array(sheet.shape[1::-1])
    folds = [(np.array([0.5, y]), angle) for y, angle in ((0.5, 0.0), (0.25, np.pi / 2), (0.75, np.pi / 2))]
    if crumpled:
        folds = [(rng.uniform(0, 1, 2), rng.uniform(0, np.pi)) for _ in range(rng.integers(4, 12))]
    shade = np.zeros(sheet.shape[:2], np.float32)
    for through, angle in folds:
        normal = heading(angle + rng.normal(0, 0.015))
        off_mm = (_along(sheet, normal) - np.float32(size * through @ normal)) / np.float32(px_per_mm)
        line = np.exp(-np.abs(off_mm) / np.float32(rng.uniform(0.3, 1))) * np.float32(rng.uniform(0.03, 0.25))
        slope = np.sign(off_mm) * np.exp(-np.abs(off_mm) / 15) * np.float32(rng.normal(0, 0.04))
        shade += (line + slope) * (
            np.clip(smooth_noise(rng, sheet.shape, 40 * px_per_mm), 0, 1) if crumpled else 1
        )
    darken(sheet, shade, np.ones(3))


def stains(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """Rings from a cup, and drops that dried darker at the rim."""
    cover = np.zeros(sheet.shape[:2], np.float32)
    for _ in range(rng.integers(1, 7)):
        centre, is_ring = (rng.uniform(0, 1, 2) * sheet.shape[1::-1]).astype(int).tolist(), chance(rng, 0.35)
        radius_px = int((rng.uniform(18, 42) if is_ring else rng.uniform(1, 12)) * px_per_mm)
        cv2.circle(cover, centre, radius_px, rng.uniform(0, 0.15) if is_ring else rng.uniform(0.3, 0.8), -1)
        cv2.circle(cover, centre, radius_px, 1.0, int(rng.uniform(0.5, 3 if is_ring else 1) * px_per_mm))
    cover *= np.clip(0.8 + 0.4 * smooth_noise(rng, sheet.shape, 14 * px_per_mm), 0, 1)
    colour = pick(rng, [np.array(_TEA), rng.uniform(0.3, 1, 3)], [3, 1]) * rng.uniform(0.15, 0.55)
    darken(sheet, np.asarray(cv2.GaussianBlur(cover, (0, 0), 0.35 * px_per_mm), np.float32), colour)


def specks(rng: Generator, sheet: Colours, px_per_mm: float) -> None:
    """Flecks in recycled paper, eraser crumbs or a photocopier's dust."""
    cover = np.zeros(sheet.shape[:2], np.uint8)
    for at in rng.uniform(0, 1, (rng.integers(15, 300), 2)) * sheet.shape[1::-1]:
        ends = np.array([at, at + rng.normal(0, 0.4 * px_per_mm, 2)]).astype(np.int32)
        cv2.polylines(
            cover, [ends], False, rng.uniform(50, 255), max(1, int(rng.uniform(0, 0.7) * px_per_mm))
        )
    darken(sheet, np.asarray(cover / 255, np.float32), rng.uniform(0.3, 0.8) * rng.uniform(0.8, 1, 3))


def _print_ruling(rng: Generator, sheet: Colours, cover: Cover, palest: float, darkest: float) -> None:
    darken(sheet, cover, np.array(pick(rng, _RULING, [3, 3, 2, 1, 1])) * rng.uniform(palest, darkest))


def _along(sheet: Colours, direction: ArrayLike) -> Cover:
    """Each pixel's distance along a direction, in pixels."""
    x, y = np.asarray(direction, np.float32)
    return (
        np.arange(sheet.shape[1], dtype=np.float32) * x + np.arange(len(sheet), dtype=np.float32)[:, None] * y
    )


def _lines(sheet: Colours, px_per_mm: float, gap_mm: float, width_mm: float, angle: float) -> Cover:
    gap_px, width_px = float(gap_mm * px_per_mm), float(width_mm * px_per_mm)
    gaps = _along(sheet, heading(angle)) / gap_px
    off_px = np.abs(gaps - np.rint(gaps)) * gap_px
    return np.asarray(np.clip(max(1, width_px / 2 + 0.5) - off_px, 0, 1) * min(1, width_px), np.float32)


def _both_ways(
    rng: Generator, sheet: Colours, px_per_mm: float, gap_mm: float, width_mm: float
) -> list[Cover]:
    askew = rng.normal(0, 0.002)
    return [_lines(sheet, px_per_mm, gap_mm, width_mm, angle + askew) for angle in (0, np.pi / 2)]


def _worksheet(rng: Generator, sheet: Colours, px_per_mm: float) -> Cover:
    """A page of sums or of words, with some boxes and rings, any way up."""
    quarters = pick(rng, [0, 2, 1], [3, 3, 1])
    page = np.zeros(np.rot90(sheet, quarters).shape[:2], np.uint8)
    size_px, of_sums = rng.uniform(2.5, 8) * px_per_mm, chance(rng, 0.6)
    font, thickness = pick(rng, [cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_COMPLEX]), int(rng.integers(1, 3))
    for y in np.arange(rng.uniform(8, 25) * px_per_mm, len(page), size_px * rng.uniform(1.7, 4)):
        for x in np.arange(15 * px_per_mm, len(page.T) - 25 * px_per_mm, size_px * (11 if of_sums else 6)):
            if of_sums:
                gap = pick(rng, ["", " "])
                text = gap.join(
                    [str(rng.integers(13)), pick(rng, "xxxX++-"), str(rng.integers(13)), "=", "___"]
                )
            else:
                text = "".join(
                    rng.choice(list(ascii_lowercase + "xXKNAO.")) for _ in range(rng.integers(2, 8))
                )
            corner = np.array([x, y], int)
            if chance(rng, 0.92):
                cv2.putText(page, text, corner.tolist(), font, size_px / 22, 255, thickness, cv2.LINE_AA)
            elif chance(rng, 0.5):
                cv2.rectangle(
                    page, corner.tolist(), (corner + size_px * rng.uniform(1, 7, 2)).astype(int).tolist(), 255
                )
            else:
                cv2.circle(
                    page, corner.tolist(), int(rng.uniform(3, 14) * px_per_mm), 255, thickness, cv2.LINE_AA
                )
    return np.asarray(np.rot90(page, -quarters) / np.float32(255), np.float32)
