"""`foldwar replay`: play battle records back."""

import json
import sys
from pathlib import Path

import click

from foldwar.cli.replay.output import as_json, as_text
from rules.record import MAX_BYTES, Record, RecordError, read_record


@click.command()
@click.argument("records", metavar="RECORD...", nargs=-1, required=True)
@click.option("--json", "want_json", is_flag=True, help="Print each result as one line of JSON.")
@click.option(
    "--turn", type=click.IntRange(min=0), metavar="N", help="Stop after this turn; 0 is the set-up."
)
@click.option(
    "--picture", type=click.Path(path_type=Path), metavar="FILE", help="Draw the sheet as a PNG or JPEG."
)
def replay(records: tuple[str, ...], want_json: bool, turn: int | None, picture: Path | None) -> None:
    """Tell the story of recorded battles."""
    if picture and len(records) > 1:
        raise click.UsageError("--picture draws one battle. Give one record.")
    if picture and picture.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise click.UsageError("--picture needs a file name that ends in .png or .jpg.")
    failed = False
    for file in records:
        try:
            record = _load(file, turn)
            if picture:
                _save_picture(record, picture)
        except RecordError as error:
            failed = True
            click.echo(
                json.dumps({"file": file, "error": str(error)}) if want_json else f"{file}: {error}",
                err=not want_json,
            )
        else:
            click.echo(
                json.dumps({"file": file, **as_json(record)}) if want_json else f"{file}\n{as_text(record)}\n"
            )
    sys.exit(int(failed))


def _load(file: str, turn: int | None) -> Record:
    try:
        with Path(file).open("rb") as stream:
            record = read_record(stream.read(MAX_BYTES + 1))
    except OSError as error:
        raise RecordError(f"It cannot be read: {error.strerror}. Give the path of a record's file.") from None
    return record if turn is None else record.until(turn)


def _save_picture(record: Record, path: Path) -> None:
    # Imported late: most replays draw nothing.
    from vision.report.diagram import draw_sheet

    try:
        draw_sheet(record).save(path)
    except OSError as error:
        raise RecordError(
            f"The picture cannot be saved as {path}: {error.strerror}. Choose another place."
        ) from None
