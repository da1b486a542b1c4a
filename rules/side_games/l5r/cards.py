"""The L5R Robot: its cards. Every printed number is an option, since the player's own card prevails."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.side_games.fields import Json, Number

PROVINCES = 4
START_HAND, MAX_HAND, VOID_DRAW = 5, 8, 5
WINNING_HONOR, LOSING_HONOR = 40, -20
HONOR_A_KILL, HONOR_A_KILL_IN_A_TIE = 2, 1
CRAB_DISCOUNT = 2
STRONGHOLD_DEFENCE = 3
SMITH_GOLD_FOR_NAGINATA = 4
OATH_BONUS = 1
CHARGE_FORCE = 2
FRENZY_FORCE, FRENZY_CRAB_FORCE, FRENZY_SHAME = 2, 3, 2
CONTENTIOUS_FORCE = 1
TACTICIAN_CHI = 3
SAFE_DUEL_LEAD = 3


@dataclass(frozen=True)
class Printed:
    name: str
    kind: str
    copies: int = 3
    cost: int = 0
    force: int = 0
    chi: int = 0
    gold: int = 0
    focus: int = 0
    strength: int = 0
    honor: int = 0
    crab: bool = False
    unverified: tuple[str, ...] = ()


STRONGHOLD = Printed(
    "War Fortress of the Crab", "stronghold", 1, gold=4, strength=8, honor=3, unverified=("gold",)
)
DYNASTY = {
    "amoro": Printed("Hida Amoro", "personality", cost=7, force=6, chi=1, crab=True),
    "sukune": Printed("Hida Sukune", "personality", cost=6, force=3, chi=2, crab=True),
    "ginawa": Printed("Ginawa", "personality", cost=4, force=2, chi=3),
    "chokei": Printed("Heichi Chokei", "personality", cost=5, force=2, chi=2),
    "daini": Printed("Mirumoto Daini", "personality", cost=5, force=2, chi=4),
    "jade_works": Printed("Jade Works", "holding", cost=3, gold=3),
    "iron_mine": Printed("Iron Mine", "holding", cost=2, gold=3),
    "blacksmiths": Printed("Blacksmiths", "holding", cost=4, gold=2),
    "small_farm": Printed("Small Farm", "holding", gold=1),
    "glimpse": Printed("Glimpse of the Unicorn", "event", 1),
    "inheritance": Printed("Inheritance", "event", 1, gold=5),
    "allies": Printed("Unexpected Allies", "event", 1),
}
# In the order that the Robot tries to play them.
FATE = {
    "oath": Printed("Oath of Fealty", "action", focus=3),
    "medium_infantry": Printed("Medium Infantry", "follower", cost=3, focus=2, force=3),
    "light_infantry": Printed("Light Infantry", "follower", cost=1, focus=1, force=2),
    "naginata": Printed(
        "Naginata", "weapon", cost=3, focus=2, force=1, chi=1, unverified=("cost", "focus", "force", "chi")
    ),
    "void": Printed("Ring of the Void", "ring", 1, focus=4),
    "charge": Printed("Charge", "action", focus=1),
    "frenzy": Printed("Frenzy", "action", focus=1),
    "tactics": Printed("Superior Tactics", "action", focus=3, unverified=("cost",)),
    "contentious": Printed("Contentious Terrain", "terrain", focus=1),
    "deadly": Printed("Deadly Ground", "terrain", focus=1),
    "rallying_cry": Printed("Rallying Cry", "action", focus=3),
}
_ALL = {"stronghold": STRONGHOLD, **DYNASTY, **FATE}


def numbers_on(key: str) -> Iterator[str]:
    card = _ALL[key]
    if card.kind not in ("stronghold", "event"):
        yield "cost"
    yield from (
        name for name in ("force", "chi", "gold", "focus", "strength", "honor") if getattr(card, name)
    )


NUMBER_OPTIONS = tuple(
    Number(
        f"{key}_{number}",
        f"{card.name}: {number}{' (unverified)' if number in card.unverified else ''}",
        0,
        30,
        getattr(card, number),
    )
    for key, card in _ALL.items()
    for number in numbers_on(key)
)


def catalogue(options: Json) -> dict[str, Printed]:
    """The cards as the player has them. A number that the player has changed is no longer in doubt."""
    cards = {}
    for key, card in _ALL.items():
        numbers: dict[str, Any] = {number: options[f"{key}_{number}"] for number in numbers_on(key)}
        doubts = tuple(number for number in card.unverified if numbers[number] == getattr(card, number))
        cards[key] = replace(card, **numbers, unverified=doubts)
    if options["inheritance_proxy"]:
        cards["inheritance"] = replace(cards["inheritance"], name="Occupied Terrain")
    return cards


def deck(cards: dict[str, Printed]) -> list[str]:
    return [key for key, card in cards.items() for _ in range(card.copies)]
