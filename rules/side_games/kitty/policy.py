"""Kitty Defense: the way of playing that simulations use, which chases Complete Destruction."""

from collections import Counter
from random import Random

from rules.side_games.fields import Json
from rules.side_games.flow import Ask
from rules.side_games.kitty.state import CLAW, ENERGY, ENTRY_COST, FACES, SCORING_SET, State

# With so little damage still needed, plain claws are the likelier win.
_CLAWS_SUFFICE = 3


def choose(state: State, ask: Ask, random: Random) -> Json:
    if ask.step == "move":
        return {"do": "enter" if state.place == "bay" and state.cubes >= ENTRY_COST else "stay"}
    unkept = list((Counter(state.dice) - Counter(_kept(state))).elements())
    if unkept and state.rerolls_left:
        return {"do": "reroll", "dice": unkept}
    one_face_short = state.place == "city" and len(set(state.dice)) == len(FACES) - 1
    if unkept and one_face_short and state.drink_left and state.cubes:
        return {"do": "drink", "dice": unkept[: state.cubes]}
    return {"do": "accept"}


def _kept(state: State) -> list[str]:
    dice = state.dice
    if state.place == "bay":
        return [face for face in dice if face == ENERGY or (face in "23" and dice.count(face) >= SCORING_SET)]
    if set(dice) == set(FACES):
        return dice
    needed = state.tokyo + (state.kitty_health if state.kitty_place == "city" else 0)
    return [CLAW] * dice.count(CLAW) if needed <= _CLAWS_SUFFICE else list(set(dice))
