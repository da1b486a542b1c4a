"""`foldwar referee`: a battle, turn by turn, from its photos."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

import click

from foldwar import Question, Referee, Report
from foldwar.cli.options import rules_option
from foldwar.cli.photos import paper_option, photo_files
from foldwar.cli.referee.output import Printer, answered
from foldwar.cli.referee.steps import declaration, in_order_of_play
from rules.battle import IllegalAction
from rules.house import HouseRules
from rules.record import RecordError
from vision.decode import decode, file_bytes
from vision.errors import Unreadable
from vision.report.scoring import Failed

_Step = Callable[[Referee], Report | Question]


@click.command()
@click.argument("photos", metavar="SETUP PHOTO...", nargs=-1, required=True)
@click.option(
    "--json", "as_json", is_flag=True, help="Ask nothing, take the likeliest reading and print JSON."
)
@click.option(
    "--record", "record_path", type=click.Path(dir_okay=False, path_type=Path), help="Save the battle here."
)
@click.option("--sudden-death", is_flag=True, help="Play with the lower lives.")
@click.option(
    "--midway", is_flag=True, help="The first photo is of a battle under way: take its lives as written."
)
@click.option(
    "--fresh", metavar="PHOTO", multiple=True, help="This one of the photos is a fresh sheet to go on with."
)
@paper_option
@rules_option
def referee(
    photos: tuple[str, ...],
    as_json: bool,
    record_path: Path | None,
    sudden_death: bool,
    midway: bool,
    fresh: tuple[str, ...],
    paper: tuple[float, float] | None,
    rules: HouseRules,
) -> None:
    """Referee a battle from a photo of the armies and one after each turn.

    For a turn that leaves no ink, write pass, base or heal:MEDIC:PATIENT in its place among the photos.
    If it is the first turn, name the side: pass:north.
    """
    files = in_order_of_play(photo_files(photos))
    _check_options(files, fresh, record_path)
    rules = replace(rules, sudden_death=rules.sudden_death or sudden_death)
    assume = as_json or not sys.stdin.isatty()
    judge = Referee(rules, assume=assume, paper=paper, midway=midway)
    printer = Printer(
        judge, quiet=as_json, assumed=assume, ids=any(kind.action == "heal" for kind in rules.kinds)
    )
    turns: list[dict[str, Any]] = []
    failures: list[dict[str, Any]] = []
    for file, step in _steps(files, fresh):
        printer.announce(file)
        try:
            report = answered(judge, step(judge))
        except (Unreadable, ValueError) as error:
            failures.append(_failure_json(file, error))
            turns.append(failures[-1] | {"action": "none", "sure": False})
            printer.turned_down(file, error)
            continue
        _save(judge, record_path)
        printer.tell(report)
        if report.status != "set_up":
            turns.append({"file": file} | report.as_json())
    if not judge.scoreboard:
        if as_json:
            click.echo(json.dumps(failures[0]))
        raise SystemExit(1)
    soldiers = [asdict(soldier) for soldier in judge.soldiers]
    summary = json.dumps({"turns": turns, "soldiers": soldiers, "result": judge.result})
    click.echo(summary if as_json else f"\n{judge.scoreboard}")
    raise SystemExit(int(bool(failures)))


def _check_options(files: list[str], fresh: tuple[str, ...], record_path: Path | None) -> None:
    if strays := set(map(Path, fresh)) - set(map(Path, files[1:])):
        raise click.BadParameter(
            f"{strays.pop()} must also be listed among the photos, in its place.", param_hint="--fresh"
        )
    if record_path and any(record_path.resolve() == Path(file).resolve() for file in files):
        raise click.BadParameter("That is one of the photos. Name a .json file.", param_hint="--record")


def _steps(files: list[str], fresh: tuple[str, ...]) -> Iterator[tuple[str, _Step]]:
    """What to do for each declaration, photo, and page of a file of several."""
    for file in files:
        if declared := declaration(file):
            yield file, declared
            continue
        try:
            for photo in decode(file_bytes(Path(file))):
                yield file, partial(Referee.photo, photo=photo, fresh_sheet=Path(file) in map(Path, fresh))
        except Unreadable as error:
            yield file, partial(_fail, error)


def _fail(error: Unreadable, _: Referee) -> NoReturn:
    raise error


def _failure_json(file: str, error: Unreadable | ValueError) -> dict[str, Any]:
    if isinstance(error, Unreadable):
        return Failed(file, None, error).as_json()
    reason = error.refusal.reason if isinstance(error, IllegalAction) else "not_now"
    return {"file": file, "error": str(error), "reason": reason}


def _save(judge: Referee, path: Path | None) -> None:
    """Saves the record after every step, so that stopping loses nothing."""
    try:
        if path:
            judge.save(path)
    except (OSError, RecordError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise click.ClickException(
            f"The record was not saved as {path} ({reason}). Choose another place."
        ) from None
