"""The order of a season: wins, then the tie-breaks, then any knock-out."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rules.campaign.entries import BattleResult
from rules.campaign.knock_out import still_in
from rules.campaign.ledger import Campaign
from rules.campaign.rounds import Round

# In the order of the figures of `_league_figures`, after the wins.
_TIE_BREAKS = ("more draws", "head to head", "beat stronger opponents")


@dataclass(frozen=True)
class Rank:
    """A player's place. `tie_break` says what put them ahead of the next, who has as many wins."""

    player: str
    place: int
    tie_break: str | None = None


def ranking(
    campaign: Campaign, rounds: Sequence[Round], players: Sequence[str], retired: Collection[str] = ()
) -> list[Rank]:
    """Those players, the best first. Whoever cannot be told apart shares a place.

    Once a knock-out has begun, the league stands as it was then. Those in the knock-out come first, by how
    far they got and then by their seeding.
    """
    knock_out = [drawn for drawn in rounds if drawn.seeds]
    league = [
        result
        for number, result in campaign.results().items()
        if not knock_out or (result.corrects or number) <= knock_out[0].after
    ]
    reached = Counter(player for drawn in knock_out for player in drawn.seeds)
    if knock_out:
        reached.update(still_in(campaign, rounds, retired))
    seeding = {player: -at for at, player in enumerate(knock_out[0].seeds)} if knock_out else {}
    figures = _league_figures(league, players)
    keys = {player: (reached[player], seeding.get(player, 0), *figures[player]) for player in players}
    order = sorted(players, key=keys.__getitem__, reverse=True)
    return [
        Rank(
            player,
            1 + sum(keys[other] > keys[player] for other in order),
            None if reached[player] or behind is None else _tie_break(figures[player], figures[behind]),
        )
        for player, behind in zip(order, [*order[1:], None], strict=False)
    ]


def _league_figures(results: Sequence[BattleResult], players: Sequence[str]) -> dict[str, tuple[int, ...]]:
    """Wins; draws; wins among those level on both; and the wins of the opponents beaten."""
    beaten = [(result.winner, result.loser) for result in results if result.winner and result.loser]
    wins = Counter(winner for winner, _ in beaten)
    draws = Counter(player for result in results if not result.winner for player in result.players)
    among_level, strength = Counter[str](), Counter[str]()
    for winner, loser in beaten:
        among_level[winner] += (wins[winner], draws[winner]) == (wins[loser], draws[loser])
        strength[winner] += wins[loser]
    return {
        player: (wins[player], draws[player], among_level[player], strength[player]) for player in players
    }


def _tie_break(ahead: tuple[int, ...], behind: tuple[int, ...]) -> str | None:
    if ahead[0] != behind[0]:
        return None
    compared = zip(_TIE_BREAKS, ahead[1:], behind[1:], strict=True)
    return next((words for words, own, other in compared if own != other), None)
