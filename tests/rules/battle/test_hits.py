"""The rules' sections "Hits" and "The end"."""

import pytest

from rules.battle import AgreeDraw, Attack, CallTime, Heal, Move, Pass, Players, Shoot, Throw, check, play
from rules.sheet import Mine
from tests.rules.battle.drawing import (
    AT_ARM,
    AT_BODY,
    AT_HEAD,
    AT_LEG,
    after,
    battle_of,
    duel,
    head,
    lives,
    refused,
    stick,
)

REPLY = Attack("n1", (50, -50))
KNIGHT = head("s1", "knight", 0, 50)


@pytest.mark.parametrize("attack", [AT_HEAD, AT_BODY])
@pytest.mark.parametrize(("kind", "life"), [("knight", 4), ("ninja", 4), ("barbarian", 3)])
def test_a_hit_on_the_head_or_body_costs_the_attackers_damage(attack, kind, life):
    assert lives(after(duel(kind), attack))["n1"] == life


def test_an_arm_hit_costs_no_life_but_stops_attacks_in_his_owners_next_two_turns():
    battle = after(duel(), AT_ARM)
    assert lives(battle)["n1"] == 5
    for _ in range(2):
        assert refused(battle, REPLY).reason == "hurt_arm"
        battle = after(battle, Move("n1", (0, -50)), Pass())
    assert check(battle, REPLY) is None


@pytest.mark.parametrize(
    ("kind", "action"),
    [("archer", Shoot("n1", (9, -9))), ("medic", Heal("n1", "n2")), ("bomber", Throw("n1", (9, -9)))],
)
def test_a_hurt_arm_cannot_shoot_heal_or_throw_either(kind, action):
    battle = battle_of(KNIGHT, stick("n1", kind, 0, -50), head("n2", "knight", 50, -50, life=1))
    assert check(after(battle, Pass()), action) is None
    assert refused(after(battle, AT_ARM), action).reason == "hurt_arm"


def test_a_new_arm_hit_restarts_the_two_turns():
    assert after(duel(), AT_ARM, Pass(), AT_ARM).soldier("n1").arm_turns == 2


def test_the_turn_of_the_hit_is_never_one_of_the_two():
    battle = battle_of(
        head("s1", "archer", 10, 20), stick("s2", "knight", 0, 60), head("n1", "knight", 70, -50)
    )
    assert after(battle, Shoot("s1", (10, 100))).soldier("s2").arm_turns == 2


def test_a_leg_hit_costs_no_life_but_he_never_moves_again():
    battle = after(duel(), AT_LEG, *[Pass()] * 10)
    assert lives(battle)["n1"] == 5
    assert refused(battle, Move("n1", (5, -50))).reason == "lame"
    assert check(battle, REPLY) is None


def test_one_mark_hits_every_soldier_it_touches():
    battle = battle_of(KNIGHT, head("n1", "knight", -10, -50), head("n2", "knight", 10, -50))
    assert lives(after(battle, AT_HEAD)) == {"s1": 5, "n1": 4, "n2": 4}


@pytest.mark.parametrize(("y", "part"), [(60, "head"), (68, "body"), (78, "body")])
def test_each_is_hit_once_on_the_first_of_head_body_arm_and_leg(y, part):
    (event,) = play(duel(), Attack("s1", (0, y))).ruling.events
    assert event.part == part


def test_an_arm_comes_before_a_leg():
    soldier = after(duel("archer"), Shoot("s1", dashes=(((7, 65), (7, 90)),))).soldier("n1")
    assert (soldier.life, soldier.arm_turns, soldier.lame) == (5, 2, False)


def test_life_stops_at_0_and_a_destroyed_soldier_is_no_target_and_cannot_act():
    battle = battle_of(
        head("s1", "barbarian", 0, 50), head("n1", "ninja", 0, -50, life=1), head("n2", "ninja", 60, -50)
    )
    battle = after(battle, AT_HEAD)
    assert lives(battle)["n1"] == 0
    assert refused(battle, REPLY).reason == "dead"
    assert play(after(battle, Pass()), AT_HEAD).sentences == ("The bottom Barbarian misses.",)


def test_an_x_never_harms_its_own_side():
    battle = battle_of(KNIGHT, head("s2", "knight", 0, 50), head("n1", "knight", 60, -50))
    assert set(lives(after(battle, AT_HEAD)).values()) == {5}


def test_events_read_as_sentences_with_the_players_names_where_they_have_them():
    soldiers = head("s0", "knight", 50, 50), KNIGHT, stick("n1", "archer", 0, -50)
    assert play(battle_of(*soldiers), AT_LEG).sentences == (
        "The bottom Knight 2 hits the top Archer's leg: he cannot move again.",
    )
    assert play(battle_of(*soldiers, players=Players("Red", "Blue")), AT_BODY).sentences == (
        "Blue's Knight 2 hits Red's Archer's body: he loses 1 life (2 left).",
    )


def test_destroy_every_enemy_soldier_to_win():
    battle = battle_of(KNIGHT, head("n1", "ninja", 0, -50, life=1), head("n2", "medic", 60, -50, life=1))
    battle = after(battle, AT_HEAD, Pass())
    assert battle.result is None
    assert after(battle, Attack("s1", (60, 50))).result == "south"


def test_everything_one_mark_does_happens_at_once_so_both_armies_can_fall_in_a_draw():
    last_two = head("s1", "knight", 0, 50, life=1), head("n1", "knight", 0, -50, life=1)
    played = play(battle_of(*last_two, mines=(Mine("m", (0, -50)),)), AT_HEAD)
    assert (played.battle.result, played.sentences[-1]) == ("draw", "It is a draw: both armies have fallen.")


def test_it_is_a_draw_when_nobody_living_can_attack_or_shoot():
    fighters = head("s1", "knight", 0, 50, life=1), head("n1", "knight", 0, -50, life=1)
    others = head("s2", "medic", 60, 50), head("n2", "bomber", 60, -50)
    battle = after(battle_of(*fighters, *others, mines=(Mine("m", (0, -50)),)), AT_HEAD)
    assert (battle.result, battle.ending) == ("draw", "no_fighters")


def test_it_is_a_draw_if_the_players_agree():
    assert after(duel(), AT_HEAD, AgreeDraw()).result == "draw"


@pytest.mark.parametrize(("life", "result"), [(1, "south"), (2, "draw"), (3, "north")])
def test_when_time_is_called_more_life_in_all_wins(life, result):
    battle = battle_of(KNIGHT, head("n1", "ninja", 0, -50), head("n2", "ninja", 60, -50, life=life))
    assert after(battle, CallTime()).result == result
