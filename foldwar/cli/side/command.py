"""`foldwar side`: the four side games in the terminal."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from foldwar.cli.side.output import field_hint, show_help, show_position
from foldwar.cli.side.play import run
from foldwar.cli.side.saves import SaveFile
from rules import side_games as games
from rules.text import quoted


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except games.SideError as error:
        raise click.ClickException(str(error)) from None


def _read_settings(
    context: click.Context, option: click.Parameter, settings: tuple[str, ...]
) -> dict[str, str]:
    options = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise click.BadParameter(f"{quoted(setting)} has no value. Write it as NAME=VALUE.")
        options[name.strip().replace("-", "_")] = value
    return options


_game = click.argument("game", type=click.Choice(games.GAMES), metavar="GAME")
_json = click.option("--json", "want_json", is_flag=True, help="Print one line of JSON.")
_set = click.option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_settings,
    help="Set one of the options that `foldwar side about GAME` lists. May be repeated.",
)
_SEED = click.IntRange(0, games.MAX_SEED)


@click.group()
def side() -> None:
    """Play four small tabletop games.

    GAME is ninja-vs-robot, kitty-defense, kattelox or l5r-robot.
    """


@side.command()
@click.argument("game", type=click.Choice(games.GAMES), metavar="[GAME]", required=False)
def about(game: str | None) -> None:
    """List the games, or give one's rules and options."""
    if game is None:
        for name in games.GAMES:
            click.echo(f"{name:<16}{games.about(name)['summary']}")
        return
    show_help(game)
    click.echo("Options, for --set NAME=VALUE:")
    for field in games.about(game)["options"]:
        click.echo(f"  {field['name']}: {field_hint(field)}")


@side.command()
@_game
@_set
@click.option(
    "--save",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Where the game is kept, and resumed from.  [default: foldwar-GAME.json]",
)
@click.option("--new", is_flag=True, help="Start afresh. A game already saved is kept under a numbered name.")
@click.option("--seed", type=_SEED, metavar="N", help="Fix a new game's dice and shuffles.")
def play(game: str, options: dict[str, str], save: Path | None, new: bool, seed: int | None) -> None:
    """Play a game, saved at every step. Run it again to resume.

    To roll real dice, start with --set dice=own.
    """
    file = SaveFile(save or Path(f"foldwar-{game}.json"))
    with _plain_errors():
        if file.exists() and not new:
            match = _resume(file, game, has_set_up=bool(options) or seed is not None)
        else:
            match = games.Match.start(
                game, options, secrets.randbelow(games.MAX_SEED) if seed is None else seed
            )
            if file.exists():
                click.echo(f"What {file.path} held is kept as {file.set_aside()}.")
            file.write(match)
            show_help(game)
        run(match, file)


def _resume(file: SaveFile, game: str, has_set_up: bool) -> games.Match:
    match = file.read()
    if match.game != game:
        raise games.SideError(f"{file.path} holds a game of {match.game}. Play that, or give another --save.")
    if has_set_up:
        raise games.SideError(
            f"{file.path} holds a game already set up. Leave out --set and --seed to resume it, or add --new."
        )
    click.echo(f"Resuming {file.path} at step {match.steps}.")
    return match


@side.command()
@click.argument("save", type=click.Path(path_type=Path))
@click.option(
    "--step", type=click.IntRange(min=0), metavar="N", help="Stop after this step; 0 is the set-up."
)
@_json
def replay(save: Path, step: int | None, want_json: bool) -> None:
    """Tell the story of a saved game."""
    with _plain_errors():
        match = SaveFile(save).read()
        if step is not None:
            match = match.until(step)
    if want_json:
        click.echo(json.dumps({**match.view(), "story": match.story}))
    else:
        show_position(match.view(), match.story)


@side.command()
@_game
@_set
@click.option(
    "--games", "count", type=click.IntRange(min=1), default=200, show_default=True, help="How many."
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same figures.")
@_json
def simulate(game: str, options: dict[str, str], count: int, seed: int, want_json: bool) -> None:
    """Measure a game, played by a fixed policy."""
    with _plain_errors():
        figures = games.simulate(game, options, count, seed)
    if want_json:
        click.echo(json.dumps(figures))
    else:
        for name, figure in figures.items():
            click.echo(f"{name.replace('_', ' ').capitalize()}: {figure:,}")
