"""Renaming, retiring and forgetting a player, and dropping photos."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import LedgerError, Objection
from rules.campaign.renaming import Renaming
from rules.robot import level_of
from rules.side_games.catalog import name_options
from rules.text import MAX_NAME_LENGTH
from webapp.campaigns import store
from webapp.campaigns.planning import plan_then_change
from webapp.play import erasing
from webapp.storage import Missing, battles, campaigns, rows, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, CampaignRow, SideGameRow

_FORGOTTEN = "Former player"

_Planned = dict[str, erasing.RenamedBattle]  # by the battle's id


@dataclass(frozen=True)
class Namesakes:
    """Where else a name is played under. It may be the same child, or another."""

    battles: list[BattleRow]
    side_games: list[SideGameRow]
    campaigns: list[tuple[CampaignRow, str]]


def player_numbered(loaded: LoadedCampaign, number: int) -> str:
    """The name of a player, counted from 1 in the order of joining. Raises Missing."""
    if not 1 <= number <= len(loaded.campaign.accounts):
        raise Missing("player")
    return loaded.campaign.accounts[number - 1].name


def rename(campaign_id: str, number: int, name: str) -> LoadedCampaign:
    """Changes a player's name throughout the campaign, and gives that. Raises LedgerError if it is taken."""
    name = name.strip()

    def plan(session: Session, seen: LoadedCampaign) -> _Planned:
        player = player_numbered(seen, number)
        _require_person(seen, player)
        seen.campaign.require_free_name(name, but_for=player)
        if level_of(name):
            raise LedgerError(Objection.MALFORMED, f"{name} is the Robot's name. Choose another.")
        theirs = _battles_of(session, seen, player)
        return {row.id: erasing.renamed(row, Renaming(player, name)) for row in theirs}

    def change(session: Session, loaded: LoadedCampaign, planned: _Planned) -> LoadedCampaign:
        _rewrite(session, loaded, Renaming(player_numbered(loaded, number), name), planned)
        return loaded

    return plan_then_change(campaign_id, plan, change)


def retire(session: Session, loaded: LoadedCampaign, player: str) -> None:
    """Leaves the player out of every later round. Battles that are still in the store are called off."""
    _require_person(loaded, player)
    season = loaded.row.season
    away = tuple(other for other in season.away if other != player)
    loaded.row.season = replace(season, away=away, retired=tuple(dict.fromkeys((*season.retired, player))))
    for battle_row in battles.unfinished(session, loaded.row.id):
        if battle_row.status == BattleStatus.SHOPPING and player in (battle_row.south, battle_row.north):
            store.discard(session, loaded, battle_row)


def bring_back(loaded: LoadedCampaign, player: str) -> None:
    """Ends a player's retirement."""
    _require_person(loaded, player)
    retired = tuple(other for other in loaded.row.season.retired if other != player)
    loaded.row.season = replace(loaded.row.season, retired=retired)


def forget(session: Session, loaded: LoadedCampaign, player: str) -> None:
    """Erases the player's name and photos. Their results stay, under a number, for the others' sake."""
    if player in loaded.row.season.forgotten:
        return
    drop_photos(session, loaded, player)
    retire(session, loaded, player)
    loaded.row.season = replace(loaded.row.season, forgotten=(*loaded.row.season.forgotten, player))
    name = _former_player(account.name for account in loaded.campaign.accounts)
    _rewrite(session, loaded, Renaming(player, name), {})


def namesakes(session: Session, loaded: LoadedCampaign, player: str) -> Namesakes:
    """The lone battles, side games and other campaigns that have this name. The bins count too."""
    lone = [row for row in battles.outside_campaigns(session) if _name_in(player, [row.south, row.north])]
    games = (*rows.latest(session, SideGameRow), *rows.binned(session, SideGameRow))
    played = [row for row in games if _name_in(player, list(_names_typed(row).values()))]
    others = []
    for row in (*rows.latest(session, CampaignRow), *rows.binned(session, CampaignRow)):
        people = campaigns.find(session, row.id, binned_too=True).people
        if row.id != loaded.row.id and (name := _name_in(player, people)):
            others.append((row, name))
    return Namesakes(lone, played, others)


def forget_in_battle(session: Session, battle_row: BattleRow, player: str) -> None:
    """For a battle outside any campaign."""
    erasing.drop_photos(session, battle_row)
    for name in {battle_row.south, battle_row.north}:
        if _name_in(player, [name]):
            former = _former_player((battle_row.south, battle_row.north))
            erasing.rename_player(session, battle_row, Renaming(name, former))


def forget_in_side_game(game_row: SideGameRow, player: str) -> None:
    """Erases the name from the game's options. Its story is told afresh from those."""
    names = _names_typed(game_row)
    for option, name in names.items():
        if _name_in(player, [name]):
            names[option] = _former_player(names.values())
    game_row.log = game_row.log | {"options": game_row.log["options"] | names}
    game_row.touch()


def drop_photos(session: Session, loaded: LoadedCampaign, player: str | None = None) -> None:
    """Drops all the campaign's photos, or one player's. A sheet that has no pair yet may be theirs."""
    for battle_row in _battles_of(session, loaded, player):
        erasing.drop_photos(session, battle_row)
    for sheet in sheets.all_in(session, loaded.row.id):
        if player is None or sheet.match is None or player in sheet.match.players:
            sheet.drop_picture()


def _battles_of(session: Session, loaded: LoadedCampaign, player: str | None) -> list[BattleRow]:
    """With the bin's, and with those that were played at the same table before there was a campaign."""
    own = battles.all_in(session, loaded.row.id)
    tables = {row.table_id for row in own}
    earlier = [row for row in battles.outside_campaigns(session) if row.table_id in tables]
    return [row for row in (*own, *earlier) if player in (None, row.south, row.north)]


def _rewrite(session: Session, loaded: LoadedCampaign, renaming: Renaming, planned: _Planned) -> None:
    for battle_row in _battles_of(session, loaded, renaming.old):
        erasing.rename_player(session, battle_row, renaming, planned.get(battle_row.id))
    for sheet in sheets.all_in(session, loaded.row.id):
        sheet.match = sheet.match and renaming.match(sheet.match)
    campaigns.rename_player(session, loaded, renaming)
    # A campaign that began as one battle is named after its two players.
    others = (account.name for account in loaded.campaign.accounts)
    loaded.row.name = renaming.sentence(loaded.row.name, others)[:MAX_NAME_LENGTH]


def _former_player(names: Iterable[str]) -> str:
    taken = {name.strip().casefold() for name in names}
    return next(name for number in count(1) if (name := f"{_FORGOTTEN} {number}").casefold() not in taken)


def _names_typed(game_row: SideGameRow) -> dict[str, str]:
    options = game_row.log.get("options", {})
    return {option: options[option] for option in name_options(game_row.game) if option in options}


def _name_in(player: str, names: list[str]) -> str | None:
    return next((name for name in names if name.strip().casefold() == player.strip().casefold()), None)


def _require_person(loaded: LoadedCampaign, player: str) -> None:
    if level_of(player):
        abort(409, "That is the Robot, which cannot be changed. Choose one of the people.")
    if player in loaded.row.season.forgotten:
        abort(409, "That player has been forgotten, which cannot be undone. Add them as a new player.")
