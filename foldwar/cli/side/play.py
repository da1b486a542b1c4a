"""The conversation with somebody playing a side game: what they type, turned into actions."""

import sys
from contextlib import suppress

import click

from foldwar.cli.side.boards import Json
from foldwar.cli.side.output import field_hint, show_help, show_menu, show_position
from foldwar.cli.side.saves import SaveFile
from rules.side_games import Match, Refused, SideError

_COMMANDS = "Type a choice's number or words, or: back, replay [STEP], board, help, quit."


class _Cancelled(Exception):
    """The player typed `back` halfway through an action."""


def run(match: Match, file: SaveFile) -> None:
    """Plays at the terminal until the player leaves."""
    click.echo(_COMMANDS)
    _show(match)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            try:
                _obey(match, file, _read(">").split())
            except Refused as refusal:
                click.echo(str(refusal))
            except _Cancelled:
                show_menu(match.view())
    click.echo(f"\nThe game is saved in {file.path}.")


def _read(prompt: str) -> str:
    """Quitting is the same as the input ending."""
    click.echo(f"{prompt} ", nl=False)
    try:
        line = sys.stdin.readline()
    except UnicodeDecodeError:
        raise Refused("That could not be read as text. Type it again.") from None
    if not line or line.strip().lower() in ("quit", "exit", "q"):
        raise EOFError
    return line.strip()


def _show(match: Match) -> None:
    view = match.view()
    show_position(view, view["news"])
    show_menu(view)


def _obey(match: Match, file: SaveFile, words: list[str]) -> None:
    match [word.lower() for word in words]:
        case ["help" | "?"]:
            show_help(match.game)
            click.echo(_COMMANDS)
            show_menu(match.view())
        case ["board"]:
            _show(match)
        case ["more"]:
            show_menu(match.view(), with_asides=True)
        case ["replay", *step]:
            past = _past(match, step[0]) if step else match
            show_position(past.view(), past.story)
            click.echo(
                f"That was step {past.steps} of {match.steps}. Type board to see the game as it stands."
            )
        case ["back"]:
            match.take_back()
            file.write(match)
            click.echo("One step is taken back.")
            _show(match)
        case _:
            match.play(_action(match.view(), words))
            file.write(match)
            _show(match)


def _past(match: Match, step: str) -> Match:
    try:
        return match.until(step)
    except SideError as error:
        raise Refused(str(error)) from None


def _action(view: Json, words: list[str]) -> Json:
    if view["outcome"]:
        return {}
    if view["question"]["step"] == "roll":
        return {"do": "enter_roll", "faces": " ".join(words)} if words else {"do": "roll_for_me"}
    offer, values = _choose(view, words)
    return {**offer["action"], **_fill(offer.get("fields", []), values)}


def _choose(view: Json, words: list[str]) -> tuple[Json, list[str]]:
    """The offer meant, and the words left over for its fields."""
    menu = sorted(view["actions"], key=lambda offer: offer["aside"])
    if not words:
        if sum(not offer["aside"] for offer in menu) > 1:
            raise Refused(_COMMANDS)
        return menu[0], []
    if words[0].isdecimal():
        numbered = {str(number): offer for number, offer in enumerate(menu, 1)}
        if words[0] not in numbered:
            raise Refused(f"There is no choice with that number. Choose from 1 to {len(menu)}.")
        return numbered[words[0]], words[1:]
    typed = [word.lower() for word in words]
    offers = menu + view["barred"]
    for offer in offers:
        spelt = [str(value).lower() for value in offer["action"].values()]
        if typed[: len(spelt)] == spelt:
            return offer, [] if "reason" in offer else words[len(spelt) :]
    # Not on offer. The rules will say why.
    names = next((list(offer["action"]) for offer in offers if offer["action"]["do"] == typed[0]), ["do"])
    return {"action": dict(zip(names, [typed[0], *words[1:]], strict=False))}, []


def _fill(fields: list[Json], words: list[str]) -> Json:
    """Takes a word for each field, the last having all that remain, and asks for the rest."""
    fields = [field for field in fields if field.get("most") != 0]
    if words and not fields:
        raise Refused("That choice needs nothing after it. Type just its number or words.")
    values = {}
    for index, field in enumerate(fields):
        answer = " ".join(words[index:] if field is fields[-1] else words[index : index + 1])
        answer = answer or _read(f"  {field_hint(field)}:")
        if answer.lower() == "back":
            raise _Cancelled
        if answer:
            values[field["name"]] = answer
    return values
