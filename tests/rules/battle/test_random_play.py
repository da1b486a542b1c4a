"""What holds in any battle."""

import random
from dataclasses import fields, is_dataclass, replace

import pytest

from rules.battle import IllegalAction, check, play, start
from rules.house import PRESETS
from rules.sheet import Side, fold
from tests.rules.battle.random_play import legal_actions, random_action, random_setup

RULES = PRESETS["sudden-death"]


def mirrored(value):
    match value:
        case (int() | float(), _):
            return fold(value)
        case tuple():
            return tuple(map(mirrored, value))
        case Side():
            return value.enemy
    if is_dataclass(value):
        return replace(value, **{field.name: mirrored(getattr(value, field.name)) for field in fields(value)})
    return value


@pytest.mark.parametrize("seed", range(12))
def test_life_stays_in_range_even_when_the_players_allow_anything(seed):
    chance = random.Random(seed)
    battle = start(random_setup(chance), RULES)
    for _ in range(200):
        action = random_action(chance, battle)
        fault = check(battle, action)
        if fault is None or fault.allowable:
            battle = play(battle, action, allow=True).battle
        assert all(0 <= soldier.life <= soldier.kind.sudden_death_life for soldier in battle.soldiers)
        assert all(0 <= fort_state.life <= 7 for fort_state in battle.forts)


@pytest.mark.parametrize("seed", range(12))
def test_a_refused_action_changes_nothing(seed):
    chance = random.Random(seed)
    setup = random_setup(chance)
    tried, undisturbed, refusals = start(setup, RULES), start(setup, RULES), 0
    for _ in range(100):
        action = random_action(chance, tried)
        try:
            tried = play(tried, action).battle
        except IllegalAction:
            refusals += 1
        else:
            undisturbed = play(undisturbed, action).battle
        assert tried == undisturbed
    assert refusals


@pytest.mark.parametrize("seed", range(8))
def test_swapping_north_and_south_swaps_the_result(seed):
    chance = random.Random(seed)
    setup = random_setup(chance)
    battle, mirror = start(setup, RULES), start(mirrored(setup), RULES)
    for action in legal_actions(chance, setup, RULES, 3000):
        battle, mirror = play(battle, action).battle, play(mirror, mirrored(action)).battle
    assert mirror.result == {"north": "south", "south": "north", "draw": "draw"}[battle.result]
    assert [soldier.life for soldier in mirror.soldiers] == [soldier.life for soldier in battle.soldiers]
