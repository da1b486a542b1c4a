"""The players have the last word."""

from dataclasses import replace

import pytest

from rules.battle import (
    Attack,
    CallTime,
    FreshSheet,
    GivenHit,
    IllegalAction,
    LoseTurn,
    Pass,
    Resign,
    SetLife,
    Strike,
    play,
)
from rules.sheet import Mine, Part, Side
from tests.rules.battle.drawing import AT_ARM, AT_HEAD, LETTER, after, duel, fort, lives, refused, stick


def test_an_illegal_action_that_the_players_allow_is_played_and_flagged():
    played = play(duel("archer"), AT_HEAD, allow=True)
    assert (lives(played.battle)["n1"], played.ruling.illegal.reason) == (4, "wrong_kind")
    assert play(duel(), AT_HEAD, allow=True).ruling.illegal is None


def test_allowing_one_fault_does_not_let_an_impossible_action_through():
    with pytest.raises(IllegalAction, match="own half"):
        play(duel("archer"), Attack("s1", (0, -50)), allow=True)


def test_a_lost_turn_passes_play_on_and_rests_a_hurt_arm():
    battle = after(duel(), AT_ARM, LoseTurn())
    assert (battle.to_play, battle.soldier("n1").arm_turns) == (Side.SOUTH, 1)


def test_given_hits_stand_in_place_of_the_fold():
    assert lives(after(duel(), replace(AT_HEAD, hits=())))["n1"] == 5
    assert after(duel(), replace(AT_HEAD, hits=(GivenHit("n1", Part.LEG),))).soldier("n1").lame


def test_hits_can_be_tapped_in_with_no_mark_and_each_piece_is_hit_once():
    battle = duel("archer", mines=(Mine("m", (90, -90)),), forts=(fort("f", 0, -50),))
    hits = GivenHit("n1", Part.ARM), GivenHit("n1"), GivenHit("m"), GivenHit("m"), GivenHit("f")
    battle = after(battle, Strike("s1", hits))
    assert (lives(battle), battle.soldier("n1").arm_turns, battle.mines) == ({"s1": 2, "n1": 3}, 0, ())


def test_a_given_hit_must_name_a_piece():
    assert refused(duel(), Strike("s1", (GivenHit("n7"),))).reason == "unknown_piece"


def test_setting_a_life_takes_no_turn_and_stays_in_range():
    battle = after(duel(forts=(fort("f", 60, 60),)), SetLife("n1", 2), SetLife("f", 1))
    assert (lives(battle)["n1"], battle.fort("f").life, battle.to_play) == (2, 1, Side.SOUTH)
    assert refused(battle, SetLife("n1", 6)).message == "The top Knight can have 0 to 5 life, not 6."


def test_setting_a_life_can_end_a_battle_reopen_it_or_change_who_won_on_time():
    assert after(duel(), SetLife("n1", 0)).result == "south"
    assert after(duel(), SetLife("n1", 0), SetLife("n1", 1)).result is None
    assert after(duel(), CallTime(), SetLife("s1", 1)).result == "north"
    assert after(duel(), Resign(), SetLife("n1", 1)).result == "north"


def test_a_battle_carries_over_to_a_fresh_sheet_with_its_state():
    battle = after(duel(mines=(Mine("m", (60, -60)),), forts=(fort("f", 60, 60),)), AT_HEAD, Pass(), AT_ARM)
    figures = stick("s1", "", -40, 50).figure, stick("n1", "", -40, -30).figure
    fresh = after(battle, FreshSheet(LETTER, figures, (Mine("m", (80, -20)),), (fort("f", 50, 100),)))
    assert fresh.standing_pieces() == [*figures, Mine("m", (80, -20)), fort("f", 50, 100)]
    assert (lives(fresh)["n1"], fresh.soldier("n1").arm_turns, fresh.to_play) == (4, 2, Side.NORTH)


@pytest.mark.parametrize(
    ("drawn", "reason"),
    [
        ([], "wrong_army"),
        ([("n1", 50)], "wrong_half"),
        ([("n1", -5)], "on_crease"),
        ([("n7", -50)], "unknown_piece"),
    ],
)
def test_a_fresh_sheet_is_checked(drawn, reason):
    figures = tuple(stick(name, "", 0, y).figure for name, y in [("s1", 50), *drawn])
    assert refused(duel(), FreshSheet(LETTER, figures)).reason == reason
