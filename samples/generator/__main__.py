"""Writes photos with their truth: `python -m samples.generator --help`."""

import json
from pathlib import Path

import click

from samples.generator.handwriting import Handwriting
from samples.generator.sets import SETS, sample


@click.command(context_settings={"show_default": True})
@click.argument("kind", type=click.Choice(list(SETS)))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--count", default=10)
@click.option("--seed", default=0, help="That of the first photo; each further one takes the next.")
@click.option("--handwriting", multiple=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(kind: str, folder: Path, count: int, seed: int, handwriting: tuple[Path, ...]) -> None:
    """Draw sheets of one KIND, and write a .jpg and a .json of each into FOLDER."""
    folder.mkdir(parents=True, exist_ok=True)
    script = Handwriting(*handwriting)
    for each in range(seed, seed + count):
        drawn = sample(SETS[kind], each, script)
        (folder / f"{each:03}.jpg").write_bytes(drawn.jpeg)
        (folder / f"{each:03}.json").write_text(json.dumps(drawn.truth), encoding="utf-8")


main()
