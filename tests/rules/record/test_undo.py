import pytest

from rules.battle import Pass, SetLife
from rules.house import CLASSIC
from rules.record import Mend, Overrule, Record, RecordError, TakeBack, Undo, read_record, story, write_record
from rules.record.entries import MendedTurn
from tests.rules.battle.drawing import AT_HEAD, head, setup_of

ARMIES = (head("s1", "knight", 0, 50), head("n1", "knight", 0, -50), head("n2", "ninja", 60, -50))
BEFORE = Record.begin(setup_of(*ARMIES), CLASSIC).add(AT_HEAD).add(Pass())


@pytest.mark.parametrize(
    "correction",
    [Overrule(1, ()), TakeBack(), SetLife("s1", 0), Mend(remove=("n2",), turns=(MendedTurn(1),))],
)
def test_an_undo_puts_everything_back(correction):
    corrected = BEFORE.add(correction)
    assert corrected.battle != BEFORE.battle
    undone = read_record(write_record(corrected.add(Undo(3))))
    assert (undone.steps, undone.opening, undone.misread) == (BEFORE.steps, BEFORE.opening, set())
    assert story(undone)[-1][0].startswith("The players undo their")
    assert story(undone.add(TakeBack()))[-1] == ("Turn 2 is taken back.",)


def test_corrections_are_undone_one_after_another():
    twice = BEFORE.add(Overrule(1, ())).add(SetLife("s1", 1))
    assert twice.add(Undo(4)).battle == twice.until(3).battle
    assert twice.add(Undo(4)).add(Undo(3)).battle == BEFORE.battle


@pytest.mark.parametrize("turn", [0, 3, -1])
def test_only_an_earlier_turn_can_be_undone(turn):
    with pytest.raises(RecordError, match="no earlier turn"):
        BEFORE.add(Undo(turn))
