"""Deleting, and undoing it. A deleted battle counts as never fought: no result, and its armies refunded."""

from flask import abort
from sqlalchemy.orm import Session

from webapp.campaigns import payouts
from webapp.campaigns.store import SIDES
from webapp.campaigns.views import battle_json, heading_json
from webapp.storage import battles, campaigns, rows
from webapp.storage.models import BattleRow, CampaignRow, Json, now


def bin_json(session: Session) -> Json:
    binned = rows.binned(session, CampaignRow)
    gone = {row.id for row in binned}
    return {
        "campaigns": [heading_json(row) for row in binned],
        "battles": [
            battle_json(row) | {"updated_at": row.updated_at.isoformat()}
            for row in rows.binned(session, BattleRow)
            if row.campaign_id not in gone
        ],
    }


def delete_campaign(session: Session, campaign_id: str) -> None:
    row = rows.change(session, CampaignRow, campaign_id, None)
    row.deleted_at = now()
    battles.redate_deletion(session, row.id, None, row.deleted_at)


def restore_campaign(session: Session, campaign_id: str) -> None:
    """With the battles that went with it, but not those that were deleted before."""
    row = rows.find(session, CampaignRow, campaign_id, binned_too=True)
    battles.redate_deletion(session, row.id, row.deleted_at, None)
    row.deleted_at = None
    row.touch()


def delete_battle(session: Session, battle_id: str) -> None:
    battle = rows.change(session, BattleRow, battle_id, None)
    battle.deleted_at = now()
    battles.unlink(session, battle)
    payouts.pay(session, battle)
    if battle.campaign_id:
        with campaigns.changing(session, battle.campaign_id) as held:
            held.campaign = held.campaign.disband(battle.id)


def restore_battle(session: Session, battle_id: str) -> None:
    battle = rows.find(session, BattleRow, battle_id, binned_too=True)
    if battle.deleted_at is None:
        return
    battle.deleted_at = None
    battle.touch()
    if battle.campaign_id and battle.armies:
        with campaigns.changing(session, battle.campaign_id) as held:
            for side in () if held.campaign.enlisted(battle.id) else SIDES:
                held.campaign = held.campaign.charge(battle.players.name(side), battle.id, battle.army(side))
    payouts.pay(session, battle)


def erase_campaign(session: Session, campaign_id: str) -> None:
    _erase(session, rows.find(session, CampaignRow, campaign_id, binned_too=True))


def erase_battle(session: Session, battle_id: str) -> None:
    _erase(session, rows.find(session, BattleRow, battle_id, binned_too=True))


def _erase(session: Session, row: BattleRow | CampaignRow) -> None:
    if row.deleted_at is None:
        abort(409, "That is not in the bin. Delete it first.")
    session.delete(row)
