"""Kattelox: the computer player. It knows only what a person at the table would."""

from functools import cache
from itertools import combinations_with_replacement
from random import Random

from rules.side_games.fields import Json
from rules.side_games.flow import Ask
from rules.side_games.kattelox import island, town
from rules.side_games.kattelox.cards import CARDS, DIE_SIZES, MAX_DICE, MAX_DICE_TOTAL, MAX_HP
from rules.side_games.kattelox.state import Player, State

_WORTHWHILE_RISE = 6
_READY_FOR_JUNO = 40
_LOW_HP, _HEALING_FUND = 2, 1_000
_FIXED_ANSWERS = {
    "roll_again": "roll",
    "met": "pass",
    "propose_stake": "no_stake",
    "stake": "decline",
    "trade": "decline",
}


def choose(state: State, ask: Ask, random: Random) -> Json:
    player = state.players[ask.seat - 1]
    match ask.step:
        case "business":
            return _shop(player) if player.tile == island.TOWN else {"do": "roll"}
        case "move":
            ends = [str(offer.given["to"]) for offer in ask.offers]
            return {"do": "move", "to": _destination(state, player, random.sample(ends, len(ends)))}
        case "meet":
            return {"do": "pass", **ask.offers[0].given}
        case "items":
            return _use_item(state, player)
        case "lift":
            return {"do": "lift" if _homeward(player) else "stay"}
    return {"do": _FIXED_ANSWERS[ask.step]}


@cache
def _upgrades(dice: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
    """Each worthwhile set with the zenny it needs, best first."""
    wanted = min(sum(dice) + _WORTHWHILE_RISE, MAX_DICE_TOTAL)
    sets = [
        new
        for count in range(1, MAX_DICE + 1)
        for new in combinations_with_replacement(DIE_SIZES, count)
        if sum(dice) < wanted <= sum(new) <= MAX_DICE_TOTAL
    ]
    sets.sort(key=lambda new: (-sum(new), town.refit_cost(dice, new)))
    return [(town.refit_outlay(dice, new), new) for new in sets]


def _upgrade(player: Player, budget: int) -> tuple[int, ...] | None:
    return next((new for outlay, new in _upgrades(tuple(player.dice)) if outlay <= budget), None)


def _refractors(player: Player) -> list[str]:
    return [key for key in player.items if not CARDS[key].usable]


def _shop(player: Player) -> Json:
    if refractors := _refractors(player):
        return {"do": "sell", "item": refractors[0]}
    if dice := _upgrade(player, player.zenny):
        return {"do": "refit", "dice": dice}
    return {"do": "heal" if town.affordable_hp(player) else "roll"}


def _homeward(player: Player) -> bool:
    funds = player.zenny + sum(CARDS[key].value for key in _refractors(player))
    needs_healing = player.hp <= _LOW_HP and funds >= _HEALING_FUND
    return player.tile != island.TOWN and (needs_healing or _upgrade(player, funds) is not None)


def _destination(state: State, player: Player, ends: list[str]) -> str:
    if _homeward(player):
        return min(ends, key=island.steps_to((island.TOWN,)).__getitem__)
    wanted = island.SECTIONS
    if state.juno_section:
        ready = sum(player.dice) >= _READY_FOR_JUNO
        wanted = tuple(section for section in wanted if (section == state.juno_section) == ready)
    steps = island.steps_to(wanted)
    return min(ends, key=lambda tile: (steps[tile], island.cards_drawn_on(tile) > 1))


def _use_item(state: State, player: Player) -> Json:
    hunting = island.section_of(player.tile) == state.juno_section and sum(player.dice) >= _READY_FOR_JUNO
    for key in player.items:
        if 0 < CARDS[key].hp <= MAX_HP - player.hp or (CARDS[key].bonus and hunting):
            return {"do": "use", "item": key}
    return {"do": "reveal"}
