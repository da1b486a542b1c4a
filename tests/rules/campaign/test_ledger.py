"""The rules' paragraph "Store", and the campaign round it."""

import random
from contextlib import suppress

import pytest

from rules.campaign import BattleResult, Campaign, Joined, LedgerError, Purchase, Reversal, can_fight
from rules.house import CLASSIC, PRESETS, Army, rules_from_table

PAIR = ("Red", "Blue")
NEW = Campaign.begin(CLASSIC, PAIR)


def points(campaign):
    return [account.points for account in campaign.accounts]


def objection(change, *args):
    with pytest.raises(LedgerError) as caught:
        change(*args)
    return caught.value.reason


def test_players_start_with_30_points_no_soldiers_and_no_free_mines():
    campaign = Campaign.begin(PRESETS["everything"], PAIR)
    assert (points(campaign), campaign.army("Red")) == ([30, 30], Army((), 0, fort=True))


@pytest.mark.parametrize("kind", [kind.name for kind in CLASSIC.kinds])
def test_a_soldier_of_any_kind_costs_5_and_a_mine_2(kind):
    assert points(NEW.buy("Red", [kind], mines=3)) == [19, 30]


def test_nobody_spends_more_than_they_have():
    assert points(NEW.buy("Red", ["knight"] * 6)) == [0, 30]
    assert objection(NEW.buy, "Red", ["knight"] * 6, 1) == "too_dear"


def test_each_gets_30_before_every_battle_and_the_victor_10_more():
    assert points(NEW.record_result(PAIR, "Blue").record_result(PAIR, "Blue")) == [90, 110]


def test_a_draw_pays_no_bonus():
    assert points(NEW.record_result(PAIR, None)) == [60, 60]


def test_unspent_points_carry_over_and_armies_do_not():
    campaign = NEW.buy("Red", ["knight"]).buy("Red", ["Medic"], 1)
    assert campaign.army("Red") == Army(("knight", "medic"), 1)
    campaign = campaign.record_result(PAIR, "Blue")
    assert (campaign.account("Red").points, campaign.army("Red")) == (48, Army(()))


def test_an_army_needs_a_soldier_who_can_attack_or_shoot():
    medics = NEW.buy("Red", ["medic"] * 5)
    assert not can_fight(CLASSIC, medics.army("Red"))
    assert objection(medics.buy, "Red", [], 1) == "cannot_fight"
    assert can_fight(CLASSIC, medics.buy("Red", ["archer"]).army("Red"))


def test_the_loser_moves_first_in_the_next_battle():
    campaign = NEW.record_result(PAIR, "Blue")
    assert campaign.first_to_move(PAIR) == campaign.first_to_move(PAIR[::-1]) == "Red"
    assert NEW.first_to_move(PAIR) is campaign.record_result(PAIR, None).first_to_move(PAIR) is None


def test_each_player_can_have_a_handicap_allowance():
    campaign = NEW.join("Green", allowance=45).handicap("Red", 20)
    assert points(campaign) == [30, 30, 45]
    assert points(campaign.record_result(("Red", "Green"), None)) == [50, 30, 90]


def test_house_rules_set_the_prices_and_the_pay():
    rules = rules_from_table(
        {"allowance": 50, "victor_bonus": 1, "mine_price": 9, "kinds": {"ninja": {"price": 8}}}
    )
    assert points(Campaign.begin(rules, PAIR).buy("Red", ["ninja"], 1).record_result(PAIR, "Blue")) == [
        83,
        101,
    ]


def test_a_club_of_thirty_stands_by_wins_and_ties_share_a_place():
    club = Campaign.begin(CLASSIC, [f"P{number}" for number in range(30)])
    assert objection(club.join, "One more") == "malformed"
    for winner in ("P7", "P3", "P7", "P9"):
        club = club.record_result(("P0", winner), winner)
    table = [(place, account.name) for place, account in club.standings()]
    assert table[:4] == [(1, "P7"), (2, "P3"), (2, "P9"), (4, "P0")]


