import json

import pytest

from rules.battle import turns
from rules.record import Mend, RecordError, TakeBack, read_record, story, write_record
from rules.record.entries import MendedTurn
from tests.fixtures import MENDED
from tests.rules.battle.drawing import lives


def test_a_mended_record_is_read_and_written_without_loss():
    record = read_record(MENDED)
    assert lives(record.battle) == {"s1": 4, "n1": 4, "n2": 3}
    assert (record.misread, [step.turn for step in record.steps]) == ({2}, [1, 7])
    assert json.loads(write_record(record)) == json.loads(MENDED)


def test_the_replay_shows_the_battle_as_it_was_read_at_the_time():
    record = read_record(MENDED)
    assert set(lives(record.until(4).battle)) == {"s1", "s2", "n1"}
    assert "They remove the bottom Ninja." in story(record)[4]


def test_a_release_that_rules_differently_cannot_change_a_mended_battle(monkeypatch):
    before = read_record(MENDED).battle
    monkeypatch.setattr(turns, "attack_events", lambda battle, blow: [])
    assert read_record(MENDED).battle == before


def test_taking_back_passes_over_a_mend_and_a_turn_that_never_happened():
    record = read_record(MENDED).add(TakeBack()).add(TakeBack())
    assert story(record)[-1] == ("Turn 1 is taken back.",)
    assert set(lives(record.battle)) == {"s1", "n1", "n2"}


@pytest.mark.parametrize(
    ("mend", "message"),
    [
        (Mend(turns=(MendedTurn(2),)), "Turn 2 does not stand"),
        (Mend(remove=("s2",)), "no piece called"),
        (Mend(remove=("s1",)), "In turn 1"),
    ],
)
def test_a_mend_that_does_not_fit_is_refused(mend, message):
    with pytest.raises(RecordError, match=message):
        read_record(MENDED).add(mend)
