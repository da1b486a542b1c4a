"""Many turns in one photo, and casualties among them."""

from dataclasses import replace

import pytest

from rules.battle import Pass
from rules.referee.questions import BadAnswer
from rules.referee.turns import referee
from rules.sheet import Side
from tests.rules.referee.table import asked, assumed, battle, cross, done, seen

SOUTH_HITS = [cross(-40 + step, 60) for step in (0, 3, 6)]
NORTH_HITS = [cross(-50 - step, -50) for step in (0, 3, 6)]


def sides(decision):
    return "".join(step.ruling.side[0] for step in decision.record.steps if step.ruling.side)


def lives(decision):
    return {soldier.id: soldier.life for soldier in decision.record.battle.soldiers}


def test_the_side_with_more_marks_went_first():
    assert sides(assumed(battle(first=None), seen(*SOUTH_HITS[:2], *NORTH_HITS))) == "nsnsn"


def test_with_as_many_marks_each_the_players_say_who_went_first():
    change = seen(*SOUTH_HITS, *NORTH_HITS)
    assert asked(referee(battle(first=None), change), "order") == ["south", "north"]
    assert referee(battle(first=None), change, ["north", "yes"]).record.battle.to_play is Side.NORTH


def test_no_pass_is_made_up_for_a_side_with_too_few_marks():
    assert {do for do, _ in done(assumed(battle(), seen(*SOUTH_HITS, NORTH_HITS[0])))} == {"attack"}


@pytest.mark.parametrize("marks", [(NORTH_HITS[0], cross(-30, 50)), (*NORTH_HITS, *SOUTH_HITS)])
def test_a_casualty_and_an_x_beside_him_are_no_move(marks):
    record = battle(first=Side.NORTH, sk=len(marks) // 2)
    after = assumed(record, seen(*marks, struck={"sk": 1.0}))
    assert "move" not in dict(done(after))
    assert lives(after)["sk"] == 0


def test_the_killing_mark_comes_after_all_that_its_victim_drew():
    assert not assumed(battle(first=Side.NORTH, nk=3), seen(*NORTH_HITS, *SOUTH_HITS)).record.flagged


def test_the_lives_are_shown_and_corrected_in_one_answer():
    change = seen(*SOUTH_HITS[:2], *NORTH_HITS[:2], struck={"na": 1.0})
    assert dict(referee(battle(), change).lives) == {"sk": 3, "sa": 3, "nk": 3, "na": 0}
    assert lives(referee(battle(), change, ["lives:sk=4,na=1"])) == {"sk": 4, "sa": 3, "nk": 3, "na": 1}
    assert lives(referee(battle(), replace(change, struck={}), ["lives:"]))["na"] == 3


@pytest.mark.parametrize("answer", ["lives:sk=6", "lives:nobody=1", "lives:sk", "kinds:sk=1", "maybe"])
def test_impossible_lives_are_refused(answer):
    with pytest.raises(BadAnswer, match="such as lives:sk=0"):
        referee(battle(), seen(*SOUTH_HITS[:2], *NORTH_HITS[:2]), [answer])


def test_an_x_where_another_landed_is_a_turn_if_its_side_lacks_one():
    change = seen(SOUTH_HITS[0], cross(-70, 30), cross(-40, -60))
    assert sides(assumed(battle(), change)) == "sns"
    assert sides(assumed(battle(), seen(SOUTH_HITS[0], cross(-40, -60)))) == "s"


@pytest.mark.parametrize(("marks", "turns"), [(1, "sn"), (2, "sns")])
def test_a_pass_declared_before_the_photo_of_the_last_turn_follows_that_turn(marks, turns):
    record = battle().add(Pass(side=Side.NORTH), allow=True)
    after = referee(record, seen(*SOUTH_HITS[:marks]))
    assert (sides(after), done(after)[1], after.record.flagged) == (turns, ("pass", None), {})
