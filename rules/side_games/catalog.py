"""The four games, by name."""

from typing import Any

from rules.side_games import kattelox, kitty, l5r, ninja
from rules.side_games.errors import SideError
from rules.side_games.fields import Choice, Field, Json, Name, Pick, describe
from rules.side_games.flow import Game
from rules.text import quoted, suggest

_SHELF: dict[str, Game[Any]] = {
    "ninja-vs-robot": ninja.GAME,
    "kitty-defense": kitty.GAME,
    "kattelox": kattelox.GAME,
    "l5r-robot": l5r.GAME,
}
GAMES = tuple(_SHELF)

_DICE = Choice(
    "dice",
    "Who rolls the dice",
    (
        Pick("program", "Foldwar rolls them all"),
        Pick("own", "Players roll real dice; Foldwar rolls the computer's"),
        Pick("all", "Players roll real dice, the computer's too"),
    ),
    "program",
)


def find_game(name: str) -> Game[Any]:
    """The game of that name. Raises SideError."""
    if name not in _SHELF:
        raise SideError(f"There is no game called {quoted(name)}. {suggest(name, GAMES)}")
    return _SHELF[name]


def option_fields(game: Game[Any]) -> tuple[Field, ...]:
    """All that can be chosen when a game starts."""
    return (*game.options, _DICE, *game.card_options)


def name_options(name: str) -> tuple[str, ...]:
    """The options of that game into which a name is typed; none for a game that is not known."""
    fields = _SHELF[name].options if name in _SHELF else ()
    return tuple(field.name for field in fields if isinstance(field, Name))


def about(name: str) -> Json:
    """A game's title, help and credit, and its options as fields for a form."""
    game = find_game(name)
    return {
        "game": name,
        "title": game.title,
        "summary": game.summary,
        "credit": game.credit,
        "help": list(game.help),
        "options": [
            {**describe(field), "aside": field in game.card_options} for field in option_fields(game)
        ],
    }
