"""A photo after hits were tapped in, with no pixels."""

import pytest

from rules.battle import Strike
from rules.record import read_record
from rules.referee.manual_hits import referee_after_manual_hits
from rules.referee.observed import Change, SeenMark
from rules.sheet import Cross

RECORD = """{"format": 1, "sheet": [[-100, -140], [100, -140], [100, 140], [-100, 140]], "soldiers": [
    {"id": "s", "kind": "knight", "head": [0, 60]}, {"id": "n", "kind": "knight", "head": [30, -60]}]}"""
MISS, HIT, REPLY = (SeenMark(Cross(at), 1.0) for at in [(-30, 80), (30, 60), (60, -90)])


@pytest.fixture
def tapped():
    return read_record(RECORD).add(Strike("s")).add(Strike("n"))


def test_as_many_marks_as_taps_are_nothing_new(tapped):
    assert referee_after_manual_hits(tapped, 0, Change(marks=(MISS, REPLY))).status == "nothing_new"


@pytest.mark.parametrize(("answer", "life"), [("no", 4), ("yes", 5)])
def test_the_players_say_which_of_two_marks_is_the_new_one(tapped, answer, life):
    change = Change(marks=(MISS, REPLY, HIT))
    assert referee_after_manual_hits(tapped, 0, change).region.centre == HIT.mark.at
    after = referee_after_manual_hits(tapped, 0, change, [answer]).record
    assert (len(after.steps), after.battle.soldier("n").life) == (3, life)


def test_taps_from_before_the_last_photo_excuse_no_mark(tapped):
    assert referee_after_manual_hits(tapped, 2, Change(marks=(HIT,))).record.battle.soldier("n").life == 4
