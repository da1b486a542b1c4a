"""Forgetting a child, in a campaign and wherever else the name was played under."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import count

from sqlalchemy.orm import Session

from rules.campaign.renaming import Renaming, name_without
from rules.side_games.catalog import name_options
from webapp.campaigns import people
from webapp.campaigns.photos import Photos
from webapp.play import erasing
from webapp.storage import battles, campaigns, erase_transaction, read_transaction, rows
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, CampaignRow, SideGameRow

_FORGOTTEN = "Former player"


@dataclass(frozen=True)
class Namesakes:
    """Where else a name is played under. It may be the same child, or another."""

    battles: list[BattleRow]
    side_games: list[SideGameRow]
    campaigns: list[tuple[CampaignRow, str]]


@dataclass(frozen=True)
class _Places:
    """Where a child is to be forgotten, and the name that takes the place of theirs."""

    name: str
    campaigns: dict[str, Renaming]  # by id
    battles: list[tuple[BattleRow, Renaming]]  # outside any campaign
    side_games: list[SideGameRow]


def namesakes(session: Session, loaded: LoadedCampaign, player: str) -> Namesakes:
    """The lone battles, side games and other campaigns that have this name. The bins count too."""
    lone = [row for row in battles.outside_campaigns(session) if _name_in(player, [row.south, row.north])]
    games = (*rows.latest(session, SideGameRow), *rows.binned(session, SideGameRow))
    played = [row for row in games if _name_in(player, list(_names_typed(row).values()))]
    others = []
    for row in (*rows.latest(session, CampaignRow), *rows.binned(session, CampaignRow)):
        players = campaigns.find(session, row.id, binned_too=True).people
        if row.id != loaded.row.id and (name := _name_in(player, players)):
            others.append((row, name))
    return Namesakes(lone, played, others)


def forget(campaign_id: str, number: int, other_campaigns: Collection[str], *, lone_games: bool) -> None:
    """Erases a player's name and photos. Their results stay, under a number, for the others' sake.

    The battles are reworded before the write, so that it is short.
    """

    def find(session: Session) -> _Places:
        return _places(session, campaign_id, number, other_campaigns, lone_games=lone_games)

    with read_transaction() as session:
        planned = _reworded(session, find(session))
    with erase_transaction() as session:
        _forget_in(session, find(session), planned)


def _places(
    session: Session, campaign_id: str, number: int, other_campaigns: Collection[str], *, lone_games: bool
) -> _Places:
    loaded = campaigns.find(session, campaign_id)
    name = people.player_numbered(loaded, number)
    if name in loaded.row.season.forgotten:
        return _Places(name, {}, [], [])
    people.require_person(loaded, name)
    found = namesakes(session, loaded, name)
    names = {campaign_id: name} | {row.id: own for row, own in found.campaigns if row.id in other_campaigns}
    renamings, covered = {}, set[str]()
    for row_id, own in names.items():
        there = campaigns.find(session, row_id, binned_too=True)
        if own not in there.row.season.forgotten:
            renamings[row_id] = Renaming(own, _former_player(each.name for each in there.campaign.accounts))
            covered |= {row.id for row in battles.played_by(session, row_id, own)}
    if not lone_games:
        return _Places(name, renamings, [], [])
    lone = []
    for row in found.battles:
        taken = [row.south, row.north]
        for own in dict.fromkeys(taken) if row.id not in covered else ():
            if _name_in(name, [own]):
                taken.append(_former_player(taken))
                lone.append((row, Renaming(own, taken[-1])))
    return _Places(name, renamings, lone, found.side_games)


def _photos(session: Session, places: _Places) -> list[Photos]:
    own = (Photos.of(session, row_id, renaming.old) for row_id, renaming in places.campaigns.items())
    return [*own, Photos([row for row, _ in places.battles], [])]


def _reworded(session: Session, places: _Places) -> people.Reworded:
    planned = {(row.id, renaming): erasing.renamed(row, renaming) for row, renaming in places.battles}
    for row_id, renaming in places.campaigns.items():
        planned |= people.reworded(session, row_id, renaming)
    return planned


def _forget_in(session: Session, places: _Places, planned: people.Reworded) -> None:
    # They are found by the old name, but dropped last: that changes a battle, and so outdates its plan.
    photos = _photos(session, places)
    for row_id, renaming in places.campaigns.items():
        with campaigns.changing(session, row_id, binned_too=True) as loaded:
            people.retire(session, loaded, renaming.old)
            others = [account.name for account in loaded.campaign.accounts]
            loaded.row.name, season = name_without(loaded.row.name, loaded.row.season, renaming, others)
            loaded.row.season = replace(season, forgotten=(*season.forgotten, renaming.old))
            people.rewrite(session, loaded, renaming, planned)
    for battle_row, renaming in places.battles:
        erasing.rename_player(session, battle_row, renaming, planned.get((battle_row.id, renaming)))
    for game_row in places.side_games:
        _forget_in_side_game(game_row, places.name)
    for some in photos:
        some.drop(session)


def _forget_in_side_game(game_row: SideGameRow, player: str) -> None:
    """Erases the name from the game's options. Its story is told afresh from those."""
    names = _names_typed(game_row)
    for option, name in names.items():
        if _name_in(player, [name]):
            names[option] = _former_player(names.values())
    game_row.log = game_row.log | {"options": game_row.log["options"] | names}
    game_row.touch()


def _former_player(names: Iterable[str]) -> str:
    taken = {name.strip().casefold() for name in names}
    return next(name for number in count(1) if (name := f"{_FORGOTTEN} {number}").casefold() not in taken)


def _names_typed(game_row: SideGameRow) -> dict[str, str]:
    options = game_row.log.get("options", {})
    return {option: options[option] for option in name_options(game_row.game) if option in options}


def _name_in(player: str, names: list[str]) -> str | None:
    return next((name for name in names if name.strip().casefold() == player.strip().casefold()), None)
