"""A campaign as JSON, which its pages are drawn from too."""

import time

from sqlalchemy.orm import Session

from rules.campaign.knock_out import stage_of
from rules.campaign.rounds import Fixture
from webapp.storage import battles, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, CampaignRow, Json


def campaign_heading_json(row: CampaignRow) -> Json:
    """The keys of a campaign that a list shows."""
    return {"id": row.id, "name": row.name, "updated_at": row.updated_at.isoformat()}


def battle_summary_json(battle_row: BattleRow) -> Json:
    """A battle as `open_battles` and the bin list it."""
    return {
        "id": battle_row.id,
        "campaign": battle_row.campaign_id,
        "south": battle_row.south,
        "north": battle_row.north,
        "status": battle_row.status,
    }


def campaign_json(session: Session, loaded: LoadedCampaign) -> Json:
    """A whole campaign, with its standings and latest round."""
    row, campaign = loaded.row, loaded.campaign
    return campaign_heading_json(row) | {
        "version": len(campaign.entries),
        "players": [{"name": own.name, "points": own.points, "wins": own.wins} for own in campaign.accounts],
        "standings": standings_json(loaded),
        "round": round_json(loaded, len(row.rounds), loaded.latest_fixtures()) if row.rounds else None,
        "open_battles": [battle_summary_json(battle) for battle in battles.unfinished(session, row.id)],
        "store": row.season.has_store,
        "ended": row.season.ended,
        "clock": row.clock
        and {"left_s": round(row.clock.left_at(time.time()), 1), "running": row.clock.running},
        "sheets_waiting": sheets.count_waiting(session, row.id),
    }


def standings_json(loaded: LoadedCampaign) -> list[Json]:
    """By `place`, which goes by wins alone. `rank` is after the tie-breaks and any knock-out."""
    campaign, season = loaded.campaign, loaded.row.season
    numbers = {account.name: number for number, account in enumerate(campaign.accounts, 1)}
    ranks = {rank.player: {"rank": rank.place, "tie_break": rank.tie_break} for rank in loaded.ranks()}
    counts = ("name", "wins", "draws", "losses", "points", "owed", "allowance")
    return [
        {"place": place, "number": numbers[account.name]}
        | {key: getattr(account, key) for key in counts}
        | ranks.get(account.name, {"rank": None, "tie_break": None})
        | {state: account.name in getattr(season, state) for state in ("away", "retired", "forgotten")}
        for place, account in campaign.standings()
    ]


def by_rank(standings: list[Json]) -> list[Json]:
    """The standings as pages show them, with the Robot last."""
    return sorted(standings, key=lambda own: (own["rank"] is None, own["rank"] or 0))


def round_json(loaded: LoadedCampaign, number: int, fixtures: list[Fixture]) -> Json:
    """One round, counted from 1, with the results of its fixtures."""
    drawn = loaded.row.rounds[number - 1]
    pairs = [
        {"players": fixture.players, "played": bool(fixture.result), "winner": fixture.winner}
        for fixture in fixtures
    ]
    paired = {player for pair in drawn.pairs for player in pair}
    return {
        "number": number,
        "pairs": pairs,
        "entries": [fixture.result for fixture in fixtures],
        "bye": drawn.bye,
        "absent": [player for player in loaded.members if player not in drawn.players and not drawn.seeds],
        "stage": stage_of(drawn),
        "through": [player for player in drawn.seeds if player not in paired],
    }


def rounds_json(loaded: LoadedCampaign) -> list[Json]:
    """Every round, the first one first."""
    fixtures: list[list[Fixture]] = [[] for _ in loaded.row.rounds]
    for fixture in loaded.fixtures():
        fixtures[fixture.round - 1].append(fixture)
    return [round_json(loaded, number, own) for number, own in enumerate(fixtures, 1)]
