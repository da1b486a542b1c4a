"""The referee at a terminal: telling the battle, and asking its questions."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from foldwar import Question, Referee, Report, Unreadable
from rules.sheet import Side, side_of

_REFUSALS_BEFORE_ADVICE = 2


def answered(referee: Referee, outcome: Report | Question) -> Report:
    """Puts each of the referee's questions to the person at the terminal."""
    while isinstance(outcome, Question):
        outcome = referee.answer(ask(outcome, referee))
    return outcome


def ask(question: Question, referee: Referee) -> str:
    """Shows a question with a link to its picture, and gives the key of the chosen answer."""
    click.secho(f"  {question.text}", bold=True)
    for line in _to_check(question, referee):
        click.echo(f"    {line}")
    with tempfile.TemporaryDirectory(prefix="foldwar-") as folder:
        picture = Path(folder, "question.png")
        picture.write_bytes(referee.question_picture())
        click.echo(f"  See {picture.as_uri()}")
        for number, answer in enumerate(question.answers, 1):
            click.echo(f"    {number}. {answer.label}")
        number = click.prompt("  Your answer", default=1, type=click.IntRange(1, len(question.answers)))
    return question.answers[number - 1].key


@dataclass
class Printer:
    """Tells a battle to a person, unless it is to be `quiet`."""

    referee: Referee
    quiet: bool = False
    assumed: bool = True  # whether the answers are assumed, and so must be shown
    ids: bool = False  # whether to list the soldiers' ids, by which a heal is declared
    _refusals_running: int = 0

    def announce(self, name: str) -> None:
        if self.referee.scoreboard and not self.quiet:
            click.secho(f"\n{click.format_filename(name)}", bold=True)

    def turned_down(self, file: str, error: Exception) -> None:
        if self.quiet:
            return
        if not self.referee.scoreboard:
            click.echo(f"{file}: {error}", err=True)
            return
        click.secho(f"  {error} Nothing has changed.", fg="red")
        self._refusals_running += isinstance(error, Unreadable)
        if self._refusals_running == _REFUSALS_BEFORE_ADVICE and isinstance(error, Unreadable):
            click.echo(f"  To go on from this photo, run the command again with --fresh {file}")

    def tell(self, report: Report) -> None:
        self._refusals_running = 0
        if self.quiet:
            return
        for question in report.questions if self.assumed else ():
            click.echo(f"  {question.text} (Taken to be: {question.answers[0].label})")
        if report.status == "set_up":
            self._tell_set_up(report)
            return
        close = (turn.mark.margin_mm for turn in report.turns if turn.mark and not turn.mark.sure)
        calls = (f"A close call, by {margin_mm or 0:.1f} mm. It stands as ruled." for margin_mm in close)
        lines = (*report.story, *calls, *report.messages, *report.paperwork)
        click.echo("\n".join(f"  {line}" for line in lines))
        if report.turns:
            click.secho(f"  {_running_score(self.referee)}", dim=True)

    def _tell_set_up(self, report: Report) -> None:
        click.echo("\n".join((*report.messages, self.referee.scoreboard)))
        if self.ids:
            names = ", ".join(f"{soldier.id} is {soldier.name}" for soldier in self.referee.soldiers)
            click.secho(f"To declare a heal: {names}.", dim=True)


def _to_check(question: Question, referee: Referee) -> Iterator[str]:
    """The values that a question asks to have checked, with the soldiers in order from the left."""
    for side in Side:
        if kinds := [head.kind.title() for head in question.heads if side_of(head.at) is side]:
            yield f"Unclear on the {side.half} half, from the left: {', '.join(kinds)}"
    names = {soldier.id: soldier.name for soldier in referee.soldiers}
    yield from (f"{life} life: {names[piece_id]}" for piece_id, life in question.lives if piece_id in names)


def _running_score(referee: Referee) -> str:
    def half(side: Side) -> str:
        own = (soldier for soldier in referee.soldiers if soldier.side == side)
        lives = ", ".join(f"{soldier.kind.title()} {soldier.life}" for soldier in own)
        return f"{side.half.title()}: {lives or 'nobody'}"

    return "  |  ".join(map(half, Side))
