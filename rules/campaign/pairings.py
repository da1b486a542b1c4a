"""Who plays whom: a round robin that bends round absentees and late joiners."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from rules.campaign.entries import LedgerError, Objection
from rules.campaign.ledger import Campaign

Pair = tuple[str, str]

_NOBODY = ""
# What a pairing costs. Each outweighs any amount of those after it, in a club of thirty.
_REPEAT, _BENCHING_A_NEWCOMER, _OFF_SCHEDULE = 1_000_000, 100, 1


@dataclass(frozen=True)
class Round:
    """`bye` sits out. `after` is how many entries the ledger had when the round was drawn."""

    pairs: tuple[Pair, ...]
    bye: str | None
    after: int


def next_round(campaign: Campaign, rounds: Sequence[Round], absent: Collection[str] = ()) -> Round:
    """As few repeated meetings as those present allow. With nobody away, all meet once before any twice."""
    # Imported late: it takes a while, and only this needs it.
    from networkx import Graph, min_weight_matching

    away = {campaign.account(player).name for player in absent}
    roster = [account.name for account in campaign.accounts]
    seats = [player for player in roster if player not in away]
    if len(seats) < 2:
        raise LedgerError(Objection.MALFORMED, "A round needs at least two players who are here.")
    met = _meetings(campaign, rounds)
    battles = {one: sum(met[frozenset((one, other))] for other in roster) for one in seats}
    scheduled = _circle(roster, len(rounds))
    seats += [_NOBODY] * (len(seats) % 2)

    graph = Graph()
    for (i, one), (j, two) in combinations(enumerate(seats), 2):
        pair = frozenset((one, two))
        behind = max(battles.values()) - battles[one] if two == _NOBODY else 0
        cost = _REPEAT * met[pair] ** 2 + _BENCHING_A_NEWCOMER * behind
        graph.add_edge(i, j, weight=cost + _OFF_SCHEDULE * (pair not in scheduled))
    matched = [(seats[i], seats[j]) for i, j in sorted(map(sorted, min_weight_matching(graph)))]
    bye = next((one for one, two in matched if two == _NOBODY), None)
    return Round(tuple(pair for pair in matched if _NOBODY not in pair), bye, len(campaign.entries))


def results_of(campaign: Campaign, drawn: Round) -> dict[Pair, int]:
    """For each pair that has played since the round was drawn, the number of its first result."""
    first: dict[frozenset[str], int] = {}
    for number, outcome in campaign.outcomes().items():
        if (outcome.corrects or number) > drawn.after:
            first.setdefault(frozenset(outcome.players), number)
    return {pair: first[frozenset(pair)] for pair in drawn.pairs if frozenset(pair) in first}


def _meetings(campaign: Campaign, rounds: Sequence[Round]) -> Counter[frozenset[str]]:
    """Two have met if they were paired, result or not, or if they played unpaired. A bye meets nobody."""
    paired = Counter(frozenset(pair) for drawn in rounds for pair in drawn.pairs)
    paired.update(frozenset((drawn.bye, _NOBODY)) for drawn in rounds if drawn.bye)
    return paired | Counter(frozenset(outcome.players) for outcome in campaign.outcomes().values())


def _circle(roster: list[str], turn: int) -> set[frozenset[str]]:
    """The circle method. Left to choose freely each round, a matching can leave itself no way to finish."""
    fixed, *ring = [_NOBODY] * (len(roster) % 2) + roster
    shift = len(ring) - 1 - turn % len(ring)
    order = [fixed, *ring[shift:], *ring[:shift]]
    return {frozenset(pair) for pair in zip(order, reversed(order), strict=True)}