def test_reversing_a_purchase_is_a_further_entry_and_works_once():
    campaign = NEW.buy("Red", ["knight"]).reverse(3)
    assert (campaign.accounts, campaign.entries[-1]) == (NEW.accounts, Reversal(3))
    assert [objection(campaign.reverse, entry) for entry in (1, 3, 4, 9)] == ["irreversible"] * 4


def test_an_army_that_has_fought_is_not_refunded_until_its_result_is_reversed():
    bought = NEW.buy("Red", ["knight"])
    fought = bought.record_result(PAIR, "Red")
    assert objection(fought.reverse, 3) == "irreversible"
    assert fought.reverse(4).accounts == bought.accounts


def test_a_balance_never_goes_below_zero_and_what_is_owed_comes_out_of_the_next_pay():
    campaign = NEW.record_result(PAIR, "Red").buy("Red", ["knight"] * 14).correct(3, "Blue")
    assert (points(campaign), campaign.account("Red").owed, len(campaign.army("Red").soldiers)) == (
        [0, 70],
        10,
        14,
    )
    assert points(campaign.record_result(PAIR, None)) == [20, 100]


def test_a_battle_pays_out_once():
    paid = NEW.record_result(PAIR, "Red", battle="b1")
    assert objection(paid.record_result, PAIR, "Red", "b1") == "already_paid"
    assert points(paid.reverse(3).record_result(PAIR, "Blue", battle="b1")) == [60, 70]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: Campaign.begin(CLASSIC, ["Red"]), "at least 2"),
        (lambda: NEW.join("red "), "already"),
        (lambda: NEW.join("a\nb"), "line breaks"),
        (lambda: NEW.handicap("Red", -1), "from 0"),
        (lambda: NEW.buy("Bleu", ["knight"]), 'Did you mean "Blue"'),
        (lambda: NEW.buy("Red", ["night"]), 'Did you mean "knight"'),
        (lambda: NEW.buy("Red", ["knight"], -5), "negative"),
        (lambda: NEW.join("Rich", 999).buy("Rich", ["knight"] * 41), "at most 40"),
        (lambda: NEW.record_result(("Red", "Red"), "Red"), "two different"),
        (lambda: NEW.record_result(PAIR, "Green"), "Red or Blue"),
    ],
)
def test_a_mistake_is_explained(change, message):
    with pytest.raises(LedgerError, match=message):
        change()


@pytest.mark.parametrize("seed", range(8))
def test_points_are_conserved(seed):
    chance, names = random.Random(seed), [*PAIR, "Green"]
    campaign = Campaign.begin(CLASSIC, names)
    for _ in range(200):
        pair, entry = tuple(chance.sample(names, 2)), len(campaign.entries) - chance.randrange(5)
        change, *args = chance.choice(
            [
                (campaign.buy, pair[0], ["ninja"] * chance.randrange(12), chance.randrange(4)),
                (campaign.record_result, pair, chance.choice([pair[0], None])),
                (campaign.handicap, pair[0], chance.randrange(40)),
                (campaign.correct, entry, pair[0]),
                (campaign.reverse, entry),
            ]
        )
        with suppress(LedgerError):
            campaign = change(*args)
        assert min(points(campaign)) >= 0
        assert sum(own.points - own.owed for own in campaign.accounts) == points_in_circulation(campaign)
    assert Campaign(CLASSIC).extended(campaign.entries) == campaign


def points_in_circulation(campaign):
    undone = {entry.entry for entry in campaign.entries if isinstance(entry, Reversal)}
    total = 0
    for entry in (entry for number, entry in enumerate(campaign.entries, 1) if number not in undone):
        match entry:
            case Joined():
                total += entry.allowance
            case Purchase():
                total -= 5 * len(entry.soldiers) + 2 * entry.mines
            case BattleResult():
                total += sum(share.allowance for share in entry.shares) + (10 if entry.winner else 0)
    return total
