"""A campaign's statistics."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from sqlalchemy.orm import Session

from rules.battle import Players
from rules.campaign import BattleResult
from rules.campaign.statistics import Aim, life_by_turn
from rules.sheet import Side
from webapp.campaigns.store import SIDES
from webapp.campaigns.views import battle_summary_json, campaign_heading_json
from webapp.storage import Missing, battles, rows, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, Json, SheetRow, Tally

_BATTLES_OFFERED = 50


def statistics_json(session: Session, loaded: LoadedCampaign, battle_id: str | None) -> Json:
    """`life` is of the battle asked for, or else of the latest."""
    row = loaded.row
    by_kind: defaultdict[str, Aim] = defaultdict(Aim)
    tallies, counted = battles.tallies(session, row.id), counted_sheets(session, loaded)
    for _, _, tally in tallies:
        for kinds in tally.values():
            for kind, counts in kinds.items():
                by_kind[kind] += Aim(**counts)
    fought = battles.recorded(session, row.id, _BATTLES_OFFERED)
    chosen = rows.find(session, BattleRow, battle_id) if battle_id else next(iter(fought), None)
    if chosen and chosen.campaign_id != row.id:
        raise Missing("battle in this campaign")
    return campaign_heading_json(row) | {
        "kinds": _hit_rates(by_kind),
        "players": _hit_rates(_aims_by_player(tallies, counted)),
        "sheets": len(counted),
        "battles": [battle_summary_json(battle) | {"at": battle.created_at.isoformat()} for battle in fought],
        "life": _life_json(chosen) if chosen else None,
    }


def counted_sheets(session: Session, loaded: LoadedCampaign) -> list[tuple[SheetRow, BattleResult]]:
    """Each confirmed sheet whose result stands, with that result."""
    confirmed = sheets.by_entry(session, loaded.row.id)
    first_given = {result.corrects or number: result for number, result in loaded.campaign.results().items()}
    return [(sheet, first_given[number]) for number, sheet in confirmed.items() if number in first_given]


def aims_by_player(session: Session, loaded: LoadedCampaign) -> dict[str, Aim]:
    """From refereed battles and from sheets. A sheet holds all the marks of a battle that it ended."""
    return _aims_by_player(battles.tallies(session, loaded.row.id), counted_sheets(session, loaded))


def _aims_by_player(
    tallies: Sequence[tuple[str, Players, Tally]], counted: Sequence[tuple[SheetRow, BattleResult]]
) -> dict[str, Aim]:
    aims: defaultdict[str, Aim] = defaultdict(Aim)
    for sheet, _ in counted:
        for half, aim in sheet.summary.aims.items():
            if sheet.match and (player := sheet.match.player_on(half)):
                aims[player] += aim
    on_sheets = {result.battle for _, result in counted}
    for battle_id, players, tally in tallies:
        for side in Side if battle_id not in on_sheets else ():
            for counts in tally.get(side, {}).values():
                aims[players.name(side)] += Aim(**counts)
    return aims


def _hit_rates(aims: Mapping[str, Aim]) -> list[Json]:
    rates = {name: aim.hits / aim.tries for name, aim in aims.items() if aim.tries}
    return [
        {"name": name, **asdict(aims[name]), "percent": round(100 * aims[name].hits / aims[name].tries)}
        for name in sorted(rates, key=lambda name: (-rates[name], name))
    ]


def _life_json(battle_row: BattleRow) -> Json | None:
    if (record := battles.record_of(battle_row)) is None:
        return None
    sides = {
        side: {"player": battle_row.players.name(side), "life": life_by_turn(record, side)} for side in SIDES
    }
    return {"battle": battle_row.id, "sides": sides}
