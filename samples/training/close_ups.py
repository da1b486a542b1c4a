"""Batches and loss for the network that takes a second look at circles and crossings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from samples.generator.render import to_px
from samples.generator.strokes import Points, chance
from samples.training.examples import Example, centre_layer
from samples.training.loop import Batch
from vision.arrays import Image
from vision.page import Flat
from vision.read import layers
from vision.read.ink import PX_PER_MM
from vision.read.layers import CIRCLE_KINDS, Layer
from vision.read.networks import Maps, ink_maps

CIRCLES_PER_BATCH, CROSSINGS_PER_BATCH = 36, 60
STEPS_PER_SHEET = 3
# What the ink network is already sure of teaches little, so only these shares of it are kept.
_EASY_CIRCLES, _EASY_CROSSES = 0.5, 0.15


@dataclass(frozen=True)
class _Spot:
    grey_ink: Image
    centre_px: Points
    side_mm: float
    answer: int


def batches(rng: Generator, draw: Callable[[], Example]) -> Iterator[Batch]:
    circles: list[_Spot] = []
    crossings: list[_Spot] = []
    while True:
        for _ in range(1 if circles else 200):
            example = draw()
            maps = ink_maps(Flat(example.ink, example.px_per_mm, (0, 0)))
            circles += _circles(rng, example, maps)
            crossings += _crossings(rng, example, maps)
        for _ in range(STEPS_PER_SHEET):
            spots = [circles[i] for i in rng.integers(len(circles), size=CIRCLES_PER_BATCH)]
            spots += [crossings[i] for i in rng.integers(len(crossings), size=CROSSINGS_PER_BATCH)]
            crops = layers.network_input(np.stack([_posed(rng, spot) for spot in spots]))[:, None]
            contrast = rng.uniform(0.7, 1.25, (len(spots), 1, 1, 1)).astype(np.float32)
            yield torch.from_numpy(crops * contrast), torch.tensor([spot.answer for spot in spots])


def loss(outputs: Tensor, answers: Tensor) -> Tensor:
    logits, split = outputs.flatten(1), CIRCLES_PER_BATCH
    of_circles = torch.nn.functional.cross_entropy(logits[:split, :-1], answers[:split], label_smoothing=0.01)
    of_crossings = torch.nn.functional.binary_cross_entropy_with_logits(
        logits[split:, -1], answers[split:].float()
    )
    return of_circles + of_crossings


def _circles(rng: Generator, example: Example, maps: Maps) -> Iterator[_Spot]:
    for circle in example.drawing.circles:
        centre_px, kind = to_px(example.drawing.paper, circle.at, example.px_per_mm), centre_layer(circle)
        at = maps.flat.to_mm(centre_px)
        easy = maps.at(kind, at) > 0.97 * sum(maps.at(each, at) for each in CIRCLE_KINDS)
        if not circle.erased and (not easy or chance(rng, _EASY_CIRCLES)):
            side_mm = layers.circle_crop_mm(circle.radius_mm) * example.px_per_mm / PX_PER_MM
            yield _Spot(maps.grey_ink, centre_px, side_mm, CIRCLE_KINDS.index(kind))


def _crossings(rng: Generator, example: Example, maps: Maps) -> Iterator[_Spot]:
    """Wherever the ink network suspects an X, rightly or not."""
    crosses_px = [to_px(example.drawing.paper, at, example.px_per_mm) for at in example.drawing.crosses]
    for at, peak in maps.peaks(maps.layers[Layer.CROSS], 0.07, 2.0):
        centre_px = maps.flat.to_px(at)
        off_mm = min((np.hypot(*(each - centre_px)) for each in crosses_px), default=np.inf) / PX_PER_MM
        if not 2 < off_mm < 3 and (peak < 0.8 or off_mm > 3 or chance(rng, _EASY_CROSSES)):
            yield _Spot(maps.grey_ink, centre_px, layers.CROSSING_CROP_MM, int(off_mm < 3))


def _posed(rng: Generator, spot: _Spot) -> Image:
    # An X stands about square to the paper, so it is turned only a little between quarter turns.
    turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.2)
    centre_px, side_mm = spot.centre_px + rng.normal(0, 0.6, 2), spot.side_mm * rng.uniform(0.88, 1.12)
    crop = layers.square_crop(spot.grey_ink, centre_px, side_mm, layers.CLOSE_UP_PX, turn)
    return crop[:, ::-1] if chance(rng, 0.5) else crop
