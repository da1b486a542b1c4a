"""A campaign battle's first stage: each player buys an army, unseen by the other."""

from dataclasses import asdict

from flask import abort
from sqlalchemy.orm import Session

from rules.campaign import Campaign, Purchase
from rules.house import Army
from rules.robot import ROBOT_SIDE, level_of, shop
from rules.sheet import Side
from webapp.robot.seat import opponent_in
from webapp.storage import battles, campaigns, rows
from webapp.storage.campaigns import Held
from webapp.storage.models import BattleRow, Json, Status

SIDES = (Side.SOUTH, Side.NORTH)


def open_battle(
    session: Session, held: Held, south: str, north: str, *, on_screen: bool = False
) -> BattleRow:
    """The unfinished battle between these two, or else a new one, in the store."""
    held.campaign.require_opponents((south, north))
    if battle := battles.unfinished_between(session, held.row.id, (south, north)):
        return battle
    south, north = (north, south) if level_of(south) else (south, north)
    if level_of(south):
        abort(422, "One of the two players must be a person. Choose again.")
    battle = battles.create(
        session, south, north, held.campaign.rules, {"screen": True} if on_screen else None
    )
    battle.campaign_id, battle.status = held.row.id, Status.SHOPPING
    return battle


def buy_army(session: Session, battle_id: str, side: Side, army: Army) -> BattleRow:
    """Replaces that side's army. When both have one, the battle starts, and the last loser moves first."""
    battle = rows.change(session, BattleRow, battle_id, None)
    with campaigns.changing(session, _shopping_in(battle)) as held:
        campaign = held.campaign.enlist(battle.players.name(side), battle.id, army)
        held.campaign = campaign = _with_the_robots_army(campaign, battle)
    armies = {each: _bought(campaign, battle, each) for each in SIDES}
    if all(armies.values()):
        first = campaign.first_to_move((battle.south, battle.north))
        battle.first = {battle.south: Side.SOUTH, battle.north: Side.NORTH, None: None}[first]
        battle.armies = {each: _army_json(bought) for each, bought in armies.items() if bought}
        battle.status = Status.SETUP
    return battle


def discard(session: Session, held: Held, battle: BattleRow) -> None:
    """Gives up a battle that is still in the store, with a refund."""
    held.campaign = held.campaign.disband(battle.id)
    battles.unlink(session, battle)
    session.delete(battle)


def store_json(session: Session, battle: BattleRow) -> Json:
    """What both players and any spectator may know."""
    seats = {side: {"player": battle.players.name(side), "ready": True} for side in SIDES}
    if battle.status == Status.SHOPPING:
        campaign = _campaign_of(session, battle)
        for side, seat in seats.items():
            seat["ready"] = side not in shoppers(battle) or _bought(campaign, battle, side) is not None
    about = {"id": battle.id, "campaign": battle.campaign_id, "version": battle.version}
    return about | {"status": battle.status, "seats": seats}


def counter_json(session: Session, battle: BattleRow, side: Side) -> Json:
    """What only that player may know. `points` is all there is to spend, the army's own cost included."""
    campaign, player = _campaign_of(session, battle), battle.players.name(side)
    account, bought = campaign.emptied(player, battle.id).account(player), _bought(campaign, battle, side)
    return {
        "id": battle.id,
        "side": side,
        "player": player,
        "points": account.points,
        "owed": account.owed,
        "ready": bought is not None,
        "army": _army_json(bought or campaign.army(player)),
        "prices": {kind.name: kind.price for kind in campaign.rules.kinds},
        "mine_price": campaign.rules.mine_price,
    }


def shoppers(battle: BattleRow) -> tuple[Side, ...]:
    """The Robot is not one: it buys by itself, as soon as its opponent has."""
    return (ROBOT_SIDE.enemy,) if battle.robot else SIDES


def _with_the_robots_army(campaign: Campaign, battle: BattleRow) -> Campaign:
    robot = opponent_in(battle)
    if robot is None:
        return campaign
    points = campaign.emptied(battle.north, battle.id).account(battle.north).points
    return campaign.enlist(battle.north, battle.id, shop(campaign.rules, points, robot.level, robot.seed))


def _shopping_in(battle: BattleRow) -> str:
    if battle.status != Status.SHOPPING or battle.campaign_id is None:
        abort(409, "The store is shut, since this battle has started. Go back to the battle.")
    return battle.campaign_id


def _campaign_of(session: Session, battle: BattleRow) -> Campaign:
    return campaigns.find(session, _shopping_in(battle)).campaign


def _bought(campaign: Campaign, battle: BattleRow, side: Side) -> Army | None:
    purchases: dict[str, Purchase] = {each.player: each for each in campaign.enlisted(battle.id).values()}
    purchase = purchases.get(battle.players.name(side))
    return Army(purchase.soldiers, purchase.mines, campaign.rules.fort) if purchase else None


def _army_json(army: Army) -> Json:
    return asdict(army) | {"soldiers": list(army.soldiers)}
