"""Ninja vs Robot: its numbers, its state and what the player sees."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.side_games.fields import Json
from rules.side_games.flow import Table


class Token(NamedTuple):
    name: str
    copies: int
    destroyed_on: int

    @property
    def option(self) -> str:
        return f"{self.name.lower()}_tokens"


class Dot(NamedTuple):
    place: str
    robots: int


BOMB = "B"
TOKENS = {
    "L": Token("Light", 7, 3),
    "M": Token("Medium", 6, 4),
    "H": Token("Heavy", 4, 5),
    BOMB: Token("Bomb", 3, 4),
}
PLACES = (Dot("Shinrin Forest", 3), Dot("Umi Sea", 4), Dot("Sabaku Desert", 5))
MAX_HP = 10
START_SP = 1
ENERGY_A_TURN = 2
XP_PER_SP = 6


@dataclass(kw_only=True)
class State(Table):
    path: tuple[Dot, ...]
    pile: list[str]
    position: int = 0
    hp: int = MAX_HP
    sp: int = START_SP
    energy: int = 0
    battle: list[str] = field(default_factory=list)
    xp: list[str] = field(default_factory=list)
    target: str | None = None
    # The die awaiting acceptance, with its Illusions.
    die: int | None = None


def set_up(options: Json) -> State:
    dots = [place for place in PLACES for _ in range(options["dots_per_place"])]
    pile = [letter for letter, token in TOKENS.items() for _ in range(options[token.option])]
    return State(options=options, path=(Dot("Start", 0), *dots, Dot("Castle", 0)), pile=pile)


def board(state: State) -> Json:
    return {
        "turn": state.turn,
        "path": [dot._asdict() for dot in state.path],
        "position": state.position,
        "hp": state.hp,
        "max_hp": MAX_HP,
        "sp": state.sp,
        "energy": state.energy,
        "xp": list(state.xp),
        "xp_per_sp": XP_PER_SP,
        "pile": len(state.pile),
        "battle": [
            {"token": letter, "name": TOKENS[letter].name, "destroyed_on": TOKENS[letter].destroyed_on}
            for letter in state.battle
        ],
        "target": state.target,
        "die": state.die,
    }
