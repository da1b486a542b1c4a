"""Keeps a campaign's points and statistics in step with its battles."""

from sqlalchemy.orm import Session

from rules.campaign.statistics import attempts
from rules.record import Record, write_record
from webapp.storage import campaigns
from webapp.storage.models import BattleRow, BattleStatus, Json


def save_record(session: Session, battle_row: BattleRow, record: Record | None) -> None:
    """Stores a battle's record with its status and result, and pays or corrects the points to match."""
    before = battle_row.result
    battle_row.record_json = write_record(record) if record else None
    summarise(battle_row, record)
    if battle_row.result != before:
        pay(session, battle_row)


def summarise(battle_row: BattleRow, record: Record | None) -> None:
    """Fills in what lists and statistics need, so that they read no records."""
    battle_row.result = record.battle.result if record else None
    battle_row.status = (
        BattleStatus.FINISHED if battle_row.result else BattleStatus.PLAYING if record else BattleStatus.SETUP
    )
    tally: Json = {}
    for attempt in attempts(record) if record else ():
        counts = tally.setdefault(attempt.side, {}).setdefault(attempt.kind, {"tries": 0, "hits": 0})
        counts["tries"] += 1
        counts["hits"] += attempt.hit
    battle_row.tally = tally


def pay(session: Session, battle_row: BattleRow) -> None:
    """Makes the ledger agree with the battle, however often it is called. A deleted battle pays nothing."""
    if battle_row.campaign_id is None:
        return
    with campaigns.changing(session, battle_row.campaign_id) as loaded:
        campaign = loaded.campaign
        paid = next(
            (number for number, old in campaign.outcomes().items() if old.battle == battle_row.id), None
        )
        if not battle_row.result or battle_row.deleted_at:
            loaded.campaign = campaign.reverse(paid) if paid else campaign
        elif paid is None:
            loaded.campaign = campaign.record_result(
                (battle_row.south, battle_row.north), battle_row.winner, battle_row.id
            )
        elif campaign.outcomes()[paid].winner != battle_row.winner:
            loaded.campaign = campaign.correct(paid, battle_row.winner)
