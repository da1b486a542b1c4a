"""A campaign battle's first stage: each player buys an army, unseen by the other."""

from dataclasses import asdict

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign, Purchase
from rules.house import Army
from rules.robot import ROBOT_SIDE, Level, level_of, shop
from rules.sheet import Side
from webapp.play.robot import opponent_in
from webapp.play.sender import SENDER
from webapp.storage import battles, campaigns, rows
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, Json

SIDES = (Side.SOUTH, Side.NORTH)


def open_battle(
    session: Session, loaded: LoadedCampaign, south: str, north: str, *, on_screen: bool = False
) -> BattleRow:
    """The unfinished battle between these two, or else a new one."""
    loaded.campaign.require_opponents((south, north))
    if battle_row := battles.unfinished_between(session, loaded.row.id, (south, north)):
        return battle_row
    south, north = (north, south) if level_of(south) else (south, north)
    if level_of(south):
        abort(422, "One of the two players must be a person. Choose again.")
    battle_row = battles.create(
        session, south, north, loaded.campaign.rules, on_screen=on_screen, fair_play=SENDER.get().from_page
    )
    admit(loaded, battle_row)
    return battle_row


def open_robot_battle(
    session: Session, loaded: LoadedCampaign, player: str, level: Level, *, on_screen: bool
) -> BattleRow:
    """Opens a battle against the Robot, which is never paired.

    Each level joins for its first battle, and from then on keeps its points like anyone else.
    """
    if all(account.name != level.player for account in loaded.campaign.accounts):
        loaded.campaign = loaded.campaign.join(level.player)
    return open_battle(session, loaded, player, level.player, on_screen=on_screen)


def admit(loaded: LoadedCampaign, battle_row: BattleRow) -> None:
    """Makes a new battle one of the campaign's. It starts in the store, if there is one."""
    require_open_season(loaded)
    for player in {battle_row.south, battle_row.north}.intersection(loaded.row.season.retired):
        abort(409, f"{player} has retired. Bring them back from their page, or choose another player.")
    battle_row.campaign_id = loaded.row.id
    if loaded.row.season.has_store:
        battle_row.status = BattleStatus.SHOPPING
    else:
        _start(loaded.campaign, battle_row)


def require_open_season(loaded: LoadedCampaign) -> None:
    """Refuses with 409 once the season has ended."""
    if loaded.row.season.ended:
        abort(409, "This season has ended. Open it again under Season, or start a new campaign.")


def require_store(loaded: LoadedCampaign) -> None:
    """Refuses with 409 in a league, which has no store."""
    if not loaded.row.season.has_store:
        abort(409, "This league has no store. Everyone draws the army on the rule card.")


def buy_army(session: Session, battle_id: str, side: Side, army: Army) -> BattleRow:
    """Replaces that side's army. When both have one, the battle starts, and the last loser moves first."""
    battle_row = rows.for_update(session, BattleRow, battle_id, None)
    with campaigns.changing(session, _shopping_in(battle_row)) as loaded:
        buy_in(loaded, battle_row, side, army)
    return battle_row


def buy_in(loaded: LoadedCampaign, battle_row: BattleRow, side: Side, army: Army) -> None:
    """As `buy_army`, for a campaign that is already being changed."""
    campaign = loaded.campaign.buy_for_battle(battle_row.players.name(side), battle_row.id, army)
    loaded.campaign = campaign = _with_the_robots_army(campaign, battle_row)
    armies = {own: bought for own in SIDES if (bought := bought_army(campaign, battle_row, own))}
    if len(armies) == len(SIDES):
        battle_row.armies = armies
        _start(campaign, battle_row)


def discard(session: Session, loaded: LoadedCampaign, battle_row: BattleRow) -> None:
    """Gives up a battle that is still in the store, with a refund."""
    loaded.campaign = loaded.campaign.refund_battle(battle_row.id)
    battles.unlink(session, battle_row)
    session.delete(battle_row)


def store_json(session: Session, battle_row: BattleRow) -> Json:
    """What both players and any spectator may know."""
    seats = {side: {"player": battle_row.players.name(side), "ready": True} for side in SIDES}
    if battle_row.status == BattleStatus.SHOPPING:
        campaign = _campaign_of(session, battle_row)
        for side, seat in seats.items():
            seat["ready"] = (
                side not in shoppers(battle_row) or bought_army(campaign, battle_row, side) is not None
            )
    about = {"id": battle_row.id, "campaign": battle_row.campaign_id, "version": battle_row.version}
    return about | {"status": battle_row.status, "seats": seats}


def counter_json(session: Session, battle_row: BattleRow, side: Side) -> Json:
    """What only that player may know. `points` is all there is to spend, the army's own cost included."""
    campaign, player = _campaign_of(session, battle_row), battle_row.players.name(side)
    account, bought = (
        campaign.with_refund(player, battle_row.id).account(player),
        bought_army(campaign, battle_row, side),
    )
    return {
        "id": battle_row.id,
        "side": side,
        "player": player,
        "points": account.points,
        "owed": account.owed,
        "ready": bought is not None,
        "army": asdict(bought or campaign.army(player)),
        "prices": {kind.name: kind.price for kind in campaign.rules.kinds},
        "mine_price": campaign.rules.mine_price,
    }


def shoppers(battle_row: BattleRow) -> tuple[Side, ...]:
    """The Robot is not one: it buys by itself, as soon as its opponent has."""
    return (ROBOT_SIDE.enemy,) if battle_row.robot else SIDES


def bought_army(campaign: Campaign, battle_row: BattleRow, side: Side) -> Army | None:
    """The army that a side has bought for this battle, if any."""
    purchases: dict[str, Purchase] = {
        each.player: each for each in campaign.bought_for(battle_row.id).values()
    }
    purchase = purchases.get(battle_row.players.name(side))
    return Army(purchase.soldiers, purchase.mines, campaign.rules.fort) if purchase else None


def _start(campaign: Campaign, battle_row: BattleRow) -> None:
    first = campaign.first_to_move((battle_row.south, battle_row.north))
    battle_row.first = battle_row.side_of(first) if first else None
    battle_row.status = BattleStatus.SETUP


def _with_the_robots_army(campaign: Campaign, battle_row: BattleRow) -> Campaign:
    robot = opponent_in(battle_row)
    if robot is None:
        return campaign
    points = campaign.with_refund(battle_row.north, battle_row.id).account(battle_row.north).points
    return campaign.buy_for_battle(
        battle_row.north, battle_row.id, shop(campaign.rules, points, robot.level, robot.seed)
    )


def _shopping_in(battle_row: BattleRow) -> str:
    if battle_row.status != BattleStatus.SHOPPING or battle_row.campaign_id is None:
        abort(409, "The store is shut, since this battle has started. Go back to the battle.")
    return battle_row.campaign_id


def _campaign_of(session: Session, battle_row: BattleRow) -> Campaign:
    return campaigns.find(session, _shopping_in(battle_row)).campaign
