"""Many scores at a glance: a line each for a person, or a table for a spreadsheet."""

import csv
import io
import sys
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from foldwar.cli.score.output import title
from rules.sheet import Side
from rules.spreadsheet import spreadsheet_text
from vision.report.result import Score
from vision.report.scoring import Failed

_HALVES = {Side.NORTH.value: Side.NORTH.half, Side.SOUTH.value: Side.SOUTH.half}
_TALLIES = ("standing", "life", "marks", "hits")
_COLUMNS = (
    *("file", "page", "result", "sure"),
    *(f"{half}_{tally}" for half in _HALVES.values() for tally in _TALLIES),
    *("marks_to_check", "verdict", "error"),
)


def print_summary(console: Console, outcomes: Sequence[Score | Failed]) -> None:
    """Prints one line for each sheet, scored or not."""
    for outcome in outcomes:
        if isinstance(outcome, Failed):
            line = Text(f"not scored. {outcome.error}", "red")
        else:
            check = "" if outcome.verdict.sure else " Check it against the sheet."
            line = Text.assemble(outcome.verdict.text, (check, "yellow"))
        console.print(Text.assemble((f"{title(outcome)}: ", "bold"), line), soft_wrap=True)


def print_csv(outcomes: Sequence[Score | Failed]) -> None:
    """Writes UTF-8 whatever the terminal's encoding is, so that no name is lost."""
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS)
    writer.writeheader()
    writer.writerows(map(_row, outcomes))
    # Excel reads more than ASCII only from a file that is marked as UTF-8. A pipe's reader wants no mark.
    is_file = sys.stdout.seekable() and not sys.stdout.isatty()
    encoding = "utf-8-sig" if is_file and not table.getvalue().isascii() else "utf-8"
    sys.stdout.buffer.write(table.getvalue().encode(encoding, "replace"))
    sys.stdout.flush()


def _row(outcome: Score | Failed) -> dict[str, object]:
    row: dict[str, object] = {"file": spreadsheet_text(outcome.file or ""), "page": outcome.page}
    if isinstance(outcome, Failed):
        return row | {"error": outcome.error.message}
    verdict = outcome.verdict
    for side, half in _HALVES.items():
        row |= {f"{half}_{tally}": getattr(getattr(outcome, side), tally) for tally in _TALLIES}
    return row | {
        "result": _HALVES.get(verdict.outcome, verdict.outcome),
        "sure": "yes" if verdict.sure else "no",
        "marks_to_check": sum(not mark.sure for mark in outcome.marks),
        "verdict": verdict.text,
    }
