"""The rules' section "Optional rules", and house rules in play."""

import pytest

from rules.battle import Attack, Base, FortState, Heal, Move, Pass, Shoot, Throw, check, mark_of, play
from rules.house import PRESETS, rules_from_table
from rules.sheet import Mine
from tests.rules.battle.drawing import (
    AT_ARM,
    AT_BODY,
    AT_HEAD,
    AT_LEG,
    after,
    battle_of,
    duel,
    fort,
    head,
    lives,
    refused,
    stick,
)

ENEMY = head("n1", "knight", -80, -120)
HOME = fort("home", 0, 100)


def house(**changes):
    return rules_from_table(changes)


def test_a_mine_touched_by_an_enemy_mark_is_gone_and_costs_the_attacker_1_life_each():
    mines = Mine("a", (45, -50)), Mine("b", (55, -50)), Mine("c", (90, -50))
    battle = after(duel("barbarian", mines=mines), Attack("s1", (50, 50)))
    assert (lives(battle)["s1"], battle.mines) == (3, mines[2:])


@pytest.mark.parametrize(
    ("kind", "action"), [("knight", Attack("s1", (60, 50))), ("archer", Shoot("s1", (60, 50)))]
)
def test_your_own_marks_never_set_off_your_own_mines(kind, action):
    assert len(after(duel(kind, mines=(Mine("m", (60, 50)),)), action).mines) == 1


def test_a_fort_has_7_life_and_loses_the_attackers_damage_anywhere_in_its_filled_shape():
    battle = battle_of(head("s1", "barbarian", 0, 50), ENEMY, forts=(fort("f", 0, -50),))
    assert battle.fort("f").life == 7
    assert after(battle, AT_HEAD).fort("f").life == 5


def test_a_hit_on_a_fort_costs_1_life_to_each_soldier_with_any_part_touching_it():
    by_a_foot, clear = stick("n2", "knight", 0, -41), head("n3", "knight", 31, -100)
    battle = battle_of(head("s1", "barbarian", 0, 80), by_a_foot, clear, forts=(fort("f", 0, -100),))
    assert lives(after(battle, Attack("s1", (0, 110)))) == {"s1": 5, "n2": 4, "n3": 5}


def test_that_life_comes_on_top_of_a_direct_hit_also_from_the_blow_that_destroys_the_fort():
    battle = after(duel(forts=(FortState(fort("f", 0, -50), 1),)), AT_HEAD)
    assert (lives(battle)["n1"], battle.fort("f").life) == (3, 0)


def test_a_destroyed_fort_does_nothing():
    battle = after(duel(forts=(FortState(fort("f", 0, -50), 0),)), AT_HEAD)
    assert lives(battle)["n1"] == 4
    assert refused(battle, Base()).reason == "no_base"


def test_base_heals_each_of_your_soldiers_touching_the_fort_by_2_up_to_starting_life():
    inside = [head(f"s{life}", "knight", 0, 100, life=life) for life in (0, 1, 4)]
    battle = battle_of(*inside, head("out", "knight", 60, 100, life=1), ENEMY, forts=(HOME,))
    assert lives(after(battle, Base())) == {"s0": 0, "s1": 3, "s4": 5, "out": 1, "n1": 5}


def test_base_as_a_turn_needs_a_living_soldier_wounded_or_not_touching_the_fort():
    outside = head("s1", "knight", 60, 50)
    assert check(battle_of(outside, head("s2", "knight", 0, 100), ENEMY, forts=(HOME,)), Base()) is None
    fallen = battle_of(outside, head("s2", "knight", 0, 100, life=0), ENEMY, forts=(HOME,))
    assert refused(fallen, Base()).reason == "no_base"


def test_base_with_a_move_heals_everyone_touching_but_only_if_the_mover_ends_touching():
    battle = battle_of(
        head("s1", "knight", 0, 50, life=1), head("s2", "knight", 0, 100, life=1), ENEMY, forts=(HOME,)
    )
    assert lives(after(battle, Move("s1", (0, 72), base=True))) == {"s1": 3, "s2": 3, "n1": 5}
    assert lives(after(battle, Move("s1", (0, 72)))) == lives(battle)
    assert refused(battle, Move("s1", (0, 70), base=True)).reason == "no_base"


