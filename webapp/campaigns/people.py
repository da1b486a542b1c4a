"""Renaming and retiring a player."""

from dataclasses import replace

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import LedgerError, Objection
from rules.campaign.renaming import Renaming, name_after_renaming
from rules.robot import level_of
from webapp.campaigns import store
from webapp.campaigns.planning import plan_then_change
from webapp.play import erasing
from webapp.storage import Missing, battles, campaigns, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleStatus

Reworded = dict[tuple[str, Renaming], erasing.RenamedBattle]  # by the battle's id, and what was renamed


def player_numbered(loaded: LoadedCampaign, number: int) -> str:
    """The name of a player, counted from 1 in the order of joining. Raises Missing."""
    if not 1 <= number <= len(loaded.campaign.accounts):
        raise Missing("player")
    return loaded.campaign.accounts[number - 1].name


def rename(campaign_id: str, number: int, name: str) -> LoadedCampaign:
    """Changes a player's name throughout the campaign, and gives that. Raises LedgerError if it is taken."""
    name = name.strip()

    def plan(session: Session, seen: LoadedCampaign) -> Reworded:
        player = player_numbered(seen, number)
        require_person(seen, player)
        seen.campaign.require_free_name(name, but_for=player)
        if level_of(name):
            raise LedgerError(Objection.MALFORMED, f"{name} is the Robot's name. Choose another.")
        return reworded(session, campaign_id, Renaming(player, name))

    def change(session: Session, loaded: LoadedCampaign, planned: Reworded) -> LoadedCampaign:
        row, renaming = loaded.row, Renaming(player_numbered(loaded, number), name)
        players = [account.name for account in loaded.campaign.accounts]
        row.name, row.season = name_after_renaming(row.name, row.season, renaming, players)
        rewrite(session, loaded, renaming, planned)
        return loaded

    return plan_then_change(campaign_id, plan, change)


def retire(session: Session, loaded: LoadedCampaign, player: str) -> None:
    """Leaves the player out of every later round. Battles that are still in the store are called off."""
    require_person(loaded, player)
    season = loaded.row.season
    away = tuple(other for other in season.away if other != player)
    loaded.row.season = replace(season, away=away, retired=tuple(dict.fromkeys((*season.retired, player))))
    for battle_row in battles.unfinished(session, loaded.row.id):
        if battle_row.status == BattleStatus.SHOPPING and player in (battle_row.south, battle_row.north):
            store.discard(session, loaded, battle_row)


def bring_back(loaded: LoadedCampaign, player: str) -> None:
    """Ends a player's retirement."""
    require_person(loaded, player)
    retired = tuple(other for other in loaded.row.season.retired if other != player)
    loaded.row.season = replace(loaded.row.season, retired=retired)


def reworded(session: Session, campaign_id: str, renaming: Renaming) -> Reworded:
    """Works out the player's battles under the new name. It is slow, and changes nothing."""
    theirs = battles.played_by(session, campaign_id, renaming.old)
    return {(row.id, renaming): erasing.renamed(row, renaming) for row in theirs}


def rewrite(session: Session, loaded: LoadedCampaign, renaming: Renaming, planned: Reworded) -> None:
    """Stores the new name in the campaign's battles, sheets, ledger, rounds and season."""
    for battle_row in battles.played_by(session, loaded.row.id, renaming.old):
        erasing.rename_player(session, battle_row, renaming, planned.get((battle_row.id, renaming)))
    for sheet in sheets.all_in(session, loaded.row.id):
        sheet.match = sheet.match and renaming.match(sheet.match)
    campaigns.rename_player(session, loaded, renaming)


def require_person(loaded: LoadedCampaign, player: str) -> None:
    """Refuses with 409 the Robot, and a player who has been forgotten."""
    if level_of(player):
        abort(409, "That is the Robot, which cannot be changed. Choose one of the people.")
    if player in loaded.row.season.forgotten:
        abort(409, "That player has been forgotten, which cannot be undone. Add them as a new player.")
