"""Changing a ledger by hand: results of battles played without the camera, corrections and reversals."""

from collections.abc import Collection

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Campaign, Entry, Purchase
from webapp.campaigns import store
from webapp.storage import Missing, Stale, battles, rows
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, now


def require_unchanged(campaign: Campaign, version: int | None, kind: type, players: Collection[str]) -> None:
    """Refuses a double tap. Only a like entry of the same players counts: a club's ledger is never still."""
    for entry in () if version is None else campaign.entries[version:]:
        if isinstance(entry, kind) and _players_of(entry) == set(players):
            raise Stale("campaign")


def enter(
    session: Session,
    loaded: LoadedCampaign,
    players: tuple[str, str],
    winner: str | None,
    battle_id: str | None,
) -> None:
    """With `battle_id`, it ends that unfinished battle, which is put away so that it cannot pay again."""
    if battle_id is None:
        loaded.campaign = loaded.campaign.record_result(players, winner)
        return
    battle_row = rows.for_update(session, BattleRow, battle_id, None)
    if battle_row.campaign_id != loaded.row.id or {battle_row.south, battle_row.north} != set(players):
        abort(422, "That battle is not between these two players in this campaign. Check the names.")
    loaded.campaign = loaded.campaign.record_result(players, winner, battle_row.id)
    if battle_row.status == BattleStatus.SHOPPING:
        store.discard(session, loaded, battle_row)
    else:
        battle_row.deleted_at = now()
        battles.unlink(session, battle_row)


def entry_at(campaign: Campaign, number: int) -> Entry:
    if not 1 <= number <= len(campaign.entries):
        raise Missing("entry in the ledger")
    return campaign.entries[number - 1]


def require_no_battle_behind(session: Session, campaign: Campaign, number: int) -> None:
    """A refereed battle's result follows its log, so the two could otherwise disagree."""
    entry = entry_at(campaign, number)
    battle_row = (
        session.get(BattleRow, entry.battle)
        if isinstance(entry, BattleResult | Purchase) and entry.battle
        else None
    )
    if battle_row and not battle_row.deleted_at:
        abort(
            409,
            "That belongs to a battle. Correct it there, or delete the battle, and the points will follow.",
        )


def _players_of(entry: Entry) -> set[str]:
    if isinstance(entry, BattleResult):
        return set(entry.players)
    return {entry.player} if isinstance(entry, Purchase) else set()
