"""Armies bought for one battle, statements, audits and statistics."""

from dataclasses import replace

import pytest

from rules.battle import Pass, SetLife
from rules.campaign import Campaign, Handicap, Joined, LedgerError, Purchase, Reversal
from rules.campaign.audit import audited
from rules.campaign.statement import statement
from rules.campaign.statistics import attempts, life_by_turn
from rules.house import CLASSIC, Army
from rules.record import Entry, Record, TakeBack
from rules.sheet import Side
from tests.rules.battle.drawing import AT_ARM, AT_HEAD, AT_NOTHING, setup_of, stick

PAIR = ("Red", "Blue")
NEW = Campaign.begin(CLASSIC, PAIR)
KNIGHTS = Army(("knight",) * 4)


def test_an_army_for_a_battle_replaces_the_one_in_hand_and_the_one_bought_before():
    campaign = (
        NEW.buy("Red", ["ninja"] * 6)
        .buy_for_battle("Red", "b1", KNIGHTS)
        .buy_for_battle("Red", "b1", KNIGHTS)
    )
    assert (campaign.account("Red").points, campaign.army("Red")) == (10, Army(()))
    assert [purchase.soldiers for purchase in campaign.bought_for("b1").values()] == [KNIGHTS.soldiers]
    assert campaign.refund_battle("b1").accounts == NEW.accounts


def test_a_named_battle_leaves_the_army_in_hand_alone():
    assert NEW.buy("Red", ["ninja"]).record_result(PAIR, "Red", "b1").army("Red") == Army(("ninja",))


def test_a_corrected_result_keeps_its_place_so_the_last_loser_still_starts():
    campaign = NEW.record_result(PAIR, None).record_result(PAIR, "Red").correct(3, "Red").correct(6, "Blue")
    assert (list(campaign.results()), campaign.first_to_move(PAIR)) == ([8, 4], "Blue")


def test_a_statement_follows_one_players_balance():
    campaign = (
        NEW.buy("Blue", ["ninja"]).buy("Red", ["knight"], 1).record_result(PAIR, "Red").correct(5, None)
    )
    lines = [(line.number, line.change, line.balance) for line in statement(campaign, "Red")]
    assert lines == [(1, 30, 30), (4, -7, 23), (5, 40, 63), (6, -40, 23), (7, 30, 53)]


PLAYED = NEW.buy("Red", ["knight"]).record_result(PAIR, "Red").correct(4, None)


def test_an_honest_ledger_passes_its_audit():
    assert audited(CLASSIC, PLAYED.entries) == PLAYED


@pytest.mark.parametrize(
    "entry",
    [
        Joined("red", 30),
        Handicap("Green", 30),
        Purchase("Red", ("dragon",), 0, 5),
        Purchase("Red", ("knight",), 0, -5),
        replace(PLAYED.entries[-1], winner="Green"),
        Reversal(1),
        Reversal(4),
        Reversal(99),
    ],
)
def test_an_entry_that_does_not_fit_fails_the_audit(entry):
    with pytest.raises(LedgerError):
        audited(CLASSIC, [*PLAYED.entries, entry])


def test_hits_and_life_are_counted_from_the_turns_that_stand():
    setup = setup_of(stick("s1", "knight", 0, 50), stick("n1", "ninja", 0, -50))
    items = [AT_HEAD, Pass(), AT_NOTHING, SetLife("s1", 1), Pass(), AT_HEAD, TakeBack(), AT_ARM]
    record = Record.begin(setup, CLASSIC).extended(map(Entry, items))
    assert [(each.kind, each.hit) for each in attempts(record)] == [
        ("knight", hit) for hit in (True, False, True)
    ]
    assert life_by_turn(record, Side.NORTH) == [3, 2, 2, 2, 2, 2]
    assert life_by_turn(record, Side.SOUTH) == [5, 5, 5, 1, 1, 1]
