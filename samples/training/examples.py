"""Draws a sheet for training, as the reader would see it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator import light
from samples.generator.drawing import Drawing
from samples.generator.habits import HABITS, drawn_with, photo_with, random_habits, sheet_with
from samples.generator.handwriting import Handwriting
from samples.generator.paper import RealPaper
from samples.generator.render import to_px
from samples.generator.scenes import random_style
from samples.generator.strokes import chance, pick
from vision.arrays import Image
from vision.read.ink import PX_PER_MM, ink_map

# This share of sheets is plain and mostly crowded, so that ordinary battles are still read well.
_PLAIN_SHARE = 0.35


@dataclass(frozen=True)
class Example:
    drawing: Drawing
    px_per_mm: float
    ink: Image  # (height, width, 3) uint8


def random_example(rng: Generator, handwriting: Handwriting, real: RealPaper | None) -> Example:
    """A battle with random habits, photographed and turned into an ink map."""
    style, habits = random_style(rng), random_habits(rng)
    if chance(rng, _PLAIN_SHARE):
        habits = [HABITS[name] for name in ("written-x", "many-attacks", "many-arrows") if chance(rng, 0.3)]
        style = replace(style, turns=max(style.turns, int(rng.integers(1, 22))))
    else:
        # A crowded sheet in crayon is past anyone's reading, and teaches nothing.
        style = replace(style, turns=min(style.turns, int(rng.integers(7, 20))))
    drawing = drawn_with(rng, habits, style, handwriting)
    # The reader has to guess the paper's size, so it may see everything a little large or small.
    px_per_mm = PX_PER_MM * float(np.exp(rng.normal(0, pick(rng, [0.04, 0.14], [4, 1]))))
    px_per_mm = float(np.clip(px_per_mm, 2.2, 4.3))
    sheet = sheet_with(rng, habits, drawing, px_per_mm, real)
    height, width = sheet.shape[:2]
    if chance(rng, 0.2):
        tip = np.array([rng.uniform(-3, 20) * px_per_mm, rng.uniform(0, height)])
        light.add_finger(rng, sheet, tip, np.pi + rng.normal(0, 0.5), px_per_mm)
    if chance(rng, 0.3):
        # A sliver of table, where the outline was a little off.
        sliver = np.array(
            [[0, 0], [width, 0], [width, rng.uniform(-4, 6)], [0, rng.uniform(-4, 6)]], np.int32
        )
        cv2.fillPoly(sheet, [sliver], rng.uniform(0.1, 0.7, 3).tolist())
    blur_px = pick(rng, [rng.uniform(0.3, 0.6), rng.uniform(0.6, 1.2)], [2, 1])
    photo = light.captured(rng, light.lit(rng, sheet, px_per_mm), blur_px, rng.uniform(0.001, 0.013))
    photo = photo_with(rng, habits, photo, px_per_mm)
    if chance(rng, 0.1):
        grey = cv2.cvtColor(photo, cv2.COLOR_BGR2GRAY)
        # Black and white would make a faint double as dark as its mark.
        photo = np.dstack([_photocopied(rng, grey) if len(habits) < 3 and chance(rng, 0.7) else grey] * 3)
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
