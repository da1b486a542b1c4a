"""What follows a finished battle: a rematch, or the store."""

from contextlib import suppress

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign, LedgerError
from rules.house.words import MAX_NAME_LENGTH
from rules.sheet import Side
from webapp.campaigns import payouts, store
from webapp.storage import battles, campaigns, rows
from webapp.storage.models import BattleRow, CampaignRow, Status


def start_campaign(session: Session, battle: BattleRow) -> str:
    """The id of the battle's campaign. For a lone battle, one is started and this result is paid."""
    if battle.campaign_id is None:
        if battle.north.strip().casefold() == battle.south.strip().casefold():
            battle.north = f"{battle.north[: MAX_NAME_LENGTH - 2]} 2"
        campaign = Campaign.begin(battle.rules, [battle.south, battle.north])
        name = f"{battle.south} v {battle.north}"[:MAX_NAME_LENGTH]
        battle.campaign_id = campaigns.create(session, name, campaign).id
        payouts.pay(session, battle)
    return battle.campaign_id


def go_to_store(session: Session, battle_id: str) -> BattleRow:
    battle = _finished(session, battle_id)
    start_campaign(session, battle)
    following = _already_following(session, battle)
    # A rematch may have been pressed first, which made a battle outside the campaign.
    return following if following and following.campaign_id else _follow(session, battle)


def rematch(session: Session, battle_id: str) -> BattleRow:
    """In a campaign it buys the same armies again. Whoever cannot pay for theirs goes to the store."""
    battle = _finished(session, battle_id)
    if following := _already_following(session, battle):
        return following
    following = _follow(session, battle)
    for side in store.shoppers(following) if following.campaign_id else ():
        with suppress(LedgerError):
            store.buy_army(session, following.id, side, battle.army(side))
    return following


def _finished(session: Session, battle_id: str) -> BattleRow:
    battle = rows.change(session, BattleRow, battle_id, None)
    if battle.status != Status.FINISHED:
        abort(409, "This battle is not over yet. Finish it first.")
    return battle


def _already_following(session: Session, battle: BattleRow) -> BattleRow | None:
    return session.get(BattleRow, battle.next_id) if battle.next_id else None


def _follow(session: Session, battle: BattleRow) -> BattleRow:
    following = battles.create(session, battle.south, battle.north, battle.rules, battle.options)
    following.table_id, following.campaign_id = battle.table_id, battle.campaign_id
    if battle.campaign_id:
        following.status = Status.SHOPPING
        rows.change(session, CampaignRow, battle.campaign_id, None)
    elif battle.winner:
        following.first = Side(str(battle.result)).enemy
    battle.next_id = following.id
    return following
