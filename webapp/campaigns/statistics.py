"""A campaign's statistics."""

from collections import Counter, defaultdict

from sqlalchemy.orm import Session

from rules.campaign.statistics import life_by_turn
from rules.sheet import Side
from webapp.campaigns.store import SIDES
from webapp.campaigns.views import battle_summary_json, campaign_heading_json
from webapp.storage import Missing, battles, rows
from webapp.storage.models import BattleRow, CampaignRow, Json

_BATTLES_OFFERED = 50


def statistics_json(session: Session, row: CampaignRow, battle_id: str | None) -> Json:
    """`life` is of the battle asked for, or else of the latest."""
    by_kind: defaultdict[str, Counter[str]] = defaultdict(Counter)
    by_player: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for south, north, tally in battles.tallies(session, row.id):
        for side, player in ((Side.SOUTH, south), (Side.NORTH, north)):
            for kind, counts in tally.get(side, {}).items():
                by_kind[kind].update(counts)
                by_player[player].update(counts)
    fought = battles.recorded(session, row.id, _BATTLES_OFFERED)
    chosen = rows.find(session, BattleRow, battle_id) if battle_id else next(iter(fought), None)
    if chosen and chosen.campaign_id != row.id:
        raise Missing("battle in this campaign")
    return campaign_heading_json(row) | {
        "kinds": _hit_rates(by_kind),
        "players": _hit_rates(by_player),
        "battles": [battle_summary_json(each) | {"at": each.created_at.isoformat()} for each in fought],
        "life": _life_json(chosen) if chosen else None,
    }


def _hit_rates(counted: dict[str, Counter[str]]) -> list[Json]:
    best_first = sorted(counted.items(), key=lambda each: (-each[1]["hits"] / each[1]["tries"], each[0]))
    return [
        {"name": name, **counts, "percent": round(100 * counts["hits"] / counts["tries"])}
        for name, counts in best_first
    ]


def _life_json(battle_row: BattleRow) -> Json | None:
    if (record := battles.record_of(battle_row)) is None:
        return None
    sides = {
        side: {"player": battle_row.players.name(side), "life": life_by_turn(record, side)} for side in SIDES
    }
    return {"battle": battle_row.id, "sides": sides}
