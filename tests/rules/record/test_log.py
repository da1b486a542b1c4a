import math

import pytest

from rules.battle import AgreeDraw, Attack, FreshSheet, GivenHit, IllegalAction, Move, Pass
from rules.house import CLASSIC
from rules.record import (
    Entry,
    Overrule,
    Record,
    RecordError,
    TakeBack,
    VoidInk,
    builder,
    preview_overrule,
    story,
)
from rules.sheet import Part
from tests.rules.battle.drawing import AT_HEAD, AT_NOTHING, LETTER, lives, setup_of, stick

VOID = VoidInk("cross", (((100, 50),),))


def record_of(*items, north_life=None):
    record = Record.begin(
        setup_of(stick("s1", "knight", 0, 50), stick("n1", "knight", 0, -50, life=north_life)), CLASSIC
    )
    for item in items:
        record = record.add(item)
    return record


def test_an_illegal_action_is_not_logged_unless_allowed_and_then_it_is_flagged():
    too_far = Attack("s1", (100, 50))
    with pytest.raises(IllegalAction):
        record_of(too_far)
    assert record_of().add(too_far, allow=True).flagged[1].reason == "too_far"


def test_taking_back_is_a_further_entry_that_restores_the_battle():
    record = record_of(AT_HEAD, Pass(), VOID, TakeBack())
    assert (record.battle, len(record.entries), record.void_ink) == (record_of(AT_HEAD).battle, 4, (VOID,))
    assert story(record)[-1] == ("Turn 2 is taken back.",)
    assert record.add(TakeBack()).battle == record.opening


def test_an_agreed_draw_can_be_taken_back():
    assert record_of(AgreeDraw(), TakeBack()).battle.result is None


def test_void_ink_takes_no_turn_and_stays_on_its_own_sheet():
    record = record_of(VOID)
    assert (record.battle, record.void_ink) == (record.opening, (VOID,))
    fresh = record.add(FreshSheet(LETTER, tuple(record.battle.standing_pieces())))
    assert (fresh.void_ink, fresh.add(TakeBack()).void_ink) == ((), (VOID,))


def test_overruling_first_says_what_would_change_and_later_turns_made_illegal_stand_flagged():
    record = record_of(AT_HEAD, Move("n1", (20, -50)))
    overrule = Overrule(1, (GivenHit("n1", Part.LEG),))
    assert preview_overrule(record, overrule) == (
        "Turn 1 now reads: The bottom Knight hits the top Knight's leg: he cannot move again.",
        "Turn 2 now reads: The top Knight moves. It stands, though against the rules. "
        "The top Knight's leg is hurt; move another soldier.",
        "The top Knight: 4 life becomes 5 life, lame.",
    )
    overruled = record.add(overrule)
    assert (overruled.battle.soldier("n1").figure.head, overruled.flagged[2].reason) == ((20, -50), "lame")


def test_an_overrule_that_changes_nothing_says_nothing():
    assert preview_overrule(record_of(AT_NOTHING), Overrule(1, ())) == ()


def test_an_overrule_can_reopen_a_finished_battle():
    record = record_of(AT_HEAD, Pass(), AT_HEAD, north_life=2)
    assert record.battle.result == "south"
    assert preview_overrule(record, Overrule(1, ()))[-1] == "The battle reopens. It is the top player's turn."
    assert lives(record.add(Overrule(1, ())).add(Attack("n1", (0, -50))).battle) == {"s1": 4, "n1": 1}


def test_an_overrule_can_end_a_battle_earlier_and_that_end_stands():
    record = record_of(AT_NOTHING, Attack("n1", (0, -50)), AgreeDraw(), north_life=1)
    overruled = record.add(Overrule(1, (GivenHit("n1"),)))
    assert (overruled.battle.result, list(overruled.flagged), lives(overruled.battle)["s1"]) == (
        "south",
        [2, 3],
        4,
    )


def test_overrules_build_on_each_other_and_one_can_hand_a_turn_back_to_the_fold():
    record = record_of(AT_HEAD, Pass(), AT_HEAD, Overrule(3, ()), Overrule(1, ()))
    assert lives(record.battle)["n1"] == 5
    assert lives(record.add(Overrule(1)).battle)["n1"] == 4


def test_a_record_can_be_seen_as_it_was_after_any_turn():
    record = record_of(AT_HEAD, Pass(), Overrule(1, ()))
    assert [lives(record.until(turn).battle)["n1"] for turn in range(4)] == [5, 4, 4, 5]


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ([TakeBack()], "no turn to take back"),
        ([Pass(), Overrule(1, ())], "not an attack"),
        ([AT_HEAD, TakeBack(), Overrule(1, ())], "not an attack or a shot that stands"),
        ([AT_HEAD, Overrule(1, (GivenHit("n7"),))], 'no piece called "n7"'),
        ([Attack("s1", (math.nan, 50))], "out of range"),
    ],
)
def test_an_impossible_entry_is_explained(items, message):
    with pytest.raises(RecordError, match=message):
        record_of(*items)


def test_a_record_holds_5000_turns():
    full = record_of().extended([Entry(VOID)] * 5000)
    with pytest.raises(RecordError, match="at most 5,000"):
        full.add(Pass())


def test_the_work_that_overrules_cause_is_bounded(monkeypatch):
    monkeypatch.setattr(builder, "MAX_REWORKED_TURNS", 3)
    with pytest.raises(RecordError, match="too often"):
        record_of(AT_HEAD, Pass(), Overrule(1, ()), Overrule(1))
