"""What follows a finished battle: a rematch, or the store."""

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign
from rules.sheet import Side
from webapp.campaigns import payouts
from webapp.storage import battles, campaigns, rows
from webapp.storage.models import BattleRow, Status


def start_campaign(session: Session, battle: BattleRow) -> str:
    """The id of the battle's campaign. For a lone battle, one is started and this result is paid."""
    if battle.campaign_id is None:
        campaign = Campaign.begin(battle.rules, [battle.south, battle.north])
        battle.campaign_id = campaigns.create(session, f"{battle.south} v {battle.north}"[:60], campaign).id
        payouts.pay(session, battle)
    return battle.campaign_id


def sequel(session: Session, battle_id: str, *, shop: bool) -> BattleRow:
    battle = rows.change(session, BattleRow, battle_id, None)
    if battle.status != Status.FINISHED:
        abort(409, "This battle is not over yet. Finish it first.")
    if shop:
        start_campaign(session, battle)
    if battle.next_id:
        return rows.find(session, BattleRow, battle.next_id)
    following = battles.create(session, battle.south, battle.north, battle.rules, battle.options)
    following.table_id, following.campaign_id, battle.next_id = (
        battle.table_id,
        battle.campaign_id,
        following.id,
    )
    following.first = {Side.NORTH.value: Side.SOUTH, Side.SOUTH.value: Side.NORTH}.get(str(battle.result))
    if battle.campaign_id:
        following.status = Status.SHOPPING
    return following
