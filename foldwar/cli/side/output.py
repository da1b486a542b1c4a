"""What a side game prints: help, news, the board and the menu."""

import shutil
import textwrap
from collections.abc import Iterable

import click

from foldwar.cli.side.boards import BOARDS, Json
from rules.side_games import about


def _say_wrapped(text: str) -> None:
    click.echo(textwrap.fill(text, max(40, min(100, shutil.get_terminal_size().columns - 1))))


def show_help(game: str) -> None:
    """Prints a game's title, credit and rules."""
    words = about(game)
    click.echo(click.style(words["title"], bold=True))
    for paragraph in (words["credit"], *words["help"]):
        _say_wrapped(paragraph)
        click.echo()


def show_position(view: Json, story: Iterable[str]) -> None:
    """Prints the board, and then what has just happened."""
    # A tall board would push the news off the screen, so it comes first.
    click.echo()
    for line in BOARDS[view["game"]](view["board"]):
        click.echo(line.rstrip())
    click.echo()
    for line in story:
        _say_wrapped(line)


def show_menu(view: Json, with_asides: bool = False) -> None:
    """Prints the question and its choices, or that the game is over."""
    question = view["question"]
    if question is None:
        click.echo(
            "The game is over. Type back, replay or quit. For another game, run the command with --new."
        )
        return
    click.echo(click.style(question["prompt"], bold=True))
    if question["step"] == "roll":
        click.echo("Type the faces, or press Enter to have them rolled for you.")
        return
    main = [offer for offer in view["actions"] if not offer["aside"]]
    asides = [offer for offer in view["actions"] if offer["aside"]]
    for number, offer in enumerate(main + asides if with_asides else main, 1):
        fields = offer["fields"]
        blanks = [field["name"].upper() for field in fields] if len(fields) <= 3 else ["..."]
        words = " ".join([*map(str, offer["action"].values()), *blanks])
        click.echo(f"{number:>3}. {offer['label']}  {click.style(f'[{words}]', dim=True)}")
    if asides and not with_asides:
        verbs = list(dict.fromkeys(offer["action"]["do"] for offer in asides))
        click.echo(f"     Type more for: {', '.join(verbs[:4])}{' and others' if verbs[4:] else ''}.")


def field_hint(field: Json) -> str:
    """A field's label, what it takes, and its default."""
    default = field["default"]
    match field["kind"]:
        case "number":
            takes = f"{field['least']} to {field['most']}"
        case "flag":
            takes, default = "yes or no", "yes" if default else "no"
        case "name":
            takes = "a name"
        case _:
            labels = {pick["value"]: pick["label"] for pick in field["choices"]}
            takes = ", ".join(
                value if value == label else f"{value} = {label}" for value, label in labels.items()
            )
    return f"{field['label']} ({takes})" + ("" if default in (None, "", ()) else f" [{default}]")
