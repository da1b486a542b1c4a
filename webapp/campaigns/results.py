"""Results that the teacher enters, corrects or undoes."""

from collections.abc import Collection
from datetime import timedelta

from flask import abort
from sqlalchemy.orm import Session

from rules.battle import Result
from rules.campaign import BattleResult, Campaign, Entry, Purchase
from rules.campaign.rounds import Fixture, Pair
from webapp.campaigns import store
from webapp.storage import Missing, Stale, battles, campaigns, rows, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, now

_SHORTEST_BATTLE = timedelta(minutes=5)


def require_unchanged(campaign: Campaign, version: int | None, kind: type, players: Collection[str]) -> None:
    """Refuses a double tap. Only a like entry of the same players counts: a club's ledger is never still."""
    for entry in () if version is None else campaign.entries[version:]:
        if isinstance(entry, kind) and _players_of(entry) == set(players):
            raise Stale("campaign")


def played_fixture(
    loaded: LoadedCampaign, players: Collection[str], round_number: int | None = None
) -> Fixture | None:
    """The pair's fixture of that round, or of the latest, if it has its result already."""
    number = round_number or len(loaded.row.rounds)
    theirs = (fixture for fixture in loaded.fixtures() if fixture.is_between(players))
    return next((fixture for fixture in theirs if fixture.round == number and fixture.result), None)


def just_played(session: Session, loaded: LoadedCampaign, players: Pair) -> Fixture | None:
    """The pair's last result, as a fixture of no round, if it is so new that another may be a repeat."""
    times = campaigns.entry_times(session, loaded.row.id)
    for number, result in reversed(loaded.campaign.results().items()):
        if set(result.players) == set(players) and now() - times[number - 1] < _SHORTEST_BATTLE:
            return Fixture(0, players, number, result.winner)
    return None


def already_played(fixture: Fixture) -> str:
    """Says that a fixture has a result, and which."""
    how = f"{fixture.winner} won" if fixture.winner else "a draw"
    return f"{' and '.join(fixture.players)} already have a result in round {fixture.round}: {how}."


def enter(
    session: Session,
    loaded: LoadedCampaign,
    players: Pair,
    winner: str | None,
    battle_id: str | None = None,
    *,
    extra: bool = False,
    round_number: int | None = None,
) -> int:
    """Pays a result, and returns the number of the entry in which it was first given.

    A fixture pays once: a second result needs `extra`, or a battle of its own. A battle that is open for
    the fixture ends with it, as does the one named.
    """
    store.require_open_season(loaded)
    loaded.campaign.require_opponents(players)
    if battle_id is None and not extra:
        if played := played_fixture(loaded, players, round_number):
            abort(
                409, f"{already_played(played)} Correct it under History, or enter this as an extra battle."
            )
        if has_fixture_waiting(loaded, players):
            open_row = battles.unfinished_between(session, loaded.row.id, players)
            battle_id = open_row.id if open_row else None
    if battle_id is None:
        loaded.campaign = loaded.campaign.record_result(players, winner)
    else:
        _end_battle(loaded, rows.for_update(session, BattleRow, battle_id, None), players, winner)
    return first_number(loaded.campaign, len(loaded.campaign.entries))


def has_fixture_waiting(loaded: LoadedCampaign, players: Collection[str]) -> bool:
    """Whether any round pairs these players and has no result for them."""
    return any(fixture.is_between(players) and not fixture.result for fixture in loaded.fixtures())


def correct(session: Session, loaded: LoadedCampaign, number: int, winner: str | None) -> None:
    """Gives a result another winner, and its battle too if it has one."""
    battle_row = _battle_behind(session, loaded.campaign, number)
    loaded.campaign = loaded.campaign.correct(number, winner)
    if battle_row:
        give_result(battle_row, winner)


