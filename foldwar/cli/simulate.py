"""`foldwar simulate`: Robot against Robot."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import click
from click.core import ParameterSource
from rich.console import Console
from rich.progress import track

from foldwar.cli.options import rules_option
from rules.battle import Result
from rules.house import HouseRules
from rules.record import write_record
from rules.robot import Duel, Fairness, Level, WinRate, match
from rules.text import counted

T = TypeVar("T")

_LEVEL = click.Choice([level.value for level in Level], case_sensitive=False)
_VERDICTS = {"strong": "strong", "weak": "weak", "fair": "fair", "unsure": "too close to say"}


@click.command()
@click.option("--south", type=_LEVEL, default="normal", show_default=True, help="The bottom Robot.")
@click.option("--north", type=_LEVEL, default="normal", show_default=True, help="The top Robot.")
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=100,
    show_default=True,
    metavar="N",
    help="How many battles.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed plays the same battles.")
@rules_option
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each battle here.",
)
@click.option("--json", "want_json", is_flag=True, help="Print the result as one line of JSON.")
def simulate(
    south: str, north: str, games: int, seed: int, rules: HouseRules, records: Path | None, want_json: bool
) -> None:
    """Play Robot against Robot.

    With --rules, as many battles again are played between mixed armies, to see if each kind is fair.
    """
    wins: Counter[Result] = Counter()
    duels = match(rules, Level(south), Level(north), games, seed)
    for number, duel in enumerate(_with_progress(duels, games, "Battles"), 1):
        wins[duel.result] += 1
        if records:
            _save(duel, records / f"battle-{number:04}.json")
    rules_given = click.get_current_context().get_parameter_source("rules") is not ParameterSource.DEFAULT
    rates = _win_rates(rules, games, seed) if rules_given and len(rules.kinds) > 1 else ()
    if want_json:
        kinds = {"kinds": {rate.kind.name: rate.summary() for rate in rates}} if rates else {}
        click.echo(json.dumps({result.value: wins[result] for result in Result} | kinds))
        return
    click.echo(f"Bottom Robot ({south}): {counted(wins[Result.SOUTH], 'win')}")
    click.echo(f"Top Robot ({north}): {counted(wins[Result.NORTH], 'win')}")
    click.echo(f"Draws: {wins[Result.DRAW]}")
    if rates:
        click.echo("\n".join(_rate_lines(rates)))


def _with_progress(work: Iterable[T], total: int, what: str) -> Iterable[T]:
    console = Console(stderr=True)
    return track(work, what, total, console=console, transient=True, disable=not console.is_terminal)


def _save(duel: Duel, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(write_record(duel.record()), encoding="ascii")
    except OSError as error:
        raise click.ClickException(
            f"{path} cannot be saved: {error.strerror}. Choose another folder."
        ) from None


def _win_rates(rules: HouseRules, games: int, seed: int) -> tuple[WinRate, ...]:
    trial = Fairness(rules, seed)
    for _ in _with_progress(range(games), games, "Trying each kind"):
        trial = trial.after(1)
    return trial.rates()


def _rate_lines(rates: tuple[WinRate, ...]) -> Iterator[str]:
    width = max(len("Kind"), *(len(rate.kind.title) for rate in rates))
    yield "\nHow often an army with a kind beats one without, at equal cost. Fair is 50%."
    yield f"{'Kind':<{width}}  Battles  Wins  95% range"
    for rate in rates:
        low, high = rate.interval
        figures = "   -" if rate.rate is None else f"{rate.rate:>4.0%}  {f'{low:.0%} to {high:.0%}':<11}"
        verdict = _VERDICTS[rate.verdict] if rate.battles else "not tried yet"
        yield f"{rate.kind.title:<{width}}  {rate.battles:>7}  {figures:<17}  {verdict}"
    if any(rate.verdict == "unsure" for rate in rates):
        yield "More --games narrow the ranges."
