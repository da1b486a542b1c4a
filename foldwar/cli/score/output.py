"""A score as a person reads it in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rules.referee.rulings import Doubt
from rules.referee.wording import DOUBTS
from rules.sheet import Side
from vision.report.result import Mark, Score
from vision.report.scoring import Failed


def print_failure(console: Console, failed: Failed) -> None:
    """Prints why a file was not scored."""
    console.print(Text(f"{title(failed)}: {failed.error}", "red"), soft_wrap=True)


def print_score(console: Console, score: Score, named: bool) -> None:
    """Prints a sheet's verdict and marks, under its name if `named`."""
    if named:
        console.rule(Text(title(score)), characters="-")
    console.print(Text(score.verdict.text, "bold"))
    if not score.verdict.sure:
        console.print("Part of this was hard to read, so check it against the sheet.")
    console.print(_sides(score))
    console.print(_marks(score) if score.marks else "Nobody has made a mark yet.")
    if score.verdict.disagreements:
        console.print("Written lives count first. Moves, mines and healing can explain these:")
    for line in (*(f"  {each}" for each in score.verdict.disagreements), *score.notes):
        console.print(Text(line))


def title(outcome: Score | Failed) -> str:
    """A file's name, safe to print, with its page if it has several."""
    name = "".join(each if each.isprintable() else "?" for each in outcome.file or "")
    return f"{name}, page {outcome.page}" if outcome.page else name


def _sides(score: Score) -> Table:
    table = Table("Side", "Life", "Hits", "Soldiers standing, with the life written", box=box.SIMPLE_HEAD)
    for side, tally in ((Side.NORTH, score.north), (Side.SOUTH, score.south)):
        standing = [
            each.name.removeprefix(f"{side.half} ") + ("" if each.life is None else f" ({each.life})")
            for each in score.soldiers
            if each.side == side and not each.crossed_out
        ]
        life = "?" if tally.life is None else str(tally.life)
        table.add_row(
            side.half.title(), life, f"{tally.hits} of {tally.marks}", Text(", ".join(standing) or "none")
        )
    return table


def _marks(score: Score) -> Table:
    table = Table("", "Mark", "What it did", "By", "Sure?", box=box.SIMPLE_HEAD)
    for number, mark in enumerate(score.marks, 1):
        table.add_row(
            str(number),
            f"{Side(mark.side).half.title()} {'X' if mark.type == 'cross' else 'arrow'}",
            Text(mark.text, "bold" if mark.hits or mark.earlier_hits else "dim"),
            ""
            if mark.margin_mm is None or (mark.earlier_hits and not mark.hits)
            else f"{mark.margin_mm:.1f} mm",
            _sureness(mark),
        )
    return table


def _sureness(mark: Mark) -> Text:
    return Text(DOUBTS[Doubt(mark.doubt)], "yellow") if mark.doubt else Text("Yes")
