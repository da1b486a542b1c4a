import math
from statistics import fmean, pstdev

import pytest

from rules.battle import Attack, Base, Heal, IllegalAction, Move, Pass, Resign, Shoot, Throw, play
from rules.robot import Level, choose_turn
from rules.sheet import Side
from tests.rules.robot.fields import field

every_level = pytest.mark.parametrize("level", Level)
careful_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
FAR_KNIGHT = ("knight", (90, 100))


def choice(battle, level, seed=0):
    return choose_turn(battle, Side.SOUTH, level, seed)


def actions(battle, level, count=20):
    return [choice(battle, level, seed).action for seed in range(count)]


@every_level
def test_its_aim_is_as_shaky_as_its_level_says(level):
    marks = actions(field([("knight", (0, 60))], [("knight", (20, 70))]), level, 200)
    for axis, target_mm in enumerate((20, 70)):
        spots = [mark.at[axis] for mark in marks]
        assert fmean(spots) == pytest.approx(target_mm, abs=2.5)
        assert pstdev(spots) == pytest.approx(level.shake_mm, rel=0.15)


def test_a_stray_x_is_kept_in_reach_on_its_half_and_on_the_paper():
    battle = field([("knight", (25, 30))], [("knight", (95, 10))])
    for mark in actions(battle, Level.EASY, 100):
        assert isinstance(mark, Attack)
        assert mark.at[0] <= 105 and mark.at[1] > 0 and math.dist(mark.at, (25, 30)) <= 79.2


def test_the_same_seed_gives_the_same_turn_and_another_does_not():
    battle = field([("archer", (0, 60))], [("knight", (60, 60))])
    assert choice(battle, Level.HARD, 1) == choice(battle, Level.HARD, 1) != choice(battle, Level.HARD, 2)


@careful_levels
def test_it_finishes_a_soldier_off_and_says_so(level):
    battle = field([("knight", (0, 60))], [("archer", (-50, 60)), ("ninja", (50, 60))], n2={"life": 1})
    assert all(mark.at[0] > 0 for mark in actions(battle, level))
    assert (
        choice(battle, level).reason == "My Knight attacks the top Ninja, because one hit will destroy him."
    )


def test_hard_strikes_the_dangerous_first_and_easy_anyone():
    battle = field([("knight", (0, 60))], [("knight", (-50, 60)), ("archer", (50, 60))])
    assert {mark.at[0] > 0 for mark in actions(battle, Level.HARD)} == {True}
    assert {mark.at[0] > 0 for mark in actions(battle, Level.EASY)} == {True, False}


@careful_levels
def test_it_avoids_a_mine(level):
    battle = field([("knight", (0, 60))], [("ninja", (-50, 60)), ("ninja", (50, 60))], enemy_mines=[(52, 60)])
    assert all(mark.at[0] < 0 for mark in actions(battle, level))


@careful_levels
def test_a_mine_on_the_last_enemy_does_not_stop_it_for_ever(level):
    battle = field([("knight", (0, 60))], [("ninja", (50, 60))], enemy_mines=[(50, 60)], s1={"lame": True})
    assert isinstance(choice(battle, level).action, Attack)


@careful_levels
def test_it_does_not_shoot_through_a_friend(level):
    own = [("archer", (-80, 60)), ("medic", (-20, 60))]
    battle = field(own, [("knight", (35, 60))])
    assert isinstance(choice(battle, Level.EASY).action, Shoot)
    assert isinstance(choice(battle, level).action, Move)


@every_level
def test_an_archer_steps_aside_when_the_enemy_lies_between_two_dashes(level):
    battle = field([("archer", (0, 60))], [("knight", (37, 60))])
    move = choice(battle, level).action
    assert isinstance(move, Move)
    battle = play(play(battle, move).battle, Pass()).battle
    assert isinstance(choice(battle, level).action, Shoot)


@every_level
def test_it_crosses_the_field_to_attack(level):
    battle, done = field([("barbarian", (-90, 15))], [FAR_KNIGHT]), []
    for _ in range(8):
        done.append(choice(battle, level).action)
        battle = play(play(battle, done[-1]).battle, Pass()).battle
    assert [action.do for action in done[:5]] == ["move"] * 5
    assert done[-1].do == "attack"


@every_level
def test_a_medic_heals_the_weakest_but_not_twice_running(level):
    own = [("medic", (-60, 40)), ("knight", (-90, 40)), ("knight", (-30, 40))]
    battle = field(own, [FAR_KNIGHT], s2={"life": 3}, s3={"life": 2})
    assert choice(battle, level).action == Heal("s1", "s3")
    battle = play(play(battle, Heal("s1", "s3")).battle, Pass()).battle
    assert choice(battle, level).action == Heal("s1", "s2")


@every_level
def test_a_bomber_guards_a_soldier_once(level):
    battle = field([("bomber", (-60, 40))], [("archer", (90, 100))])
    throw = choice(battle, level).action
    assert isinstance(throw, Throw) and math.dist(throw.at, (-60, 40)) < 19
    assert choice(play(play(battle, throw).battle, Pass()).battle, level).action == Pass(Side.SOUTH)


def test_only_hard_puts_a_rescue_before_a_blow():
    battle = field([("medic", (-30, 40)), ("knight", (0, 40))], [("knight", (30, 40))], s2={"life": 1})
    assert choice(battle, Level.HARD).action == Heal("s1", "s2")
    assert isinstance(choice(battle, Level.NORMAL).action, Attack)


@every_level
def test_it_declares_base_or_walks_there_first(level):
    beside = field([("knight", (-60, 40))], [FAR_KNIGHT], fort=(-40, 45), s1={"life": 2})
    assert choice(beside, level).action == Base(Side.SOUTH)
    near = field([("knight", (-80, 40))], [FAR_KNIGHT], fort=(-40, 45), s1={"life": 2})
    move = choice(near, level).action
    assert move.base and play(near, move).battle.soldier("s1").life == 4


@careful_levels
def test_it_does_not_answer_every_blow_with_base(level):
    battle = field([("knight", (-60, 40))], [("barbarian", (-60, 70))], fort=(-40, 45), s1={"life": 3})
    assert isinstance(choice(battle, level).action, Attack)


@every_level
def test_it_resigns_only_when_harmless(level):
    battle = field([("medic", (0, 40)), ("knight", (40, 40))], [FAR_KNIGHT], s2={"life": 0})
    assert choice(battle, level).action == Resign(Side.SOUTH)
    hurt = field([("knight", (40, 60))], [FAR_KNIGHT], s1={"arm_turns": 2, "lame": True})
    assert choice(hurt, level).action == Pass(Side.SOUTH)


def test_it_will_not_play_out_of_turn_or_after_the_end():
    battle = field([("knight", (0, 60))], [FAR_KNIGHT])
    with pytest.raises(IllegalAction, match="bottom player's turn"):
        choose_turn(battle, Side.NORTH, Level.EASY, 0)
    with pytest.raises(IllegalAction, match="battle is over"):
        choice(play(battle, Resign(Side.NORTH)).battle, Level.EASY)
