"""Batches and loss for the ink network."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from samples.generator.strokes import chance
from samples.training.labels import CROP_PX, Labelled
from samples.training.loop import Batch
from samples.training.store import Store
from vision.arrays import Image
from vision.read.layers import CHANCE_LAYERS, STRIDE, Layer, network_input

CROPS_PER_BATCH = 3
# Corners are drawn this far past the edge and pulled back, so that edges are seen as often as the middle.
_OVERHANG_CELLS = 40

_EMPHASIS = {Layer.RING: 0.7, Layer.BODY: 2, Layer.ARM: 2, Layer.LEG: 2, Layer.DASH: 3, Layer.FORT_FILL: 0.15}
_EMPHASIS |= {Layer.FORT_LINE: 1, Layer.CROSS: 22, Layer.LETTER: 2.5, Layer.STRUCK_FORT: 0.2}
_EMPHASIS |= dict.fromkeys([Layer.HEAD, Layer.MINE, Layer.STRUCK_HEAD, Layer.STRUCK_MINE], 10)
_WEIGHTS = torch.tensor([_EMPHASIS.get(Layer(layer), 5) for layer in range(CHANCE_LAYERS)])[:, None, None]


def batches(rng: Generator, store: Store) -> Iterator[Batch]:
    while True:
        crops = [_crop(rng, sheet) for sheet in store.some(rng, CROPS_PER_BATCH)]
        yield tuple(torch.from_numpy(np.stack(each)).permute(0, 3, 1, 2) for each in zip(*crops, strict=True))


def _crop(rng: Generator, sheet: Labelled) -> tuple[Image, Image, Image, Image]:
    """The ink, chances, measures and known layers of the busier of two random squares, flipped at random."""
    side = CROP_PX // STRIDE
    room = np.array(sheet.ink.shape[:2]) // STRIDE - side
    corners = np.clip(rng.integers(-_OVERHANG_CELLS, room + _OVERHANG_CELLS, (2, 2)), 0, room)
    inside: Image = np.asarray(
        ((sheet.cells >= corners[:, None]) & (sheet.cells < corners[:, None] + side)).all(axis=2)
    )
    busier = (inside & (sheet.chances[:, Layer.FORT_FILL] == 0)).sum(axis=1).argmax()
    (top, left), kept = corners[busier] * STRIDE, inside[busier]
    pixels, cells = sheet.ink[top : top + CROP_PX, left : left + CROP_PX], sheet.cells[kept] - corners[busier]
    chances: Image = np.zeros((side, side, CHANCE_LAYERS), np.uint8)
    measures: Image = np.full((side, side, 3), np.nan, np.float32)
    chances[*cells.T], measures[*cells.T] = sheet.chances[kept], sheet.measures[kept]
    if chance(rng, 0.5):
        pixels, chances, measures = (each.swapaxes(0, 1) for each in (pixels, chances, measures))
        measures = measures[..., [1, 0, 2]]
    for axis in (0, 1):
        if chance(rng, 0.5):
            pixels, chances, measures = (np.flip(each, axis) for each in (pixels, chances, measures))
            measures[..., 1 - axis] *= -1
    contrast = np.float32(rng.uniform(0.7, 1.2))
    return network_input(np.ascontiguousarray(pixels)) * contrast, chances, measures, sheet.known[None, None]


def loss(outputs: Tensor, chances: Tensor, measures: Tensor, known: Tensor) -> Tensor:
    outputs = torch.nn.functional.pixel_shuffle(outputs, 2)
    logits, wanted = outputs[:, :CHANCE_LAYERS], chances.float() / 255
    surprise = torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    # Cells that are already right count for less.
    focus = 0.4 + (logits.detach().sigmoid() - wanted).abs()
    misses = (outputs[:, CHANCE_LAYERS:] - measures.nan_to_num()).abs() * ~measures.isnan()
    cells = wanted[:, 0].numel()
    return (
        20
        * ((surprise * focus * (known * _WEIGHTS)).sum() + 0.6 * misses[:, :2].sum() + 2 * misses[:, 2].sum())
        / cells
    )
