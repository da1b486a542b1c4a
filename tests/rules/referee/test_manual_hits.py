"""A photo after turns were tapped in or added by hand, with no pixels."""

import pytest

from rules.battle import Attack, GivenHit, Move, Pass, Strike
from rules.record import Mend, TakeBack, read_record
from rules.referee.manual_hits import referee_after_manual_hits as after_taps
from rules.referee.observed import SeenPiece
from rules.referee.questions import answer_all, likeliest
from rules.sheet import Figure
from tests.rules.referee.table import TWO_KNIGHTS, asked, cross, done, seen

MISS, HIT, REPLY = cross(-30, 80), cross(30, 60), cross(60, -90)
TAPPED_MISS, TAPPED_HIT = Strike("s"), Strike("s", (GivenHit("n"),))


def played(*items):
    record = read_record(TWO_KNIGHTS)
    for item in items:
        record = record.add(item)
    return record


def assumed(record, change, since=0):
    return answer_all(lambda answers: after_taps(record, since, change, answers), likeliest)


def test_a_mark_with_the_hit_that_was_tapped_is_not_asked_about():
    assert done(after_taps(played(TAPPED_HIT), 0, seen(HIT, REPLY))) == [("strike", "s"), ("attack", "n")]


def test_a_mark_that_can_be_no_new_turn_is_not_asked_about():
    assert after_taps(played(TAPPED_MISS), 0, seen(HIT)).status == "nothing_new"


def test_as_many_marks_as_taps_are_likeliest_nothing_new():
    assert assumed(played(TAPPED_MISS, Strike("n")), seen(MISS, REPLY)).status == "nothing_new"


def test_of_two_marks_the_one_that_fits_the_tap_is_the_tapped_one():
    after = assumed(played(TAPPED_MISS), seen(HIT, MISS, REPLY)).record
    assert [step.mark for step in after.steps] == [None, REPLY.mark, HIT.mark]


def test_taps_from_before_the_last_photo_excuse_no_mark():
    assert after_taps(played(TAPPED_MISS, Strike("n")), 2, seen(HIT)).record.battle.soldier("n").life == 4


def test_a_tap_in_place_of_a_mark_that_was_taken_back_swallows_no_new_one():
    record = played(Attack("s", MISS.at), TakeBack(), TAPPED_HIT)
    assert asked(after_taps(record, 0, seen(REPLY, HIT)), "mark") == ["no", "yes"]
    assert [do for do, _ in done(assumed(record, seen(REPLY, HIT)))] == ["strike", "attack", "attack"]


@pytest.mark.parametrize("mark", [HIT, MISS])
def test_an_x_after_a_tapped_miss_and_a_pass_is_asked_about(mark):
    record = played(TAPPED_MISS, Pass())
    assert asked(after_taps(record, 0, seen(mark)), "mark") == ["no", "yes"]
    assert after_taps(record, 0, seen(mark), ["yes"]).status == "nothing_new"


@pytest.mark.parametrize(("off_mm", "status"), [(0.5, "nothing_new"), (3, "nothing_new"), (9, "played")])
def test_a_mark_that_was_added_by_hand_is_known_by_its_place(off_mm, status):
    record = played(Mend(), Attack("s", (30 + off_mm, 60)), Pass())
    assert assumed(record, seen(HIT)).status == status


def test_a_move_that_was_added_by_hand_is_not_made_again():
    record = played(Mend(), Move("s", (25, 60)), Pass())
    change = seen(drawn=[SeenPiece(Figure("new1", (27, 61)), 1.0)])
    assert after_taps(record, 0, change).status == "nothing_new"


def test_ink_that_was_tapped_in_is_not_asked_about_as_something_else():
    record = played(TAPPED_HIT)
    assert after_taps(record, 0, seen(HIT, unexplained=(HIT.at,))).status == "nothing_new"
    assert asked(after_taps(record, 0, seen(HIT, unexplained=(REPLY.at,))), "mark")
