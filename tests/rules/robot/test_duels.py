import random
from dataclasses import replace
from pathlib import Path

import pytest

from rules.battle import Ending, Result
from rules.house import CLASSIC, PRESETS, rules_from_table
from rules.record import read_record, write_record
from rules.robot import Fairness, Level, WinRate, match, priorities
from tests.rules.robot.fields import odd_rules

DUEL = {"soldiers": ["knight"]}


def replayed(duel):
    record = read_record(write_record(duel.record()).encode())
    assert not record.refused and not record.flagged
    assert record.battle.result is duel.result
    return record


def test_two_easy_robots_finish_a_starter_battle_in_about_twenty_turns():
    turns = [len(duel.actions) for duel in match(PRESETS["starter"], Level.EASY, Level.EASY, 20, 0)]
    assert 16 <= sum(turns) / len(turns) <= 24


@pytest.mark.parametrize("preset", PRESETS)
def test_a_battle_under_each_preset_is_won_and_replays(preset):
    (duel,) = match(PRESETS[preset], Level.HARD, Level.EASY, 1, 0)
    assert replayed(duel).battle.result is not Result.DRAW


@pytest.mark.parametrize("seed", range(24))
def test_odd_rules_never_bring_an_illegal_move(seed):
    chance = random.Random(seed)
    (duel,) = match(odd_rules(chance), *chance.choices(list(Level), k=2), 1, seed)
    replayed(duel)


def test_hard_beats_easy_from_either_side():
    rules = PRESETS["sudden-death"]
    results = [duel.result is Result.SOUTH for duel in match(rules, Level.HARD, Level.EASY, 6, 0)]
    results += [duel.result is Result.NORTH for duel in match(rules, Level.EASY, Level.HARD, 6, 1)]
    assert sum(results) >= 10


def test_the_sides_take_turns_to_start():
    duels = match(PRESETS["paper-war"], Level.EASY, Level.EASY, 2, 0)
    assert [duel.setup.first for duel in duels] == ["south", "north"]


def test_a_draw_is_agreed_after_a_hundred_quiet_turns():
    rules = rules_from_table({**DUEL, "kinds": {"knight": {"move": 0, "reach": 0}}})
    (duel,) = match(rules, Level.HARD, Level.HARD, 1, 0)
    battle = replayed(duel).battle
    assert (battle.ending, battle.turns_played) == (Ending.AGREED, 100)


def test_time_is_called_on_a_battle_that_goes_on_and_on():
    rules = rules_from_table(
        {"soldiers": ["knight"] * 5, "kinds": {"knight": {"life": 99, "reach": "anywhere"}}}
    )
    (duel,) = match(rules, Level.EASY, Level.EASY, 1, 0)
    assert (len(duel.actions), duel.actions[-1].do) == (1001, "call_time")


def test_a_trial_is_the_same_however_it_is_sliced():
    trial = Fairness(PRESETS["sudden-death"], 5)
    assert trial.after(1).after(3) == trial.after(4)
    assert trial.after(2).played == 2


def test_an_overpowering_kind_is_found_out():
    dragon = {"letter": "D", "life": 9, "move": 1, "action": "attack", "reach": "anywhere", "damage": 9}
    table = {"in_play": ["ninja", "dragon"], "soldiers": ["ninja"], "kinds": {"dragon": dragon}}
    ninja, dragon = Fairness(rules_from_table(table), 0).after(12).rates()
    assert (ninja.verdict, dragon.verdict) == ("weak", "strong")


def test_the_interval_is_wilsons():
    rate = WinRate(CLASSIC.kinds[0], 10, 8)
    assert rate.interval == pytest.approx((0.490, 0.943), abs=0.001)
    assert (rate.rate, rate.verdict) == (0.8, "unsure")
    assert replace(rate, battles=400, wins=200).verdict == "fair"
    untried = replace(rate, battles=0, wins=0)
    assert (untried.rate, untried.interval, untried.verdict) == (None, (0, 1), "unsure")


@pytest.mark.parametrize("level", Level)
def test_the_manual_lists_every_priority(level):
    manual = (Path(__file__).parents[3] / "docs" / "robot.md").read_text(encoding="utf-8")
    table = manual.partition("## Priorities")[2].partition("\n## ")[0]
    column = list(Level).index(level)
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]
    listed = {int(row[column]): row[3] for row in rows if len(row) == 4 and row[column].isdigit()}
    assert listed == dict(enumerate(priorities(level), 1))
