"""How a game is written: as a generator that yields whenever it needs a decision or luck.

The rules then read in the order they are played. They hold no randomness, and each answer is checked
before they see it, so a refusal never leaves a turn half played.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, TypeVar

from rules.side_games.errors import Refused, SideError
from rules.side_games.fields import Field, Json, read_fields
from rules.text import quoted, suggest


@dataclass(slots=True)
class Offer:
    """An action: its verb, the values that come with it, and those the player must add."""

    do: str
    label: str
    given: Mapping[str, str | int] = field(default_factory=dict)
    fields: Sequence[Field] = ()
    # Why it cannot be taken now, if it cannot.
    barred: str | None = None
    # The same, for a fault that only shows once the fields are filled in.
    fault: Callable[[Json], str | None] | None = None
    # An aside is always at hand, but is not what the question is about.
    aside: bool = False


@dataclass(slots=True)
class Ask:
    """A decision, answered with one of the offers as `{"do": verb, name: value, ...}`."""

    step: str
    prompt: str
    offers: Sequence[Offer]
    seat: int = 1
    computer: bool = False
    # Said of a tile, card or target that none of the offers names.
    not_offered: str = "is not one of your choices now"

    def check(self, action: Mapping[str, object]) -> Json:
        """The action in its stored form. Raises `Refused` with the reason if it is not legal."""
        offer = self._find(action)
        if offer.barred:
            raise Refused(offer.barred)
        filled = {name: value for name, value in action.items() if name != "do" and name not in offer.given}
        try:
            checked = {"do": offer.do, **offer.given, **read_fields(offer.fields, filled)}
        except SideError as error:
            raise Refused(str(error)) from None
        if offer.fault and (fault := offer.fault(checked)):
            raise Refused(fault)
        return checked

    def _find(self, action: Mapping[str, object]) -> Offer:
        verb = action.get("do", "")
        offers = [offer for offer in self.offers if offer.do == verb]
        if not offers:
            verbs = dict.fromkeys(offer.do for offer in self.offers if not (offer.barred or offer.aside))
            raise Refused(f"That cannot be done at this point. {suggest(str(verb), verbs)}")
        for name in offers[0].given:
            wanted = str(action.get(name, ""))
            matching = [offer for offer in offers if str(offer.given[name]).lower() == wanted.lower()]
            if not matching:
                legal = ", ".join(str(offer.given[name]) for offer in offers if not offer.barred)
                advice = f"Choose from: {legal}." if legal else offers[0].barred
                raise Refused(f"{quoted(wanted)} {self.not_offered}. {advice}")
            offers = matching
        return offers[0]


@dataclass(slots=True)
class Roll:
    """Dice, each given by its faces. Answered with one face for each."""

    prompt: str
    dice: tuple[tuple[str, ...], ...]
    seat: int = 1
    computer: bool = False


@dataclass(slots=True)
class Shuffle:
    """Answered with the same cards in a new order."""

    cards: Sequence[str]


Request = Ask | Roll | Shuffle
T = TypeVar("T")
Flow = Generator[Request, Any, T]


def roll(prompt: str, sides: Sequence[int], seat: int = 1, computer: bool = False) -> Flow[list[int]]:
    """Rolls numbered dice."""
    dice = tuple(tuple(map(str, range(1, most + 1))) for most in sides)
    return [int(face) for face in (yield Roll(prompt, dice, seat, computer))]


@dataclass(frozen=True)
class Outcome:
    """A game for one is a `win` or a `loss`. One for several is `ranked`, with each seat's place."""

    result: Literal["win", "loss", "ranked", "unfinished"]
    text: str
    places: tuple[int, ...] = ()


class GameOver(Exception):
    """Ends a game from wherever its rules have got to."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.text)
        self.outcome = outcome


@dataclass(kw_only=True)
class Table:
    """What every game's state has. Anybody may read the story, so it tells no secrets."""

    options: Json
    turn: int = 0
    story: list[str] = field(default_factory=list)

    def tell(self, line: str) -> None:
        self.story.append(line)


S = TypeVar("S", bound=Table)


@dataclass(frozen=True)
class Game(Generic[S]):
    """What every side game provides."""

    title: str
    summary: str
    credit: str
    help: tuple[str, ...]
    options: tuple[Field, ...]
    set_up: Callable[[Json], S]
    play: Callable[[S], Flow[None]]
    # Only what a player may see.
    board: Callable[[S], Json]
    # Plays the computer's seats, and every seat in a simulation.
    policy: Callable[[S, Ask, Random], Json] | None = None
    # Options for making the program's cards match the player's own.
    card_options: tuple[Field, ...] = ()
