"""The knock-out that can end a season. With two players it is a final alone."""

from collections.abc import Collection, Sequence

from rules.campaign.entries import LedgerError, Objection
from rules.campaign.ledger import Campaign
from rules.campaign.rounds import Fixture, Round, fixtures_of

_STAGES = {2: "The final", 4: "Semi-finals", 8: "Quarter-finals", 16: "The last 16", 32: "The last 32"}


def knock_out_round(campaign: Campaign, seeds: Sequence[str]) -> Round:
    """Pairs the best seed with the worst. The best go straight through if the number is no power of two."""
    if len(seeds) < 2:
        raise LedgerError(Objection.MALFORMED, "A knock-out needs at least two players who are here.")
    playing = seeds[_places(len(seeds)) - len(seeds) :]
    pairs = tuple((playing[at], playing[-1 - at]) for at in range(len(playing) // 2))
    return Round(pairs, None, len(campaign.entries), tuple(seeds))


def stage_of(drawn: Round) -> str | None:
    """Such as "Semi-finals". None for a round of the league."""
    return _STAGES[_places(len(drawn.seeds))] if drawn.seeds else None


def still_in(campaign: Campaign, rounds: Sequence[Round], retired: Collection[str]) -> list[str]:
    """The seeds of the latest round who have not gone out in it, the best first."""
    latest = [fixture for fixture in fixtures_of(campaign, rounds) if fixture.round == len(rounds)]
    out = {knocked_out(fixture, retired) for fixture in latest}
    return [player for player in rounds[-1].seeds if player not in out]


def knocked_out(fixture: Fixture, retired: Collection[str]) -> str | None:
    """The loser, or the worse seed after a draw, or whoever retired before playing. None if undecided."""
    better, worse = fixture.players
    if fixture.result:
        return better if fixture.winner == worse else worse
    return next((player for player in (worse, better) if player in retired), None)


def _places(players: int) -> int:
    """The least power of two that holds them."""
    return 1 << (players - 1).bit_length()
