"""Batches and loss for the network that takes a second look at each suspected X."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from samples.generator.render import to_px
from samples.generator.strokes import Points, chance
from samples.training.examples import Example
from samples.training.loop import Batch
from vision.arrays import Image
from vision.page import FlatSheet
from vision.read import layers
from vision.read.ink import PX_PER_MM
from vision.read.layers import Layer
from vision.read.networks import ink_maps

CROPS_PER_BATCH = 96
STEPS_PER_SHEET = 3
_FAINTEST_PEAK = 0.07
# An X that the ink network is already sure of teaches little, so only a share of them is kept.
_EASY_PEAK, _EASY_SHARE = 0.8, 0.15
# A peak between these distances from an X is neither on it nor clear of it.
_ON_MM, _CLEAR_MM = 2.0, 3.0


@dataclass(frozen=True)
class _Suspect:
    grey_ink: Image
    centre_px: Points
    is_cross: bool


def batches(rng: Generator, draw: Callable[[], Example]) -> Iterator[Batch]:
    pool: list[_Suspect] = []
    while True:
        for _ in range(1 if pool else 200):
            pool += _suspects(rng, draw())
        for _ in range(STEPS_PER_SHEET):
            chosen = [pool[i] for i in rng.integers(len(pool), size=CROPS_PER_BATCH)]
            crops = layers.network_input(np.stack([_posed(rng, each) for each in chosen]))[:, None]
            contrast = rng.uniform(0.7, 1.25, (CROPS_PER_BATCH, 1, 1, 1)).astype(np.float32)
            yield torch.from_numpy(crops * contrast), torch.tensor([each.is_cross for each in chosen])


def loss(outputs: Tensor, is_cross: Tensor) -> Tensor:
    return torch.nn.functional.binary_cross_entropy_with_logits(outputs.flatten(), is_cross.float())


def _suspects(rng: Generator, example: Example) -> Iterator[_Suspect]:
    """Wherever the ink network suspects an X, rightly or not."""
    maps = ink_maps(FlatSheet(example.ink, example.px_per_mm, (0, 0)))
    crosses_px = [to_px(example.drawing.paper, at, example.px_per_mm) for at in example.drawing.crosses]
    for at, peak in maps.peaks(maps.layers[Layer.CROSS], _FAINTEST_PEAK, 2.0):
        centre_px = maps.flat.to_px(at)
        off_mm = min((np.hypot(*(each - centre_px)) for each in crosses_px), default=np.inf) / PX_PER_MM
        if off_mm >= _CLEAR_MM or (off_mm <= _ON_MM and (peak < _EASY_PEAK or chance(rng, _EASY_SHARE))):
            yield _Suspect(maps.grey_ink, centre_px, bool(off_mm <= _ON_MM))


def _posed(rng: Generator, suspect: _Suspect) -> Image:
    # An X stands about square to the paper, so it is turned only a little between quarter turns.
    turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.2)
    centre_px = suspect.centre_px + rng.normal(0, 0.6, 2)
    side_mm = layers.CLOSE_UP_MM * rng.uniform(0.88, 1.12)
    crop = layers.square_crop(suspect.grey_ink, centre_px, side_mm, layers.CLOSE_UP_PX, turn)
    return crop[:, ::-1] if chance(rng, 0.5) else crop
