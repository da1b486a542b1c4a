import random
from collections import Counter
from itertools import combinations

import pytest

from rules.campaign import Campaign, LedgerError
from rules.campaign.pairings import next_round
from rules.campaign.rounds import fixtures_of
from rules.house import CLASSIC


def club(size):
    return Campaign.begin(CLASSIC, [f"P{number}" for number in range(size)])


def draw(campaign, count, rounds=()):
    rounds = list(rounds)
    for _ in range(count):
        rounds.append(next_round(campaign, rounds))
    return rounds


def meetings(rounds):
    return Counter(frozenset(pair) for drawn in rounds for pair in drawn.pairs)


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 9, 12, 30])
def test_everyone_meets_everyone_once_and_sits_out_at_most_once(size):
    campaign = club(size)
    rounds = draw(campaign, size - 1 + size % 2)
    names = [account.name for account in campaign.accounts]
    assert meetings(rounds) == Counter(map(frozenset, combinations(names, 2)))
    assert sorted(drawn.bye for drawn in rounds if drawn.bye) == sorted(names) * (size % 2)


def test_a_second_cycle_has_everyone_meet_twice():
    assert set(meetings(draw(club(7), 14)).values()) == {2}


@pytest.mark.parametrize("seed", range(5))
def test_whoever_is_away_those_present_are_seated_once_and_meet_someone_new(seed):
    chance, campaign, rounds = random.Random(seed), club(14), []
    names = {account.name for account in campaign.accounts}
    for _ in range(5):
        absent = chance.sample(sorted(names), chance.randrange(5))
        rounds.append(drawn := next_round(campaign, rounds, absent))
        seated = [player for pair in drawn.pairs for player in pair] + [drawn.bye] * bool(drawn.bye)
        assert sorted(seated) == sorted(names - set(absent))
    assert set(meetings(rounds).values()) == {1}


def test_a_late_joiner_plays_at_once():
    rounds = draw(club(6), 2)
    later = draw(club(6).join("Late"), 2, rounds)
    assert "Late" not in [drawn.bye for drawn in later]
    assert set(meetings(later).values()) == {1}


def test_a_battle_outside_the_rounds_counts_as_a_meeting():
    usual = next_round(club(4), []).pairs[0]
    assert usual not in next_round(club(4).record_result(usual, None), []).pairs


def test_correcting_an_old_result_does_not_play_this_round():
    campaign = club(2).record_result(("P0", "P1"), "P0")
    drawn = next_round(campaign, [])
    campaign = campaign.correct(3, "P1")
    assert [fixture.result for fixture in fixtures_of(campaign, [drawn])] == [None]
    played = campaign.record_result(("P1", "P0"), None)
    assert [fixture.result for fixture in fixtures_of(played, [drawn])] == [6]


def test_two_who_were_paired_but_never_played_are_paired_again_before_any_repeat():
    campaign, rounds = club(6), []
    for number in range(5):
        rounds.append(next_round(campaign, rounds))
        for pair in rounds[-1].pairs * (number != 1):
            campaign = campaign.record_result(pair, None)
    assert next_round(campaign, rounds).pairs == rounds[1].pairs


def test_a_late_result_goes_to_the_earlier_round_that_waits_for_it():
    rounds = draw(club(4), 2)
    campaign = club(4).record_result(rounds[0].pairs[1], None)
    assert [fixture.result for fixture in fixtures_of(campaign, rounds)] == [None, 5, None, None]


@pytest.mark.parametrize(("absent", "message"), [(["P0", "P1"], "at least two"), (["Q"], "not in this")])
def test_a_round_that_cannot_be_drawn_is_explained(absent, message):
    with pytest.raises(LedgerError, match=message):
        next_round(club(3), [], absent)
