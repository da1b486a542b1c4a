"""The referee at a terminal: telling the battle, and asking its questions."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import click

from foldwar.cli.replay.output import scoreboard
from foldwar.photo_battle import Answerer
from rules.battle import Battle
from rules.record import Record, story
from rules.referee.decision import Decision
from rules.referee.paperwork import paperwork
from rules.referee.questions import Question, likeliest
from rules.sheet import Side
from vision.errors import Unreadable
from vision.page import Page
from vision.report import pictures


def ask(question: Question, page: Page) -> str:
    click.secho(f"  {question.text}", bold=True)
    with tempfile.TemporaryDirectory(prefix="foldwar-") as folder:
        picture = Path(folder, "question.png")
        picture.write_bytes(
            pictures.encode(pictures.close_up(pictures.clean_sheet(page), question.region), ".png")
        )
        click.echo(f"  See {picture.as_uri()}")
        for number, answer in enumerate(question.answers, 1):
            click.echo(f"    {number}. {answer.label}")
        number = click.prompt("  Your answer", default=1, type=click.IntRange(1, len(question.answers)))
    return question.answers[number - 1].key


def assume(say: Callable[[str], object] | None) -> Answerer:
    """With nobody to ask, the likeliest answer is taken."""

    def answer(question: Question, page: Page) -> str:
        if say:
            say(f"  {question.text} (Taken to be: {question.answers[0].label})")
        return likeliest(question)

    return answer


class Commentary:
    def opening(self, record: Record) -> None:
        click.echo("\n".join(scoreboard(record.battle)))

    def photo(self, name: str) -> None:
        click.secho(f"\n{click.format_filename(name)}", bold=True)

    def turned_down(self, error: Unreadable) -> None:
        click.secho(f"  {error} Nothing has changed.", fg="red")

    def turn(self, before: Record, after: Record, outcome: Decision | None) -> None:
        lines = [sentence for entry in story(after)[len(before.entries) :] for sentence in entry]
        for turn in outcome.turns if outcome else ():
            if turn.ruling and not turn.ruling.sure:
                lines.append(
                    f"A close call, by {turn.ruling.margin_mm:.1f} mm. It stands unless you overrule it."
                )
        lines += [*(outcome.messages if outcome else ()), *paperwork(before.battle, after.battle)]
        click.echo("\n".join(f"  {line}" for line in lines))
        if len(after.steps) > len(before.steps):
            click.secho(f"  {_running_score(after.battle)}", dim=True)

    def closing(self, record: Record) -> None:
        click.echo("\n" + "\n".join(scoreboard(record.battle)))


def _running_score(battle: Battle) -> str:
    def half(side: Side, title: str) -> str:
        lives = " ".join(f"{soldier.kind.letter}{soldier.life}" for soldier in battle.living(side))
        return f"{title}: {lives or 'nobody'}"

    return f"{half(Side.NORTH, 'Top')}  |  {half(Side.SOUTH, 'Bottom')}"
