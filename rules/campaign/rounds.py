"""Rounds and their fixtures. Only the pairs are stored: who has played follows from the ledger."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rules.campaign.ledger import Campaign

Pair = tuple[str, str]


@dataclass(frozen=True)
class Round:
    """The pairs of one round. Campaigns store these fields: add, but never rename.

    `bye` sits out. `after` is how many entries the ledger had when the round was drawn. In a knock-out,
    `seeds` is everyone who is still in, the best first. `marked_away` were marked so in drawing it.
    """

    pairs: tuple[Pair, ...]
    bye: str | None
    after: int
    seeds: tuple[str, ...] = ()
    marked_away: tuple[str, ...] = ()

    @property
    def players(self) -> set[str]:
        return {*(player for pair in self.pairs for player in pair), *self.seeds, *filter(None, [self.bye])}


@dataclass(frozen=True)
class Fixture:
    """One pair of one round (counted from 1), with the number of its result in the ledger if it has one."""

    round: int
    players: Pair
    result: int | None = None
    winner: str | None = None

    def is_between(self, players: Collection[str]) -> bool:
        return set(self.players) == set(players)


def fixtures_of(
    campaign: Campaign, rounds: Sequence[Round], stand_ins: Collection[str] = ()
) -> list[Fixture]:
    """Every round's fixtures, in order.

    A result goes to its pair's latest fixture that was waiting when the result was first given. Whoever
    sits out has a fixture only if they played one of the `stand_ins` during that round.
    """
    fixtures: list[Fixture] = []
    waiting: defaultdict[frozenset[str], list[int]] = defaultdict(list)
    for number, drawn in enumerate(rounds, 1):
        for pair in (*drawn.pairs, *((drawn.bye, other) for other in stand_ins if drawn.bye)):
            waiting[frozenset(pair)].append(len(fixtures))
            fixtures.append(Fixture(number, pair))
    for number, result in campaign.results().items():
        given, places = result.corrects or number, waiting[frozenset(result.players)]
        at = next((at for at in reversed(places) if rounds[fixtures[at].round - 1].after < given), None)
        if at is None:
            continue
        too_late = fixtures[at].round < len(rounds) and rounds[fixtures[at].round].after < given
        if not (too_late and fixtures[at].players[1] in stand_ins):
            places.remove(at)
            fixtures[at] = replace(fixtures[at], result=number, winner=result.winner)
    return [fixture for fixture in fixtures if fixture.result or fixture.players[1] not in stand_ins]
