"""A campaign's rounds. Only the pairs are stored: who has played follows from the ledger."""

from collections.abc import Collection
from dataclasses import asdict, replace

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign.pairings import Pair, Round, next_round, results_of
from rules.robot import level_of
from webapp.campaigns import store
from webapp.storage import Stale, battles
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, CampaignRow


def rounds_of(row: CampaignRow) -> list[Round]:
    return [Round(tuple(map(tuple, each["pairs"])), each["bye"], each["after"]) for each in row.rounds]


def draw(loaded: LoadedCampaign, absent: Collection[str], number: int | None) -> None:
    if number not in (None, len(loaded.row.rounds) + 1):
        raise Stale("campaign")
    # The Robot is never paired: it only takes the odd seat.
    people = tuple(account for account in loaded.campaign.accounts if not level_of(account.name))
    away = [player for player in absent if not level_of(player)]
    drawn = next_round(replace(loaded.campaign, accounts=people), rounds_of(loaded.row), away)
    loaded.row.rounds = [*loaded.row.rounds, asdict(drawn)]


def undo(session: Session, loaded: LoadedCampaign, number: int) -> None:
    """Takes back the latest round, so that it can be drawn again. Battles that have started go on."""
    if number != len(loaded.row.rounds) or not number:
        abort(409, "Only the latest round can be undone. Look at the campaign again.")
    if results_of(loaded.campaign, rounds_of(loaded.row)[-1]):
        abort(409, "This round has results, so it cannot be undone. Draw the next round instead.")
    for pair in _still_to_play(loaded):
        battle_row = battles.unfinished_between(session, loaded.row.id, pair)
        if battle_row and battle_row.status == BattleStatus.SHOPPING:
            store.discard(session, loaded, battle_row)
    loaded.row.rounds = loaded.row.rounds[:-1]


def open_battles(session: Session, loaded: LoadedCampaign) -> list[BattleRow]:
    """A battle for each pair of the latest round that has not played yet."""
    return [store.open_battle(session, loaded, *pair) for pair in _still_to_play(loaded)]


def _still_to_play(loaded: LoadedCampaign) -> list[Pair]:
    if not loaded.row.rounds:
        return []
    latest = rounds_of(loaded.row)[-1]
    played = results_of(loaded.campaign, latest)
    return [pair for pair in latest.pairs if pair not in played]
