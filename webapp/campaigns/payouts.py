"""Keeps a campaign's points and statistics in step with its battles."""

from sqlalchemy.orm import Session

from rules.campaign.statistics import attempts
from rules.record import Record, write_record
from webapp.pin import Guarded, require_pin
from webapp.storage import campaigns, reading, rows
from webapp.storage.models import BattleRow, Json, Status


def require_pin_once_paid(battle_id: str, fields: Guarded) -> None:
    """Any change to a finished campaign battle can move points, so it is the teacher's to allow."""
    with reading() as session:
        battle = rows.find(session, BattleRow, battle_id)
    if battle.campaign_id and battle.result:
        require_pin(fields)


def keep_record(session: Session, battle: BattleRow, record: Record | None) -> None:
    """Stores a battle's record with its status and result, and pays or corrects the points to match."""
    before = battle.result
    battle.record_json = write_record(record) if record else None
    summarise(battle, record)
    if battle.result != before:
        pay(session, battle)


def summarise(battle: BattleRow, record: Record | None) -> None:
    """Fills in what lists and statistics need, so that they read no records."""
    battle.result = record.battle.result if record else None
    battle.status = Status.FINISHED if battle.result else Status.PLAYING if record else Status.SETUP
    tally: Json = {}
    for attempt in attempts(record) if record else ():
        counts = tally.setdefault(attempt.side, {}).setdefault(attempt.kind, {"tries": 0, "hits": 0})
        counts["tries"] += 1
        counts["hits"] += attempt.hit
    battle.tally = tally


def pay(session: Session, battle: BattleRow) -> None:
    """Makes the ledger agree with the battle, however often it is called. A deleted battle pays nothing."""
    if battle.campaign_id is None:
        return
    with campaigns.changing(session, battle.campaign_id) as held:
        campaign = held.campaign
        paid = next((number for number, old in campaign.outcomes().items() if old.battle == battle.id), None)
        if not battle.result or battle.deleted_at:
            held.campaign = campaign.reverse(paid) if paid else campaign
        elif paid is None:
            held.campaign = campaign.settle((battle.south, battle.north), battle.winner, battle.id)
        elif campaign.outcomes()[paid].winner != battle.winner:
            held.campaign = campaign.correct(paid, battle.winner)
