"""Batches and loss for the network that reads letters and digits."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from samples.training.examples import Example, glyph_examples
from samples.training.loop import Batch
from vision.arrays import Image
from vision.read.layers import network_input

CROPS_PER_BATCH = 96
# Each glyph on a sheet is cropped this many times, in different poses.
COPIES = 14
STEPS_PER_SHEET = 5


def batches(rng: Generator, draw: Callable[[], Example]) -> Iterator[Batch]:
    pool: list[tuple[Image, int]] = []
    while True:
        for _ in range(1 if pool else 100):
            pool += glyph_examples(rng, draw(), COPIES)
        for _ in range(STEPS_PER_SHEET):
            crops, classes = zip(
                *(pool[i] for i in rng.integers(len(pool), size=CROPS_PER_BATCH)), strict=True
            )
            contrast = rng.uniform(0.6, 1.3, (CROPS_PER_BATCH, 1, 1, 1)).astype(np.float32)
            yield torch.from_numpy(network_input(np.stack(crops))[:, None] * contrast), torch.tensor(classes)


def loss(outputs: Tensor, classes: Tensor) -> Tensor:
    return torch.nn.functional.cross_entropy(outputs.flatten(1), classes, label_smoothing=0.01)