def reverse(session: Session, loaded: LoadedCampaign, number: int) -> None:
    """Refunds a purchase, or undoes a result as never played: its armies are refunded, its battle binned."""
    battle_row = _battle_behind(session, loaded.campaign, number)
    entry = entry_at(loaded.campaign, number)
    _undo(session, loaded, number)
    if isinstance(entry, BattleResult) and entry.battle:
        loaded.campaign = loaded.campaign.refund_battle(entry.battle)
    if battle_row and not battle_row.deleted_at:
        battle_row.deleted_at = now()
        battles.unlink(session, battle_row)


def reopen(session: Session, loaded: LoadedCampaign, number: int) -> None:
    """Undoes a result that ended an open battle, and lets that battle go on."""
    battle_row = _battle_behind(session, loaded.campaign, number)
    if battle_row is None or battle_row.deleted_at:
        abort(409, "That result ended no battle in Foldwar. Correct it, or say that it was never played.")
    _undo(session, loaded, number)
    battle_row.result, battle_row.result_entered = None, False
    must_shop = loaded.row.season.has_store and not battle_row.armies
    unbegun = BattleStatus.SHOPPING if must_shop else BattleStatus.SETUP
    battle_row.status = BattleStatus.PLAYING if battle_row.record_json else unbegun


def give_result(battle_row: BattleRow, winner: str | None) -> None:
    """Finishes a battle with a result that its record does not hold."""
    battle_row.result = battle_row.side_of(winner) if winner else Result.DRAW
    battle_row.status, battle_row.result_entered = BattleStatus.FINISHED, True


def entry_at(campaign: Campaign, number: int) -> Entry:
    """An entry of the ledger, counted from 1. Raises Missing."""
    if not 1 <= number <= len(campaign.entries):
        raise Missing("entry in the ledger")
    return campaign.entries[number - 1]


def first_number(campaign: Campaign, number: int) -> int:
    """The number that a result had before it was ever corrected."""
    entry = entry_at(campaign, number)
    return (entry.corrects if isinstance(entry, BattleResult) else None) or number


def _end_battle(loaded: LoadedCampaign, battle_row: BattleRow, players: Pair, winner: str | None) -> None:
    if battle_row.campaign_id != loaded.row.id or {battle_row.south, battle_row.north} != set(players):
        abort(422, "That battle is not between these two players in this campaign. Check the names.")
    if battle_row.result_entered:
        abort(404, "That battle is no longer open: its result has been entered. Correct it under History.")
    in_store = battle_row.status == BattleStatus.SHOPPING
    campaign = loaded.campaign.refund_battle(battle_row.id) if in_store else loaded.campaign
    loaded.campaign = campaign.record_result(players, winner, battle_row.id, in_hand=in_store)
    give_result(battle_row, winner)


def _undo(session: Session, loaded: LoadedCampaign, number: int) -> None:
    loaded.campaign = loaded.campaign.reverse(number)
    # Most often it was given to the wrong pair, so its sheet goes back to the pile.
    if sheet := sheets.by_entry(session, loaded.row.id).get(first_number(loaded.campaign, number)):
        sheet.entry, sheet.match, sheet.extra = None, None, False


def _battle_behind(session: Session, campaign: Campaign, number: int) -> BattleRow | None:
    """The battle that an entered result ended. Refuses an entry that follows a battle's own record."""
    entry = entry_at(campaign, number)
    battle_id = entry.battle if isinstance(entry, BattleResult | Purchase) else None
    battle_row = session.get(BattleRow, battle_id) if battle_id else None
    if battle_row is None:
        return None
    if not battle_row.deleted_at and not (battle_row.result_entered and isinstance(entry, BattleResult)):
        advice = "Correct it there, or delete the battle, and the points will follow."
        abort(409, f"That belongs to a battle. {advice}")
    battle_row.touch()
    return battle_row


def _players_of(entry: Entry) -> set[str]:
    if isinstance(entry, BattleResult):
        return set(entry.players)
    return {entry.player} if isinstance(entry, Purchase) else set()
