"""Kitty Defense: its numbers, its state and what the player sees."""

from dataclasses import dataclass, field
from typing import Literal

from rules.side_games.fields import Json
from rules.side_games.flow import Table

HEART, CLAW, ENERGY = "H", "C", "E"
NUMBERS = ("1", "2", "3")
FACES = {"1": "One", "2": "Two", "3": "Three", HEART: "Heart", CLAW: "Claw", ENERGY: "Energy"}
MAX_HEALTH = 10
LAST_DIAL = 20
ENTRY_COST = 5
MONSTER_DICE = 7
MONSTER_REROLLS = 2
KITTY_DICE = 6
SCORING_SET = 3
COMBO_DAMAGE = 9


@dataclass(kw_only=True)
class State(Table):
    """`turn` is the dial."""

    tokyo: int
    place: Literal["bay", "city"] = "bay"
    health: int = MAX_HEALTH
    cubes: int = 0
    heads_gained: int = 0
    kitty_place: Literal["off", "bay", "city"] = "off"
    kitty_health: int = MAX_HEALTH
    charge: int = 0
    dice: list[str] = field(default_factory=list)
    rerolls_left: int = 0
    drink_left: bool = False
    kitty_dice: list[str] = field(default_factory=list)


def set_up(options: Json) -> State:
    return State(options=options, tokyo=options["city_level"])


def in_order(dice: list[str]) -> list[str]:
    return sorted(dice, key=list(FACES).index)


def board(state: State) -> Json:
    return {
        "dial": state.turn,
        "last_dial": LAST_DIAL,
        "tokyo": state.tokyo,
        "city_level": state.options["city_level"],
        "max_health": MAX_HEALTH,
        "entry_cost": ENTRY_COST,
        "faces": dict(FACES),
        "monster": {
            "name": state.options["monster"],
            "place": state.place,
            "health": state.health,
            "cubes": state.cubes,
            "dice": list(state.dice),
            "rerolls_left": state.rerolls_left,
            "drink_left": state.drink_left,
        },
        "kitty": {
            "place": state.kitty_place,
            "health": state.kitty_health,
            "charge": state.charge,
            "dice": list(state.kitty_dice),
        },
    }
