"""Spending points in the store."""

import random
from collections.abc import Sequence

from rules.campaign import LedgerError, Objection
from rules.campaign.store import cheapest_fighter, most_soldiers
from rules.house import Ability, Army, HouseRules, Kind
from rules.robot.levels import Level, dice
from rules.text import counted

# How strongly each level favours good value. At 0 every kind is as likely as any other.
_THRIFT = {Level.EASY: 0, Level.NORMAL: 1, Level.HARD: 3}
# An army takes one turn at a time, so a longer reach than this seldom adds an attack.
_AMPLE_REACH_MM = 150.0


def shop(rules: HouseRules, points: int, level: Level, seed: int) -> Army:
    """Soldiers, then mines with the change; a fort is free. Raises LedgerError if it can buy no fighter."""
    cheapest = cheapest_fighter(rules)
    if points < cheapest:
        message = (
            f"The Robot needs {counted(cheapest, 'point')} for a soldier who can fight; it has {points}."
        )
        raise LedgerError(Objection.TOO_DEAR, message)
    likings = [(_strength(rules, kind) / max(kind.price, 1)) ** _THRIFT[level] for kind in rules.kinds]
    kinds = draw_kinds(rules.kinds, likings, points, most_soldiers(rules), dice(seed, "shop"))
    change = points - sum(kind.price for kind in kinds)
    mines = min(len(kinds), change // rules.mine_price) if rules.mine_price else len(kinds)
    return Army(tuple(kind.name for kind in kinds), mines if rules.mine_damage else 0, rules.fort)


def draw_kinds(
    kinds: Sequence[Kind], likings: Sequence[float], points: int, most: int, chance: random.Random
) -> list[Kind]:
    """Kinds drawn by lot, each as often as it is liked, until the points run out. The first is a fighter."""
    army: list[Kind] = []
    while len(army) < most:
        weights = [
            liking if kind.price <= points and (army or kind.fights) else 0
            for kind, liking in zip(kinds, likings, strict=True)
        ]
        if not any(weights):
            break
        army += chance.choices(kinds, weights)
        points -= army[-1].price
    return army


def _strength(rules: HouseRules, kind: Kind) -> float:
    """A rough worth: the life to last, times the harm done meanwhile."""
    life = rules.starting_life(kind)
    if not kind.fights:
        return life / 2
    reach = min(kind.reach_mm + min(kind.move_mm, kind.reach_mm), _AMPLE_REACH_MM) / _AMPLE_REACH_MM
    # An arrow has only to be right sideways, and may hit several.
    return life * kind.damage * (0.25 + reach) * (1.5 if kind.action is Ability.SHOOT else 1)
