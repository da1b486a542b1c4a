"""Trains the network that finds the sheet in a photo: `python -m samples.training.outline --help`.

It needs no outside data, and about ten minutes of one core.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

import vision.read
from samples.training.loop import Batch, Run, train
from samples.training.networks import OutlineNetwork
from samples.training.outline_scenes import make_stock, random_photo
from vision.arrays import Image
from vision.page.outline.mask_input import CELL_PX, SLOPE_DOWN, SLOPE_RIGHT, network_input

_BATCH = 8
# A photo costs more to make than to learn from, so each is kept and shown again, flipped another way.
_NEW_PHOTOS_A_BATCH, _FIRST_PHOTOS = 2, 200
# Cells beside the rim count this many times more.
_RIM_WEIGHT = 4.0


def batches(rng: Generator) -> Iterator[Batch]:
    """Inputs, and for each cell the share of it that is a top sheet, and that is such a sheet's rim."""
    stock = make_stock(rng)
    kept = [_example(*random_photo(rng, stock)) for _ in range(_FIRST_PHOTOS)]
    while True:
        kept += [_example(*random_photo(rng, stock)) for _ in range(_NEW_PHOTOS_A_BATCH)]
        # Newer photos are drawn more often, since they have been seen less.
        chosen = (len(kept) * rng.random(_BATCH) ** 0.4).astype(int)
        examples = [_flipped(rng, *kept[each]) for each in chosen]
        yield tuple(
            torch.from_numpy(np.stack(each)).contiguous(memory_format=torch.channels_last)
            for each in zip(*examples, strict=True)
        )


def loss(outputs: Tensor, truth: Tensor) -> Tensor:
    logits = nn.functional.pixel_shuffle(outputs, 2)
    misses = nn.functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    return (misses * (1 + _RIM_WEIGHT * truth[:, 1:])).mean()


def _flipped(rng: Generator, cells: Image, truth: Image) -> tuple[Image, Image]:
    right, down = rng.choice([-1, 1], 2)
    cells = cells[:, ::down, ::right].astype(np.float32)
    cells[SLOPE_RIGHT] *= right
    cells[SLOPE_DOWN] *= down
    return cells, truth[:, ::down, ::right] / np.float32(255)


def _example(photo: Image, labels: Image) -> tuple[Image, Image]:
    rim = cv2.morphologyEx(labels, cv2.MORPH_GRADIENT, np.ones((2 * CELL_PX - 1,) * 2, np.uint8))
    truth = [
        cv2.resize(
            (each > 0).astype(np.uint8) * 255,
            None,
            fx=1 / CELL_PX,
            fy=1 / CELL_PX,
            interpolation=cv2.INTER_AREA,
        )
        for each in (labels, rim)
    ]
    return network_input(photo).astype(np.float16), np.array(truth)


@click.command(context_settings={"show_default": True})
@click.option("--steps", default=3800)
@click.option("--rate", default=2.5e-3, help="The highest learning rate.")
@click.option("--checkpoint", default="build/checkpoints/outline.pt", type=click.Path(path_type=Path))
@click.option("--seed", default=1, help="Of the photos. Weights learn most from unseen ones.")
@click.option("--from-nothing", is_flag=True, help="Start from random weights. Give it twice the rate.")
def main(steps: int, rate: float, checkpoint: Path, seed: int, from_nothing: bool) -> None:
    """Train the outline network on generated tables, and write it among the package's weights."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    shipped = Path(vision.read.__file__).parent / "weights" / "outline.onnx"
    run = Run(steps, rate, checkpoint, shipped, None if from_nothing else shipped)
    train(OutlineNetwork(), batches(np.random.default_rng(seed)), loss, run)


if __name__ == "__main__":
    main()
