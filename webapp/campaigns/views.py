"""A campaign as JSON, which its pages are drawn from too."""

from dataclasses import replace

from sqlalchemy.orm import Session

from rules.campaign import Campaign
from rules.campaign.pairings import results_of
from rules.robot import Level, level_of
from webapp.campaigns.rounds import rounds_of
from webapp.storage import battles
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, CampaignRow, Json


def campaign_heading_json(row: CampaignRow) -> Json:
    return {"id": row.id, "name": row.name, "updated_at": row.updated_at.isoformat()}


def battle_summary_json(battle_row: BattleRow) -> Json:
    return {
        "id": battle_row.id,
        "campaign": battle_row.campaign_id,
        "south": battle_row.south,
        "north": battle_row.north,
        "status": battle_row.status,
    }


def campaign_json(session: Session, loaded: LoadedCampaign) -> Json:
    row, campaign = loaded.row, loaded.campaign
    return campaign_heading_json(row) | {
        "version": len(campaign.entries),
        "players": [{"name": own.name, "points": own.points, "wins": own.wins} for own in campaign.accounts],
        "standings": standings_json(campaign),
        "round": _round_json(loaded),
        "open_battles": [
            battle_summary_json(battle_row) for battle_row in battles.unfinished(session, row.id)
        ],
    }


def standings_json(campaign: Campaign) -> list[Json]:
    numbers = {account.name: number for number, account in enumerate(campaign.accounts, 1)}
    counts = ("name", "wins", "draws", "losses", "points", "owed", "allowance")
    return [
        {"place": place, "number": numbers[account.name]} | {key: getattr(account, key) for key in counts}
        for place, account in campaign.standings()
    ]


def _round_json(loaded: LoadedCampaign) -> Json | None:
    if not loaded.row.rounds:
        return None
    latest, outcomes = rounds_of(loaded.row)[-1], loaded.campaign.outcomes()
    odd_seat = [(latest.bye, level.player) for level in Level if latest.bye]
    results = results_of(loaded.campaign, replace(latest, pairs=(*latest.pairs, *odd_seat)))
    winners = {pair: outcomes[number].winner for pair, number in results.items()}
    pairs = [
        {"players": pair, "played": pair in winners, "winner": winners.get(pair)}
        for pair in (*latest.pairs, *filter(winners.__contains__, odd_seat))
    ]
    seated = {latest.bye, *(player for pair in latest.pairs for player in pair)}
    absent = [
        own.name for own in loaded.campaign.accounts if own.name not in seated and not level_of(own.name)
    ]
    return {"number": len(loaded.row.rounds), "pairs": pairs, "bye": latest.bye, "absent": absent}
