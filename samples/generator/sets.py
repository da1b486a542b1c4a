"""Named kinds of photo, each drawn from a seed together with its truth."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from samples.generator import camera
from samples.generator.camera import Device, Shot
from samples.generator.drawing import Drawing
from samples.generator.hands import Hand
from samples.generator.handwriting import Handwriting
from samples.generator.paper import Paper, blank
from samples.generator.render import inked
from samples.generator.scenes import Style, random_scene
from samples.generator.truth import truth

DRAWN_PX_PER_MM = 6.0


@dataclass(frozen=True)
class Recipe:
    device: Device
    style: Style
    paper: Paper | None = None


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
HABITS = {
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
SETS |= {name: Recipe(camera.PHONE, style) for name, style in HABITS.items()}


def sample(recipe: Recipe, seed: int, handwriting: Handwriting | None = None) -> Sample:
    rng = np.random.default_rng(seed)
    drawing = random_scene(rng, recipe.style, handwriting or Handwriting(), recipe.paper)
    shot = photo_of(rng, drawing, recipe.device)
    return Sample(as_jpeg(shot), truth(drawing, shot))


def photo_of(rng: np.random.Generator, drawing: Drawing, device: Device) -> Shot:
    sheet = inked(rng, drawing, blank(rng, drawing.paper, DRAWN_PX_PER_MM), DRAWN_PX_PER_MM)
    return camera.shoot(rng, sheet, drawing.paper, device)


def as_jpeg(shot: Shot, quality: int = 88) -> bytes:
    return cv2.imencode(".jpg", shot.pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
