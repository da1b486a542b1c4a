"""The big X over a soldier who has moved is no turn of its own."""

from rules.record import read_record
from rules.referee.observed import Change, SeenMark, SeenPiece
from rules.referee.turns import referee
from rules.sheet import Arrow, Figure
from tests.rules.referee.table import TWO_KNIGHTS


def test_a_stroke_from_the_old_head_is_not_half_an_arrow():
    stroke = SeenMark(Arrow((((0, 60), (-24, 66)),), "s"), 0.99)
    moved = Change(marks=(stroke,), drawn=(SeenPiece(Figure("new1", (22, 66)), 1.0),), struck={"s": 0.96})
    assert [turn.step.action.do for turn in referee(read_record(TWO_KNIGHTS), moved).turns] == ["move"]
