"""A campaign as JSON, which its pages are drawn from too."""

from dataclasses import replace

from sqlalchemy.orm import Session

from rules.campaign import Campaign
from rules.campaign.pairings import results_of
from rules.robot import Level, level_of
from webapp.campaigns.rounds import rounds_of
from webapp.storage import battles
from webapp.storage.campaigns import Held
from webapp.storage.models import BattleRow, CampaignRow, Json


def heading_json(row: CampaignRow) -> Json:
    return {"id": row.id, "name": row.name, "updated_at": row.updated_at.isoformat()}


def battle_json(battle: BattleRow) -> Json:
    return {
        "id": battle.id,
        "campaign": battle.campaign_id,
        "south": battle.south,
        "north": battle.north,
        "status": battle.status,
    }


def campaign_json(session: Session, held: Held) -> Json:
    row, campaign = held.row, held.campaign
    return heading_json(row) | {
        "version": len(campaign.entries),
        "players": [{"name": own.name, "points": own.points, "wins": own.wins} for own in campaign.accounts],
        "standings": standings_json(campaign),
        "round": _round_json(held),
        "open_battles": [battle_json(battle) for battle in battles.unfinished(session, row.id)],
    }


def standings_json(campaign: Campaign) -> list[Json]:
    numbers = {account.name: number for number, account in enumerate(campaign.accounts, 1)}
    counts = ("name", "wins", "draws", "losses", "points", "owed", "allowance")
    return [
        {"place": place, "number": numbers[account.name]} | {key: getattr(account, key) for key in counts}
        for place, account in campaign.standings()
    ]


def _round_json(held: Held) -> Json | None:
    if not held.row.rounds:
        return None
    latest, outcomes = rounds_of(held.row)[-1], held.campaign.outcomes()
    odd_seat = [(latest.bye, level.player) for level in Level if latest.bye]
    results = results_of(held.campaign, replace(latest, pairs=(*latest.pairs, *odd_seat)))
    winners = {pair: outcomes[number].winner for pair, number in results.items()}
    pairs = [
        {"players": pair, "played": pair in winners, "winner": winners.get(pair)}
        for pair in (*latest.pairs, *filter(winners.__contains__, odd_seat))
    ]
    seated = {latest.bye, *(player for pair in latest.pairs for player in pair)}
    absent = [own.name for own in held.campaign.accounts if own.name not in seated and not level_of(own.name)]
    return {"number": len(held.row.rounds), "pairs": pairs, "bye": latest.bye, "absent": absent}
