"""Ninja vs Robot: the plain way of playing that simulations use."""

from random import Random

from rules.side_games.fields import Json
from rules.side_games.flow import Ask
from rules.side_games.ninja.state import TOKENS, State

_TARGET_ORDER = "BLMH"
_BLAST_ORDER = "BHML"


def choose(state: State, ask: Ask, random: Random) -> Json:
    match ask.step:
        case "target":
            return {"do": "attack", "target": min(state.battle, key=_TARGET_ORDER.index)}
        case "blast":
            return {"do": "blast", "target": min(state.battle, key=_BLAST_ORDER.index)}
        case "die":
            one_short = state.target and state.die == TOKENS[state.target].destroyed_on - 1
            return {"do": "illusion" if one_short else "accept"}
    lethal = state.hp <= len(state.battle)
    return {"do": "herb" if lethal and state.sp else "endure"}
