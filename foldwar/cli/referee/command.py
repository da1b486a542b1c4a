"""`foldwar referee`: a battle, turn by turn, from its photos."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from foldwar.cli.options import rules_option
from foldwar.cli.photos import paper_option, photo_files
from foldwar.cli.referee.as_json import outcome_json, soldiers_json
from foldwar.cli.referee.output import Commentary, ask, assume
from foldwar.photo_battle import PhotoBattle
from rules.house import HouseRules
from rules.record import Record, RecordError, write_record
from rules.referee.decide import Purpose
from rules.referee.setup import SetupOptions
from vision.decode import Photo, decode, file_bytes
from vision.errors import Unreadable
from vision.report.scoring import Failed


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
    "--fresh", metavar="PHOTO", multiple=True, help="This one of the photos is a fresh sheet to carry on on."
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
    """Referee a battle from a photo of the armies and one after each turn."""
    files = photo_files(photos)
    if strays := {Path(each) for each in fresh} - {Path(each) for each in files[1:]}:
        raise click.BadParameter(
            f"{strays.pop()} must also be listed among the photos, in its place.", param_hint="--fresh"
        )
    if record_path and any(record_path.resolve() == Path(file).resolve() for file in files):
        raise click.BadParameter("That is one of the photos. Name a .json file.", param_hint="--record")
    terms = SetupOptions(
        replace(rules, sudden_death=rules.sudden_death or sudden_death), midway=midway or None
    )
    commentary = None if as_json else Commentary()
    answer = assume(None if as_json else click.echo) if as_json or not sys.stdin.isatty() else ask
    frames = _frames(files)
    file, photo = next(frames)
    try:
        if isinstance(photo, Unreadable):
            raise photo
        table = PhotoBattle(terms, paper)
        table.play(photo, answer)
    except Unreadable as error:
        click.echo(
            json.dumps(Failed(file, None, error).as_json()) if as_json else f"{file}: {error}",
            err=not as_json,
        )
        raise SystemExit(1) from None
    assert table.record and table.page
    if commentary:
        commentary.opening(table.record)
    turns: list[dict[str, Any]] = []
    _save(table.record, record_path)
    for file, photo in frames:
        before, outcome = table.record, None
        if commentary:
            commentary.photo(file)
        try:
            if isinstance(photo, Unreadable):
                raise photo
            if Path(file) in map(Path, fresh):
                table.play(photo, answer, Purpose.FRESH_SHEET)
                turns.append({"file": file, "action": "none", "sure": True, "status": "carried_over"})
            else:
                outcome = table.play(photo, answer)
                turns.append({"file": file} | outcome_json(outcome, table.page))
        except Unreadable as error:
            turns.append(Failed(file, None, error).as_json() | {"action": "none", "sure": False})
            if commentary:
                commentary.turned_down(error)
            continue
        if commentary:
            commentary.turn(before, table.record, outcome)
        _save(table.record, record_path)
    if commentary:
        commentary.closing(table.record)
    else:
        click.echo(
            json.dumps(
                {
                    "turns": turns,
                    "soldiers": soldiers_json(table.record.battle, table.page),
                    "result": table.record.battle.result,
                }
            )
        )
    raise SystemExit(int(any("error" in turn for turn in turns)))


def _frames(files: list[str]) -> Iterator[tuple[str, Photo | Unreadable]]:
    for file in files:
        try:
            yield from ((file, photo) for photo in decode(file_bytes(Path(file))))
        except Unreadable as error:
            yield file, error


def _save(record: Record, path: Path | None) -> None:
    """After every photo, and never half-written, so that stopping loses nothing."""
    if not path:
        return
    unfinished = path.with_name(f"{path.name}.part")
    try:
        unfinished.write_text(write_record(record), encoding="utf-8")
        unfinished.replace(path)
    except (OSError, RecordError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise click.ClickException(
            f"The record was not saved as {path} ({reason}). Choose another place."
        ) from None
