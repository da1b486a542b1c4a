"""Rebuilds the reader's weights: `python -m samples.training --help`."""

from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
import torch

import vision.read
from samples.generator.handwriting import Handwriting
from samples.generator.paper import RealPaper
from samples.training import close_ups, glyphs, ink
from samples.training.examples import random_example
from samples.training.loop import Run, train
from samples.training.networks import CloseUpNetwork, GlyphNetwork, InkNetwork

_SHIPPED = Path(vision.read.__file__).parent / "weights"
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("--handwriting", required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--real-ink", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--ink-steps", default=28_000, help="0 leaves the ink network as it is.")
@click.option("--glyph-steps", default=24_000, help="0 leaves the glyph network as it is.")
@click.option("--close-up-steps", default=12_000, help="0 leaves the close-up network as it is.")
@click.option(
    "--checkpoints", default="build/checkpoints", type=_FOLDER, help="Training goes on from any here."
)
@click.option("--out", default=_SHIPPED, type=_FOLDER, show_default="the package's weights")
@click.option("--rate", default=3e-3, help="The highest learning rate; use less to go on from a checkpoint.")
@click.option("--seed", default=0)
def main(
    handwriting: Path,
    real_ink: Path,
    ink_steps: int,
    glyph_steps: int,
    close_up_steps: int,
    checkpoints: Path,
    out: Path,
    rate: float,
    seed: int,
) -> None:
    """Train the reader's networks on generated sheets, on one core."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    draw = partial(random_example, rng, Handwriting(handwriting), RealPaper(real_ink))
    for folder in (checkpoints, out):
        folder.mkdir(parents=True, exist_ok=True)
    for name, network, task, sheets, steps in (
        ("ink", InkNetwork(), ink, draw, ink_steps),
        ("glyphs", GlyphNetwork(), glyphs, draw, glyph_steps),
        # Last, as it learns from the doubts of the package's ink network. Crowded sheets hold more of those.
        ("close-ups", CloseUpNetwork(), close_ups, partial(draw, extra_turns=9), close_up_steps),
    ):
        if steps:
            run = Run(steps, rate, checkpoints / f"{name}.pt", out / f"{name}.onnx")
            train(network, task.batches(rng, sheets), task.loss, run)


main()
