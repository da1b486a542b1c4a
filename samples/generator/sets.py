"""Named kinds of photo, each drawn from a seed together with its truth."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from samples.generator import camera
from samples.generator.camera import Device, Shot
from samples.generator.habits import HABITS, HELD_OUT, drawn_with, photo_with, random_habits, sheet_with
from samples.generator.hands import Hand
from samples.generator.handwriting import Handwriting
from samples.generator.paper import Paper
from samples.generator.scenes import Style
from samples.generator.truth import truth

DRAWN_PX_PER_MM = 6.0


@dataclass(frozen=True)
class Recipe:
    device: Device
    style: Style
    paper: Paper | None = None
    habits: tuple[str, ...] | None = ()  # names in `habits.HABITS`, or None for some at random


@dataclass(frozen=True)
class Sample:
    jpeg: bytes
    truth: dict[str, Any]


def _habit(**habits: Any) -> Callable[[Hand], Hand]:  # noqa: ANN401 - any field of a hand
    return lambda hand: replace(hand, **habits)


_TIDY = Style(5, mines=True, forts=True)
SETS = {
    "scan": Recipe(camera.SCANNER, _TIDY),
    "phone": Recipe(camera.PHONE, _TIDY),
    "webcam": Recipe(camera.WEBCAM, _TIDY),
    "12mp": Recipe(camera.TWELVE_MEGAPIXELS, _TIDY),
    "messy": Recipe(camera.PHONE, Style(18, mines=True, forts=True)),
    "freehand": Recipe(camera.PHONE, Style(5, freehand=True)),
}
# One child's habit each, on otherwise plain sheets.
_WAYS_OF_DRAWING = {
    "six-mm-heads": Style(5, freehand=True, habit=_habit(head_radius_mm=3.2, kind_as="nothing", bodies=True)),
    "bent-limbs": Style(5, freehand=True, habit=_habit(sloppy=1.8, bodies=True)),
    "faces-and-gear": Style(5, habit=_habit(kind_as="face", gear=1.0, bodies=True)),
    "letter-beside": Style(5, habit=_habit(kind_as="beside")),
    "kind-as-word": Style(5, habit=_habit(kind_as="word")),
    "tally-marks": Style(5, habit=_habit(life_as="tally")),
    "plus-for-x": Style(5, habit=_habit(cross_as="plus")),
    "dot-for-x": Style(5, habit=_habit(cross_as="dot")),
    "wobbly-dashes": Style(5, habit=_habit(dash_slip_mm=2.5)),
    "undrawn-crease": Style(5, crease_drawn=False),
}
SETS |= {name: Recipe(camera.PHONE, style) for name, style in _WAYS_OF_DRAWING.items()}
SETS |= {name: Recipe(camera.PHONE, Style(5, forts=True), habits=(name,)) for name in HABITS}
SETS["several-habits"] = Recipe(camera.PHONE, Style(5), habits=None)
SETS["held-out-habits"] = Recipe(camera.PHONE, Style(5), habits=HELD_OUT)


def sample(recipe: Recipe, seed: int, handwriting: Handwriting | None = None) -> Sample:
    """The photo that a seed gives, and its truth."""
    rng = np.random.default_rng(seed)
    habits = random_habits(rng) if recipe.habits is None else [HABITS[name] for name in recipe.habits]
    drawing = drawn_with(rng, habits, recipe.style, handwriting or Handwriting(), recipe.paper)
    shot = camera.shoot(rng, sheet_with(rng, habits, drawing, DRAWN_PX_PER_MM), drawing.paper, recipe.device)
    shot = replace(shot, pixels=photo_with(rng, habits, shot.pixels, shot.px_per_mm))
    return Sample(as_jpeg(shot), truth(drawing, shot))


def as_jpeg(shot: Shot, quality: int = 88) -> bytes:
    return cv2.imencode(".jpg", shot.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
