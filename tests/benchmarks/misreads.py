"""Grades the reader on a folder of misread files: `make bench SHEETS=folder`."""

from pathlib import Path

import click
import cv2
from rich.console import Console
from rich.table import Table
from rich.text import Text

import foldwar
from rules.mending.items import BadMending
from samples import misreads
from samples.grading import Grades

FIGURES = ("rulings", "pieces", "kinds", "lives", "sure_wrong", "asks")


def score(sheet):
    try:
        return foldwar.score(cv2.imencode(".png", sheet.misread.photo)[1].tobytes()).as_json()
    except foldwar.Unreadable:
        return {}


def row(grades):
    shown = ("-" if percent is None else f"{percent:.1f}" for percent in map(grades.percent, FIGURES))
    return *shown, str(grades.counts["rulings"])


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder):
    """Reads each photo afresh, and compares that with its players' correction."""
    files = misreads.misread_files(folder)
    if not files:
        raise click.ClickException(f"There is no misread file (.zip) in {folder}.")
    table, total, damaged = Table("file", *FIGURES, "marks", title="Accuracy in %"), Grades(), 0
    for file in files:
        try:
            sheet = misreads.load(file)
        except (foldwar.Unreadable, BadMending) as error:
            click.echo(f"{file}: {error}", err=True)
            damaged += 1
            continue
        truth, scored, own = sheet.truth(), score(sheet), Grades()
        for grades in (own, total):
            grades.add(truth, scored)
        table.add_row(Text(file.name), *row(own))
    table.add_row("all", *row(total), style="bold")
    Console(width=120).print(table)
    raise SystemExit(int(damaged > 0))


if __name__ == "__main__":
    main()
