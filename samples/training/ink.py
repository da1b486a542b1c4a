"""Batches and loss for the ink network."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from samples.generator.strokes import chance
from samples.training.examples import Example, Targets, targets
from samples.training.loop import Batch
from vision.arrays import Image
from vision.read.layers import CHANCE_LAYERS, STRIDE, Layer, network_input

# 117 mm: on smaller crops, dashes read as limbs.
CROP_PX = 352
CROPS_PER_BATCH = 3
# Drawing a sheet takes as long as a step, so each is kept a while and cropped many ways.
POOL_SHEETS = 600
STEPS_PER_SHEET = 4

_EMPHASIS = {Layer.RING: 0.7, Layer.BODY: 2, Layer.ARM: 2, Layer.LEG: 2, Layer.DASH: 3, Layer.FORT_FILL: 0.15}
_EMPHASIS |= {Layer.FORT_LINE: 1, Layer.CROSS: 14, Layer.LETTER: 2.5}
_EMPHASIS |= dict.fromkeys([Layer.HEAD, Layer.MINE, Layer.STRUCK_HEAD, Layer.STRUCK_MINE], 10)
_WEIGHTS = torch.tensor([_EMPHASIS.get(Layer(layer), 5) for layer in range(CHANCE_LAYERS)])[:, None, None]


def batches(rng: Generator, draw: Callable[[], Example]) -> Iterator[Batch]:
    pool: deque[tuple[Image, Targets]] = deque(maxlen=POOL_SHEETS)
    while True:
        for _ in range(1 if pool else POOL_SHEETS // 6):
            example = draw()
            pool.append((example.ink, targets(example)))
        for _ in range(STEPS_PER_SHEET):
            crops = [_crop(rng, *pool[rng.integers(len(pool))]) for _ in range(CROPS_PER_BATCH)]
            yield tuple(
                torch.from_numpy(np.stack(each)).permute(0, 3, 1, 2) for each in zip(*crops, strict=True)
            )


def _crop(rng: Generator, ink: Image, truth: Targets) -> tuple[Image, Image, Image]:
    cells = CROP_PX // STRIDE
    # Corners drawn past the edge are pulled back, so that the edges are seen as often as the middle.
    corners = [
        [
            int(np.clip(rng.integers(-40, side - cells + 40), 0, side - cells))
            for side in truth.chances.shape[:2]
        ]
        for _ in range(2)
    ]
    windows = [(slice(top, top + cells), slice(left, left + cells)) for top, left in corners]
    rows, columns = max(windows, key=lambda each: truth.chances[each][::3, ::3, : Layer.FORT_LINE].sum())
    pixels = ink[rows.start * STRIDE : rows.stop * STRIDE, columns.start * STRIDE : columns.stop * STRIDE]
    chances, measures = truth.chances[rows, columns], truth.measures[rows, columns].astype(np.float32)
    if chance(rng, 0.5):
        pixels, chances, measures = (each.swapaxes(0, 1) for each in (pixels, chances, measures))
        measures = measures[..., [1, 0, 2]]
    for axis in (0, 1):
        if chance(rng, 0.5):
            pixels, chances, measures = (np.flip(each, axis) for each in (pixels, chances, measures))
            measures[..., 1 - axis] *= -1
    contrast = np.float32(rng.uniform(0.75, 1.2))
    return network_input(np.ascontiguousarray(pixels)) * contrast, chances, measures


def loss(outputs: Tensor, chances: Tensor, measures: Tensor) -> Tensor:
    logits, wanted = outputs[:, :CHANCE_LAYERS], chances.float() / 255
    surprise = torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    # Cells that are already right count for less.
    focus = 0.4 + (logits.detach().sigmoid() - wanted).abs()
    known = ~measures.isnan()
    misses = (outputs[:, CHANCE_LAYERS:] - measures.nan_to_num()).abs() * known
    cells = wanted[:, 0].numel()
    return (
        20
        * ((surprise * focus * _WEIGHTS).sum() + 0.6 * misses[:, :2].sum() + 2 * misses[:, 2].sum())
        / cells
    )
