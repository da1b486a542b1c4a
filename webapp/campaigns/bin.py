"""Deleting, and undoing it. A deleted battle counts as never fought: no result, and its armies refunded."""

from datetime import datetime

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import BattleResult
from webapp.campaigns import results
from webapp.campaigns.photos import Photos
from webapp.campaigns.store import SIDES
from webapp.campaigns.views import battle_summary_json, campaign_heading_json
from webapp.play import erasing
from webapp.play.payout import pay
from webapp.storage import battles, campaigns, rows, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, CampaignRow, Json, SheetRow, now


def bin_json(session: Session) -> Json:
    """The deleted campaigns and battles."""
    binned = rows.binned(session, CampaignRow)
    gone = {row.id for row in binned}
    return {
        "campaigns": [campaign_heading_json(row) for row in binned],
        "battles": [
            battle_summary_json(row) | {"updated_at": row.updated_at.isoformat()}
            for row in rows.binned(session, BattleRow)
            if row.campaign_id not in gone
        ],
    }


def delete_campaign(session: Session, campaign_id: str) -> None:
    """Moves a campaign to the bin, with its battles."""
    row = rows.for_update(session, CampaignRow, campaign_id, None)
    row.deleted_at = now()
    battles.redate_deletion(session, row.id, None, row.deleted_at)


def restore_campaign(session: Session, campaign_id: str) -> None:
    """With the battles that went with it, but not those that were deleted before."""
    row = rows.find(session, CampaignRow, campaign_id, binned_too=True)
    battles.redate_deletion(session, row.id, row.deleted_at, None)
    row.deleted_at = None
    row.touch()


def delete_battle(session: Session, battle_id: str) -> None:
    """Moves a battle to the bin, and takes back what it paid."""
    battle_row = rows.for_update(session, BattleRow, battle_id, None)
    battle_row.deleted_at = now()
    battles.unlink(session, battle_row)
    pay(session, battle_row)
    if battle_row.campaign_id:
        with campaigns.changing(session, battle_row.campaign_id) as loaded:
            loaded.campaign = loaded.campaign.refund_battle(battle_row.id)


def restore_battle(session: Session, battle_id: str) -> None:
    """Brings back the battle's armies and result just as they were, whatever has changed since."""
    battle_row = rows.find(session, BattleRow, battle_id, binned_too=True)
    if battle_row.deleted_at is None:
        return
    if battle_row.campaign_id:
        with campaigns.changing(session, battle_row.campaign_id) as loaded:
            _restore_to_ledger(session, loaded, battle_row, battle_row.deleted_at)
    battle_row.deleted_at = None
    battle_row.touch()
    battles.relink(session, battle_row)
    pay(session, battle_row)


def drop_campaign_photos(session: Session, campaign_id: str) -> None:
    """Erases a campaign's photos, and keeps the rest."""
    rows.for_update(session, CampaignRow, campaign_id, None)
    Photos.of(session, campaign_id).drop(session)


def drop_battle_photos(session: Session, battle_id: str) -> None:
    """Erases a battle's photos, with that of its sheet from the pile."""
    battle_row = rows.find(session, BattleRow, battle_id)
    erasing.drop_photos(session, battle_row)
    if sheet := _sheet_of(session, battle_row):
        sheet.drop_picture()


def erase_campaign(session: Session, campaign_id: str) -> None:
    """Deletes for good a campaign that is in the bin."""
    _erase(session, rows.find(session, CampaignRow, campaign_id, binned_too=True))


def erase_battle(session: Session, battle_id: str) -> None:
    """Deletes for good a battle that is in the bin, with its sheet from the pile."""
    battle_row = rows.find(session, BattleRow, battle_id, binned_too=True)
    if sheet := _sheet_of(session, battle_row):
        session.delete(sheet)
    _erase(session, battle_row)


def _restore_to_ledger(
    session: Session, loaded: LoadedCampaign, battle_row: BattleRow, deleted_at: datetime
) -> None:
    if paid := loaded.campaign.result_of(battle_row.id):
        # The first release put a battle in the bin when its result was entered.
        results.give_result(battle_row, loaded.campaign.results()[paid].winner)
        return
    # A fixture pays once, so the battle cannot come back to one that has been given another result.
    entries_then = sum(at <= deleted_at for at in campaigns.entry_times(session, loaded.row.id))
    for fixture in loaded.fixtures():
        if fixture.result and fixture.is_between((battle_row.south, battle_row.north)):
            drawn_before = loaded.row.rounds[fixture.round - 1].after <= entries_then
            if drawn_before and results.first_number(loaded.campaign, fixture.result) > entries_then:
                advice = "To bring this battle back, undo that result under History first."
                abort(409, f"{results.already_played(fixture)} {advice}")
    for side in SIDES if battle_row.status == BattleStatus.SHOPPING else battle_row.armies:
        loaded.campaign = loaded.campaign.charge_again(battle_row.players.name(side), battle_row.id)


def _sheet_of(session: Session, battle_row: BattleRow) -> SheetRow | None:
    """The sheet from the pile that ended the battle, if one did."""
    if battle_row.campaign_id is None:
        return None
    entries = campaigns.find(session, battle_row.campaign_id, binned_too=True).campaign.entries
    for number, sheet in sheets.by_entry(session, battle_row.campaign_id).items():
        if isinstance(entry := entries[number - 1], BattleResult) and entry.battle == battle_row.id:
            return sheet
    return None


def _erase(session: Session, row: BattleRow | CampaignRow) -> None:
    if row.deleted_at is None:
        abort(409, "That is not in the bin. Delete it first.")
    session.delete(row)
