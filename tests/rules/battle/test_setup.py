"""The rules' sections "The sheet" and "Soldiers"."""

from dataclasses import replace

import pytest

from rules.battle import (
    Attack,
    FortState,
    IllegalSetup,
    Players,
    SoldierSetup,
    check_army,
    check_setup,
    start,
)
from rules.house import CLASSIC, PRESETS, Army
from rules.sheet import Figure, Mine, Side
from tests.rules.battle.drawing import AT_HEAD, after, battle_of, fort, head, lives, setup_of, stick

NORTH, SOUTH = head("n1", "knight", 0, -50), head("s1", "knight", 0, 50)


def reasons(*soldiers, **more):
    return [problem.reason for problem in check_setup(setup_of(*soldiers, **more), CLASSIC)]


def test_each_half_is_one_players_field():
    assert [soldier.side for soldier in battle_of(NORTH, SOUTH).soldiers] == [Side.NORTH, Side.SOUTH]


@pytest.mark.parametrize(
    "sheet",
    [
        ((-140, -108), (140, -108), (140, 108), (-140, 108)),
        ((-105, -150), (111, -146), (107, 133), (-109, 129)),
    ],
    ids=["folded along the long side", "folded off centre and askew"],
)
def test_the_frame_follows_the_crease_wherever_it_is(sheet):
    battle = start(replace(setup_of(NORTH, SOUTH), sheet=sheet), CLASSIC)
    assert lives(after(battle, AT_HEAD))["n1"] == 4


def test_no_part_of_a_soldier_may_touch_the_crease():
    leg_on_crease = SoldierSetup(Figure("s1", (0, 50), legs=(((0, 40), (0, 0)),)), "knight")
    assert reasons(NORTH, leg_on_crease) == ["on_crease"]
    assert reasons(NORTH, head("s1", "knight", 0, 9.5)) == ["on_crease"]
    assert reasons(NORTH, head("s1", "knight", 0, 9.6)) == []


def test_a_head_drawn_without_a_coin_counts_at_the_size_drawn():
    def life_after_a_mark_15_mm_off(radius_mm):
        battle = battle_of(SoldierSetup(Figure("n1", (0, -50), radius_mm), "knight"), SOUTH)
        return lives(after(battle, Attack("s1", (15, 50))))["n1"]

    assert (life_after_a_mark_15_mm_off(9.525), life_after_a_mark_15_mm_off(13)) == (5, 4)


def test_everything_is_on_the_paper():
    assert reasons(NORTH, head("s1", "knight", 100, 50)) == ["off_paper"]
    assert reasons(NORTH, SOUTH, mines=(Mine("m", (109, 50)),)) == ["off_paper"]
    assert reasons(NORTH, SOUTH, forts=(fort("f", 100, 50),)) == ["off_paper"]


def test_mines_and_forts_are_on_one_half():
    assert reasons(NORTH, SOUTH, mines=(Mine("m", (0, 0)),), forts=(fort("f", 50, 10),)) == ["on_crease"] * 2


def test_each_player_has_one_fort_larger_than_the_coin():
    tiny = replace(fort("f", 0, 0), outline=((50, 50), (60, 50), (60, 60)))
    assert reasons(NORTH, SOUTH, forts=(tiny,)) == ["bad_fort"]
    assert reasons(NORTH, SOUTH, forts=(fort("f", 50, 50), fort("g", -50, 50))) == ["bad_fort"]


def test_an_army_needs_a_soldier_who_can_attack_or_shoot():
    assert reasons(NORTH, head("s1", "medic", 0, 50), head("s2", "bomber", 0, 90)) == ["cannot_fight"]


def test_every_problem_is_listed_with_its_piece_and_can_be_waived():
    setup = setup_of(head("n1", "knight", 0, -5), head("s1", "knight", 105, 50))
    with pytest.raises(IllegalSetup, match="The top Knight touches the crease") as caught:
        start(setup, CLASSIC)
    assert [problem.piece for problem in caught.value.problems] == ["n1", "s1"]
    assert lives(start(setup, CLASSIC, waive=True)) == {"n1": 5, "s1": 5}


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        (setup_of(NORTH, head("s1", "nigth", 0, 50)), 'Did you mean "knight"'),
        (setup_of(NORTH, head("n1", "knight", 0, 50)), "Two pieces"),
        (setup_of(NORTH, head("s1", "ninja", 0, 50, life=4)), "0 to 3 life"),
        (setup_of(NORTH, head("s1", "ninja", 0, 50, arm_turns=3)), "0 to 2 turns"),
        (setup_of(NORTH, *(head(f"s{n}", "ninja", 0, 50) for n in range(41))), "at most 40"),
        (setup_of(NORTH, SOUTH, players=Players("x" * 61)), "60 characters"),
        (replace(setup_of(NORTH, SOUTH), sheet=((0, 1), (5, 5))), "corners"),
    ],
)
def test_what_cannot_be_played_cannot_be_waived(setup, message):
    with pytest.raises(IllegalSetup, match=message):
        start(setup, CLASSIC, waive=True)


def test_a_battle_can_be_joined_midway():
    hurt = stick("s1", "knight", 0, 50, life=2, arm_turns=1, lame=True)
    battle = battle_of(NORTH, hurt, forts=(FortState(fort("f", 50, 50), 3),))
    soldier = battle.soldier("s1")
    assert (soldier.life, soldier.arm_turns, soldier.lame, battle.fort("f").life) == (2, 1, True, 3)


def test_a_drawn_army_is_compared_with_the_one_that_is_due():
    setup = setup_of(NORTH, SOUTH, head("s2", "medic", 0, 90), players=Players(south="Blue"))
    assert check_army(setup, Side.SOUTH, Army(("medic", "knight"))) == ()
    assert [problem.message for problem in check_army(setup, Side.SOUTH, Army(("knight", "ninja"), 1))] == [
        "Blue has drawn 0 Ninjas and should have 1.",
        "Blue has drawn 1 Medic and should have 0.",
        "Blue has drawn 0 mines and should have 1.",
    ]


def test_with_everything_on_each_player_places_three_mines_and_one_fort():
    problems = check_army(setup_of(NORTH, SOUTH), Side.NORTH, PRESETS["everything"].army)
    assert [problem.message for problem in problems[-2:]] == [
        "The top player has drawn 0 mines and should have 3.",
        "The top player has drawn 0 forts and should have 1.",
    ]
