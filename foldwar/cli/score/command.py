"""`foldwar score`: what every mark on a sheet hit, and who won."""

import json
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from foldwar.cli.options import rules_option
from foldwar.cli.photos import paper_option, photo_files
from foldwar.cli.score.batch import Batch
from foldwar.cli.score.output import print_failure, print_score
from foldwar.cli.score.summary import print_csv, print_summary
from rules.house import HouseRules
from vision.report.result import Score
from vision.report.scoring import Failed

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--summary", is_flag=True, help="Print only one line a sheet.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet, one row a sheet.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a photo.")
@click.option(
    "--picture",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="Save the annotated sheet as this .png or .jpg, numbered if there are several, or into this folder.",
)
@paper_option
@rules_option
def score(
    photos: tuple[str, ...],
    summary: bool,
    as_csv: bool,
    as_json: bool,
    picture: Path | None,
    paper: tuple[float, float] | None,
    rules: HouseRules,
) -> None:
    """Say what every mark on a sheet hit, and who won. A PHOTO may also be a PDF or a folder."""
    if summary + as_csv + as_json > 1:
        raise click.UsageError("Choose one of --summary, --csv and --json.")
    in_full = not (summary or as_csv or as_json)
    batch, files = Batch(rules, paper, _picture_suffix(picture)), photo_files(photos)
    console, errors = Console(highlight=False), Console(stderr=True, highlight=False)
    outcomes: list[Score | Failed] = []
    all_saved, quiet = True, len(files) < 2 or not errors.is_terminal
    with Progress(console=errors, transient=True, disable=quiet, redirect_stdout=console.is_terminal) as bar:
        for number, pages in enumerate(bar.track(batch.answers(files), len(files), description="Reading"), 1):
            for answer in pages:
                outcomes.append(outcome := answer.outcome)
                if as_json:
                    print(json.dumps(outcome.as_json()), flush=True)
                elif in_full and isinstance(outcome, Failed):
                    print_failure(errors, outcome)
                elif in_full and isinstance(outcome, Score):
                    print_score(console, outcome, named=len(files) > 1 or len(pages) > 1)
                if picture and answer.picture:
                    target = _picture_path(picture, outcome, number if len(files) > 1 else None)
                    all_saved &= _saved(errors, target, answer.picture, files)
    if as_csv:
        print_csv(outcomes)
    elif summary:
        print_summary(console, outcomes)
    elif in_full and len(outcomes) > 1:
        console.rule("Summary", characters="=")
        print_summary(console, outcomes)
    raise SystemExit(int(not all_saved or any(isinstance(each, Failed) for each in outcomes)))


def _picture_suffix(picture: Path | None) -> str | None:
    if picture is None:
        return None
    if picture.is_dir():
        return ".png"
    if picture.suffix.lower() not in _PICTURE_SUFFIXES:
        raise click.BadParameter("Name a .png or .jpg file, or a folder that exists.", param_hint="--picture")
    return picture.suffix.lower()


def _picture_path(out: Path, outcome: Score | Failed, number: int | None) -> Path:
    numbers = "".join(f"-{each}" for each in (number, outcome.page) if each)
    if out.is_dir():
        return out / f"{Path(outcome.file or '').stem}-ruled{numbers}.png"
    return out.with_stem(out.stem + numbers)


def _saved(errors: Console, target: Path, picture: bytes, photos: list[str]) -> bool:
    try:
        if any(target.resolve() == Path(photo).resolve() for photo in photos):
            raise FileExistsError(0, "that is the photo itself")
        target.write_bytes(picture)
    except OSError as error:
        errors.print(
            f"The picture was not saved as {target} ({error.strerror}). Choose another name.", markup=False
        )
        return False
    return True
