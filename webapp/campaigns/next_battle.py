"""What follows a finished battle: a rematch, or the store."""

from contextlib import suppress

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign, LedgerError
from rules.campaign.renaming import name_of_pair
from rules.house import Army
from rules.sheet import Side
from rules.text import MAX_NAME_LENGTH
from webapp.campaigns import store
from webapp.play.payout import pay
from webapp.storage import battles, campaigns, rows
from webapp.storage.models import BattleRow, BattleStatus


def start_campaign(session: Session, battle_row: BattleRow) -> str:
    """The id of the battle's campaign.

    For a lone battle, one is started: its armies are charged, and its result paid.
    """
    if battle_row.campaign_id is None:
        if battle_row.north.strip().casefold() == battle_row.south.strip().casefold():
            battle_row.north = f"{battle_row.north[: MAX_NAME_LENGTH - 2]} 2"
        campaign = Campaign.begin(battle_row.rules, [battle_row.south, battle_row.north])
        battle_row.armies = _armies_played(battle_row)
        for side, army in battle_row.armies.items():
            campaign = campaign.charge(battle_row.players.name(side), battle_row.id, army)
        name = name_of_pair(battle_row.south, battle_row.north)
        battle_row.campaign_id = campaigns.create(session, name, campaign).id
        pay(session, battle_row)
    return battle_row.campaign_id


def go_to_store(session: Session, battle_id: str) -> BattleRow:
    """The battle that follows a finished one in its campaign, which is started if need be."""
    battle_row = _finished(session, battle_id)
    start_campaign(session, battle_row)
    following = _already_following(session, battle_row)
    # A rematch may have been pressed first, which made a battle outside the campaign.
    return following if following and following.campaign_id else _follow(session, battle_row)


def rematch(session: Session, battle_id: str) -> BattleRow:
    """In a campaign it buys the same armies again. Whoever cannot pay for theirs goes to the store."""
    battle_row = _finished(session, battle_id)
    if following := _already_following(session, battle_row):
        return following
    following = _follow(session, battle_row)
    for side in store.shoppers(following) if following.status == BattleStatus.SHOPPING else ():
        with suppress(LedgerError):
            store.buy_army(session, following.id, side, battle_row.army(side))
    return following


def _armies_played(battle_row: BattleRow) -> dict[Side, Army]:
    record = battles.record_of(battle_row)
    assert record
    opening = record.opening
    return {
        side: Army(
            tuple(soldier.kind.name for soldier in opening.soldiers if soldier.side is side),
            sum(mine.side is side for mine in opening.mines),
            battle_row.rules.fort,
        )
        for side in store.SIDES
    }


def _finished(session: Session, battle_id: str) -> BattleRow:
    battle_row = rows.for_update(session, BattleRow, battle_id, None)
    if battle_row.status != BattleStatus.FINISHED:
        abort(409, "This battle is not over yet. Finish it first.")
    return battle_row


def _already_following(session: Session, battle_row: BattleRow) -> BattleRow | None:
    return session.get(BattleRow, battle_row.next_id) if battle_row.next_id else None


def _follow(session: Session, battle_row: BattleRow) -> BattleRow:
    following = battles.create(session, battle_row.south, battle_row.north, battle_row.rules)
    following.options = battle_row.options
    following.table_id = battle_row.table_id
    if battle_row.campaign_id:
        with campaigns.changing(session, battle_row.campaign_id) as loaded:
            store.admit(loaded, following)
    elif battle_row.winner:
        following.first = Side(str(battle_row.result)).enemy
    battle_row.next_id = following.id
    return following
