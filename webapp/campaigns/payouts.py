"""Keeps a campaign's points in step with its battles' results."""

from sqlalchemy.orm import Session

from rules.record import Record, write_record
from webapp.storage import campaigns, rows
from webapp.storage.models import BattleRow, CampaignRow, Status


def keep_record(session: Session, battle: BattleRow, record: Record | None) -> None:
    """Stores a battle's record with its status and result, and pays or corrects the points to match."""
    battle.record_json = write_record(record) if record else None
    result = record.battle.result if record else None
    battle.status = Status.FINISHED if result else Status.PLAYING if record else Status.SETUP
    if result != battle.result:
        battle.result = result
        pay(session, battle)


def pay(session: Session, battle: BattleRow) -> None:
    """Makes the ledger agree with the battle's result, however often it is called."""
    if battle.campaign_id is None:
        return
    row = rows.find(session, CampaignRow, battle.campaign_id)
    campaign = campaigns.load(session, row)
    paid = next((number for number, old in campaign.outcomes().items() if old.battle == battle.id), None)
    if paid is not None:
        campaign = campaign.reverse(paid)
    if battle.result:
        campaign = campaign.settle((battle.south, battle.north), battle.winner, battle.id)
    campaigns.save(session, row, campaign)
