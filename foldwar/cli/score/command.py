"""`foldwar score`: what every mark on a sheet hit, and who won."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import click
import cv2
from rich.console import Console
from rich.progress import Progress

from foldwar.cli.options import rules_option
from foldwar.cli.photos import paper_option, photo_files
from foldwar.cli.score.output import print_failure, print_score
from rules.house import HouseRules
from vision.decode import file_bytes
from vision.errors import Unreadable
from vision.report import pictures
from vision.report.result import Score
from vision.report.scoring import Failed, Scored, score_pages

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# Each photo being read holds about 200 MB.
_MOST_WORKERS = 2


@dataclass(frozen=True)
class _Answer:
    outcome: Score | Failed
    picture: bytes | None = None


@click.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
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
    as_json: bool,
    picture: Path | None,
    paper: tuple[float, float] | None,
    rules: HouseRules,
) -> None:
    """Say what every mark on a sheet hit, and who won. A PHOTO may also be a PDF or a folder."""
    files = photo_files(photos)
    if picture and not picture.is_dir() and picture.suffix.lower() not in _PICTURE_SUFFIXES:
        raise click.BadParameter("Name a .png or .jpg file, or a folder that exists.", param_hint="--picture")
    suffix = (".png" if picture.is_dir() else picture.suffix.lower()) if picture else None

    def answers(file: str) -> list[_Answer]:
        try:
            return [_answer(each, suffix) for each in score_pages(file_bytes(Path(file)), file, rules, paper)]
        except Unreadable as error:
            return [_Answer(Failed(file, None, error))]

    console, errors, failed = Console(highlight=False), Console(stderr=True, highlight=False), False
    quiet = len(files) < 2 or not errors.is_terminal
    with Progress(
        console=errors, transient=True, disable=quiet, redirect_stdout=console.is_terminal
    ) as progress:
        for number, pages in enumerate(
            progress.track(_in_order(answers, files), len(files), description="Reading"), 1
        ):
            for answer in pages:
                outcome = answer.outcome
                failed |= isinstance(outcome, Failed)
                if as_json:
                    print(json.dumps(outcome.as_json()), flush=True)
                elif isinstance(outcome, Failed):
                    print_failure(errors, outcome)
                else:
                    print_score(console, outcome, named=len(files) > 1 or len(pages) > 1)
                if picture and answer.picture:
                    target = _picture_path(picture, outcome, number if len(files) > 1 else None)
                    failed |= not _saved(errors, target, answer.picture, files)
    raise SystemExit(int(failed))


def _answer(outcome: Scored | Failed, suffix: str | None) -> _Answer:
    if isinstance(outcome, Failed):
        return _Answer(outcome)
    if not suffix:
        return _Answer(outcome.score)
    sheet = pictures.clean_sheet(outcome.reading.page)
    drawn = pictures.annotated(sheet, outcome.rulings, outcome.rules.mark_sizes, outcome.score.verdict.text)
    return _Answer(outcome.score, pictures.encode(drawn, suffix))


def _in_order(answers: Callable[[str], list[_Answer]], files: list[str]) -> Iterator[list[_Answer]]:
    """Reads photos side by side, only a few ahead of the one being printed."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(len(files), cores, _MOST_WORKERS)
    cv2.setNumThreads(max(1, cores // workers))
    with ThreadPoolExecutor(workers) as pool:
        waiting: deque[Future[list[_Answer]]] = deque()
        for file in files:
            waiting.append(pool.submit(answers, file))
            if len(waiting) > workers:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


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
