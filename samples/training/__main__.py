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
from samples.misreads import load, misread_files
from samples.training import close_ups, glyphs, ink
from samples.training.examples import random_example
from samples.training.loop import Run, train
from samples.training.misreads import COPIES, label_misread
from samples.training.networks import CloseUpNetwork, GlyphNetwork, InkNetwork
from samples.training.store import Store

_SHIPPED = Path(vision.read.__file__).parent / "weights"
_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option(
    "--strokes",
    required=True,
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of real handwriting or doodles. Give it once for each.",
)
@click.option("--real-ink", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--misreads",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of misread files to learn from too.",
)
@click.option("--sheets", default=2000, help="How many to draw. Each takes 2.5 MB in the build folder.")
@click.option("--first-seed", default=10_000, help="Of the sheets. Weights learn most from unseen ones.")
@click.option("--ink-steps", default=6500, help="0 leaves the ink network as it is.")
@click.option("--glyph-steps", default=2000, help="0 leaves the glyph network as it is.")
@click.option("--close-up-steps", default=4000, help="0 leaves the close-up network as it is.")
@click.option(
    "--start", default=_SHIPPED, type=_FOLDER, show_default="the package's", help="Weights to go on from."
)
@click.option("--from-nothing", is_flag=True, help="Start from random weights. Give it five times the steps.")
@click.option("--build", default="build/training", type=_FOLDER, help="For sheets and checkpoints.")
@click.option("--out", default=_SHIPPED, type=_FOLDER, show_default="the package's weights")
@click.option("--rate", default=1.2e-3, help="The highest learning rate.")
def main(
    strokes: tuple[Path, ...],
    real_ink: Path,
    misreads: Path | None,
    sheets: int,
    first_seed: int,
    ink_steps: int,
    glyph_steps: int,
    close_up_steps: int,
    start: Path,
    from_nothing: bool,
    build: Path,
    out: Path,
    rate: float,
) -> None:
    """Train the reader's networks on generated sheets, on one core. A run that was stopped goes on."""
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    store, rng = Store(build / "sheets"), np.random.default_rng(0)
    for folder in (store.folder, out):
        folder.mkdir(parents=True, exist_ok=True)
    draw = partial(random_example, handwriting=Handwriting(*strokes), real=RealPaper(real_ink))
    store.fill(range(first_seed, first_seed + sheets), draw)
    for misread in misread_files(misreads) if misreads else ():
        store.add(f"misread-{misread.stem}", label_misread(rng, load(misread)), COPIES)
    for name, network, task, steps, frozen_share in (
        # Its batches are three crops, whose statistics are unlike those of a whole sheet.
        ("ink", InkNetwork(), ink, ink_steps, 0.35),
        ("glyphs", GlyphNetwork(), glyphs, glyph_steps, 0.0),
        # Last, as it learns from the doubts of the package's ink network.
        ("close-ups", CloseUpNetwork(), close_ups, close_up_steps, 0.0),
    ):
        if steps:
            file = f"{name}.onnx"
            run = Run(
                steps,
                rate,
                build / f"{name}.pt",
                out / file,
                None if from_nothing else start / file,
                frozen_share,
            )
            train(network, task.batches(rng, store), task.loss, run)


main()
