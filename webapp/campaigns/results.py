"""Changing a ledger by hand: results of battles played without the camera, corrections and reversals."""

from collections.abc import Collection

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign, Entry, Outcome, Purchase
from webapp.campaigns import store
from webapp.storage import Missing, Stale, battles, rows
from webapp.storage.campaigns import Held
from webapp.storage.models import BattleRow, Status, now


def require_unchanged(campaign: Campaign, version: int | None, kind: type, players: Collection[str]) -> None:
    """Refuses a double tap. Only a like entry of the same players counts: a club's ledger is never still."""
    for entry in () if version is None else campaign.entries[version:]:
        if isinstance(entry, kind) and _players_of(entry) == set(players):
            raise Stale("campaign")


def enter(
    session: Session, held: Held, players: tuple[str, str], winner: str | None, battle_id: str | None
) -> None:
    """With `battle_id`, it ends that unfinished battle, which is put away so that it cannot pay again."""
    if battle_id is None:
        held.campaign = held.campaign.settle(players, winner)
        return
    battle = rows.change(session, BattleRow, battle_id, None)
    if battle.campaign_id != held.row.id or {battle.south, battle.north} != set(players):
        abort(422, "That battle is not between these two players in this campaign. Check the names.")
    held.campaign = held.campaign.settle(players, winner, battle.id)
    if battle.status == Status.SHOPPING:
        store.discard(session, held, battle)
    else:
        battle.deleted_at = now()
        battles.unlink(session, battle)


def entry_at(campaign: Campaign, number: int) -> Entry:
    if not 1 <= number <= len(campaign.entries):
        raise Missing("entry in the ledger")
    return campaign.entries[number - 1]


def require_no_battle_behind(session: Session, campaign: Campaign, number: int) -> None:
    """A refereed battle's result follows its log, so the two could otherwise disagree."""
    entry = entry_at(campaign, number)
    battle = (
        session.get(BattleRow, entry.battle)
        if isinstance(entry, Outcome | Purchase) and entry.battle
        else None
    )
    if battle and not battle.deleted_at:
        abort(
            409,
            "That belongs to a battle. Correct it there, or delete the battle, and the points will follow.",
        )


def _players_of(entry: Entry) -> set[str]:
    if isinstance(entry, Outcome):
        return set(entry.players)
    return {entry.player} if isinstance(entry, Purchase) else set()
