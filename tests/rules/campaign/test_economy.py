"""The limits on points that carry over and on an army's size."""

from dataclasses import replace

import pytest

from rules.campaign import Campaign, LedgerError
from rules.campaign.statement import statement
from rules.house import CLASSIC, Army
from rules.robot import Level, shop

PAIR = ("Red", "Blue")
RULES = replace(CLASSIC, most_carried_over=10, largest_army=8)
NEW = Campaign.begin(RULES, PAIR)


def points(campaign):
    return [account.points for account in campaign.accounts]


def test_only_so_much_carries_over_and_the_statement_says_what_did_not():
    campaign = NEW.buy("Red", ["knight"] * 5).record_result(PAIR, "Red")
    assert points(campaign) == [45, 40]
    assert [(line.change, line.lapsed) for line in statement(campaign, "Blue")] == [(30, 0), (10, 20)]
    for _ in range(10):
        campaign = campaign.record_result(PAIR, "Red")
    assert points(campaign) == [50, 40]


def test_changing_an_old_result_gives_the_balances_that_it_would_have_given_then():
    twice = NEW.record_result(PAIR, "Red").record_result(PAIR, None)
    assert points(twice) == points(twice.correct(3, "Blue")) == points(twice.reverse(3)) == [40, 40]
    assert points(twice.reverse(4)) == [50, 40]


def test_points_cannot_be_kept_from_lapsing_in_an_army_that_is_then_refunded():
    campaign = NEW.buy_for_battle("Red", "b1", Army(("knight",) * 6)).record_result(PAIR, None)
    assert points(campaign.refund_battle("b1")) == [40, 40]


def test_an_army_is_no_larger_than_the_rules_allow_and_has_room_for_a_fighter():
    rich = NEW.record_result(PAIR, "Red")
    assert len(rich.buy("Red", ["knight"] * 8, 2).army("Red").soldiers) == 8
    with pytest.raises(LedgerError, match="at most 8 soldiers"):
        rich.buy("Red", ["knight"] * 8).buy("Red", ["ninja"])
    with pytest.raises(LedgerError, match="Leave room"):
        rich.buy("Red", ["medic"] * 8)
    assert len(shop(RULES, 300, Level.HARD, 0).soldiers) == 8