def test_sudden_death_starts_with_the_lower_life_and_heals_no_higher():
    battle = duel("knight", "ninja", rules=PRESETS["sudden-death"], forts=(HOME,))
    assert lives(after(battle, Base())) == {"s1": 3, "n1": 2}


def test_in_paper_war_soldiers_have_one_life_never_move_and_reach_anywhere():
    battle = battle_of(
        head("s1", "soldier", 90, 20), head("n1", "soldier", -90, -125), rules=PRESETS["paper-war"]
    )
    assert refused(battle, Move("s1", (90, 21))).reason == "wrong_kind"
    assert after(battle, Attack("s1", (-90, 125))).result == "south"


@pytest.mark.parametrize(
    ("attack", "counts"), [(AT_HEAD, True), (AT_BODY, True), (AT_ARM, False), (AT_LEG, False)]
)
def test_in_paper_war_only_head_and_body_count(attack, counts):
    battle = duel("soldier", "soldier", rules=PRESETS["paper-war"])
    assert (after(battle, attack).soldiers != battle.soldiers) is counts


def test_an_invented_kind_plays_with_no_code():
    dragon = {"letter": "D", "life": 8, "move": 3, "action": "shoot", "reach": "6 cm", "damage": 4}
    battle = duel("dragon", rules=house(kinds={"dragon": dragon}))
    assert lives(after(battle, Shoot("s1", (1, 50)))) == {"s1": 8, "n1": 1}
    assert mark_of(battle, Shoot("s1", (1, 50))).dashes[-1][-1] == (60, 50)
    assert refused(battle, Shoot("s1", dashes=(((50, 50), (70, 50)),))).reason == "too_far"


def test_refusals_are_in_the_players_units_and_slack_can_change():
    message = refused(duel(rules=house(units="cm", slack=0)), Attack("s1", (76.3, 50))).message
    assert message == "That is just over 7.6 cm away; a Knight reaches 7.6 cm."


def test_the_sizes_of_marks_and_the_turns_of_a_hurt_arm_can_change():
    rules = house(cross_radius="10 mm", arm_turns=5, dash="1 cm", gap="4 cm")
    assert after(duel(rules=rules), Attack("s1", (21, 68))).soldier("n1").arm_turns == 5
    assert mark_of(duel("archer", rules=rules), Shoot("s1", (1, 50))).dashes[1] == ((50, 50), (60, 50))


def test_friendly_fire_can_be_switched_off():
    battle = battle_of(
        head("s1", "archer", 0, 50), head("s2", "knight", 60, 50), ENEMY, rules=house(friendly_fire="off")
    )
    assert lives(after(battle, Shoot("s1", (1, 50))))["s2"] == 5


def test_the_numbers_of_mines_and_forts_can_change():
    rules = house(mine_damage=3, fort_life=9, fort_shock=2, fort_healing=1)
    battle = after(duel(rules=rules, mines=(Mine("m", (0, -50)),), forts=(fort("f", 0, -50),)), AT_HEAD)
    assert (lives(battle), battle.fort("f").life) == ({"s1": 2, "n1": 2}, 8)
    assert lives(after(battle, Base()))["n1"] == 3


def test_a_thrown_mine_is_the_size_of_the_coin_and_a_medic_can_heal_more():
    rules = house(coin="24 mm", kinds={"medic": {"healing": 3}})
    army = head("s1", "bomber", 0, 50), head("s2", "medic", 30, 50), head("s3", "knight", 60, 50, life=1)
    played = play(after(battle_of(*army, ENEMY, rules=rules), Throw("s1", (9, 9)), Pass()), Heal("s2", "s3"))
    assert (played.battle.mines[0].radius_mm, lives(played.battle)["s3"]) == (12, 4)
