"""Tie-breaks, the knock-out and the awards."""

import random
from collections import Counter

import pytest

from rules.campaign import Campaign
from rules.campaign.awards import awards
from rules.campaign.knock_out import knock_out_round, stage_of, still_in
from rules.campaign.pairings import next_round
from rules.campaign.ranking import ranking
from rules.campaign.renaming import Renaming
from rules.campaign.statistics import Aim
from rules.house import CLASSIC


def after(players, results):
    """Players are letters. "AB" is a win for A over B, and "AB=" a draw."""
    campaign = Campaign.begin(CLASSIC, list(players))
    for result in results.split():
        campaign = campaign.record_result((result[0], result[1]), None if "=" in result else result[0])
    return campaign


def order(campaign, rounds=()):
    ranks = ranking(campaign, rounds, [account.name for account in campaign.accounts])
    return " ".join(f"{rank.place}{rank.player}" for rank in ranks), [rank.tie_break for rank in ranks]


@pytest.mark.parametrize(
    ("results", "places", "why"),
    [
        ("AC BD BC=", "1B 2A 3C 4D", "more draws"),
        ("BA AC", "1B 2A 3C 3D", "head to head"),
        ("AD AD BC BC CD", "1B 2A 3C 4D", "beat stronger opponents"),
        ("AB BC CA", "1A 1B 1C 4D", None),
    ],
)
def test_equal_wins_are_told_apart_where_they_can_be(results, places, why):
    found, reasons = order(after("ABCD", results))
    assert (found, reasons[0]) == (places, why)


def test_a_knock_out_lets_the_best_seeds_straight_through_and_decides_the_order():
    campaign = after("ABCDEF", "AF AF AF BF BF CF")
    rounds = [knock_out_round(campaign, "ABCDE")]
    assert (stage_of(rounds[0]), rounds[0].pairs) == ("Quarter-finals", (("D", "E"),))
    for winners in ("E", ["E", None], "E"):
        for pair, winner in zip(rounds[-1].pairs, winners, strict=True):
            campaign = campaign.record_result(pair, winner)
        if len(left := still_in(campaign, rounds, ())) > 1:
            rounds.append(knock_out_round(campaign, left))
    assert [drawn.pairs for drawn in rounds[1:]] == [(("A", "E"), ("B", "C")), (("B", "E"),)]
    assert order(campaign, rounds)[0] == "1E 2B 3A 4C 5D 6F"


def test_whoever_retires_from_a_knock_out_lets_the_other_through():
    campaign = after("AB", "")
    assert still_in(campaign, [knock_out_round(campaign, "AB")], ["A"]) == ["B"]


def awards_after(campaign, aims=None):
    return awards(campaign, ranking(campaign, (), [own.name for own in campaign.accounts]), aims or {})


def test_each_award_tells_what_happened():
    given = awards_after(after("ABCDEFG", "AB AC AE AF BC BE BF CE CF DA"), {"E": Aim(10, 7), "F": Aim(9, 0)})
    assert {player: (award.title, award.reason) for player, award in given.items()} == {
        "A": ("Champion", "for finishing first, with 4 wins"),
        "B": ("Runner-up", "for finishing second, with 3 wins"),
        "C": ("Third Place", "for finishing third, with 2 wins"),
        "D": ("Giant Slayer", "for beating A, who finished higher"),
        "E": ("Sharpshooter", "for the club's best aim: 7 of 10 marks hit"),
        "F": ("Lionheart", "for never giving up, through 3 battles"),
        "G": ("Club Member", "for joining the club"),
    }


@pytest.mark.parametrize("seed", range(3))
def test_after_ten_rounds_fourteen_children_have_awards_that_mostly_differ(seed):
    chance, campaign, rounds = random.Random(seed), after("ABCDEFGHIJKLMN", ""), []
    for _ in range(10):
        rounds.append(next_round(campaign, rounds))
        for pair in rounds[-1].pairs:
            campaign = campaign.record_result(pair, chance.choice([*pair, *pair, None]))
    titles = Counter(award.title for award in awards_after(campaign).values())
    assert (titles.total(), "Club Member" in titles) == (14, False)
    assert len(titles) >= 12


def test_no_award_names_or_goes_to_a_child_who_was_forgotten():
    campaign = after("ABCDE", "AB AC AE BC BE CE CE BE AE AD DA")
    given = awards(campaign, ranking(campaign, (), "ABCDE"), {}, forgotten=["A"])
    assert (list(given), given["B"].title, given["D"].title) == (list("BCDE"), "Runner-up", "Comeback Star")


def test_a_name_is_replaced_in_a_sentence_only_where_it_is_that_players():
    sentence = "Ann's Knight hits Ann B's Ninja, Annie. It is ann's turn."
    renamed = Renaming("ann", r"A\1").sentence(sentence, ["Ann B"])
    assert renamed == r"A\1's Knight hits Ann B's Ninja, Annie. It is A\1's turn."
