"""Who plays whom in the league: a round robin that bends round absentees and late joiners."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from rules.campaign.entries import LedgerError, Objection
from rules.campaign.ledger import Campaign
from rules.campaign.rounds import Round

_NOBODY = ""
# What a pairing costs. Each outweighs any amount of those after it, in a club of thirty.
_PLAYED_BEFORE, _PAIRED_BEFORE, _BENCHING_A_NEWCOMER, _OFF_SCHEDULE = 10**10, 10**6, 100, 1


def next_round(campaign: Campaign, rounds: Sequence[Round], absent: Collection[str] = ()) -> Round:
    """Pairs those present with as few repeats as can be. With nobody away, all meet once before any twice.

    Two who were paired but never played have not met, and are paired again before any two who have.
    """
    # Imported late: it takes a while, and only this needs it.
    from networkx import Graph, min_weight_matching

    away = {campaign.account(player).name for player in absent}
    roster = [account.name for account in campaign.accounts]
    seats = [player for player in roster if player not in away]
    if len(seats) < 2:
        raise LedgerError(Objection.MALFORMED, "A round needs at least two players who are here.")
    met = Counter(frozenset(result.players) for result in campaign.results().values())
    met.update(frozenset((drawn.bye, _NOBODY)) for drawn in rounds if drawn.bye)
    paired = met | Counter(frozenset(pair) for drawn in rounds for pair in drawn.pairs)
    battles = {one: sum(paired[frozenset((one, other))] for other in roster) for one in seats}
    scheduled = _circle(roster, len(rounds))
    seats += [_NOBODY] * (len(seats) % 2)

    graph = Graph()
    for (i, one), (j, two) in combinations(enumerate(seats), 2):
        pair = frozenset((one, two))
        behind = max(battles.values()) - battles[one] if two == _NOBODY else 0
        repeats = _PLAYED_BEFORE * met[pair] ** 2 + _PAIRED_BEFORE * paired[pair] ** 2
        cost = repeats + _BENCHING_A_NEWCOMER * behind + _OFF_SCHEDULE * (pair not in scheduled)
        graph.add_edge(i, j, weight=cost)
    matched = [(seats[i], seats[j]) for i, j in sorted(map(sorted, min_weight_matching(graph)))]
    bye = next((one for one, two in matched if two == _NOBODY), None)
    return Round(tuple(pair for pair in matched if _NOBODY not in pair), bye, len(campaign.entries))


def _circle(roster: list[str], turn: int) -> set[frozenset[str]]:
    """The circle method. Left to choose freely each round, a matching can leave itself no way to finish."""
    fixed, *ring = [_NOBODY] * (len(roster) % 2) + roster
    shift = len(ring) - 1 - turn % len(ring)
    order = [fixed, *ring[shift:], *ring[:shift]]
    return {frozenset(pair) for pair in zip(order, reversed(order), strict=True)}
