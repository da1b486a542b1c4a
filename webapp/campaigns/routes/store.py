"""The store, and the two buttons of a victory page that lead to the next battle."""

from flask import Blueprint, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from rules.campaign.store import MOST_MINES
from rules.house import MAX_SOLDIERS_A_SIDE, Army
from rules.sheet import Side
from webapp import access
from webapp.access import Who, allow
from webapp.campaigns import sequels, store
from webapp.campaigns.views import battle_json
from webapp.fields import Fields, sent
from webapp.replies import done, is_api, show, twin
from webapp.storage import reading, rows, writing
from webapp.storage.models import BattleRow, Status

blueprint = Blueprint("store", __name__)

_COUNTER = "/battles/<battle_id>/store/<any(south, north):side>"


class Order(Fields):
    soldiers: list[str]
    mines: int = 0


@twin(blueprint, "GET", "/battles/<battle_id>/store", Who.WATCHERS)
def door(battle_id: str) -> ResponseReturnValue:
    with reading() as session:
        battle = rows.find(session, BattleRow, battle_id)
        if battle.status != Status.SHOPPING and not is_api():
            return redirect(battle.path, 303)
        mine = access.sides()
        purses = {} if is_api() else {own: store.counter_json(session, battle, own)["points"] for own in mine}
        body = store.store_json(session, battle)
        return show("campaigns/store.html", body, battle=battle, mine=mine, purses=purses)


@blueprint.get("/api/battles/<battle_id>/store/changes")
@allow(Who.WATCHERS)
def changes(battle_id: str) -> ResponseReturnValue:
    with reading() as session:
        return jsonify(changes=rows.find(session, BattleRow, battle_id).version)


@twin(blueprint, "GET", _COUNTER, Who.PLAYERS)
def counter(battle_id: str, side: str) -> ResponseReturnValue:
    access.require_side(Side(side))
    with reading() as session:
        battle = rows.find(session, BattleRow, battle_id)
        if battle.status != Status.SHOPPING and not is_api():
            return redirect(battle.path, 303)
        body = store.counter_json(session, battle, Side(side))
    most = {"soldiers": MAX_SOLDIERS_A_SIDE, "mines": MOST_MINES}
    return show("campaigns/counter.html", body, rules=battle.rules, most=most)


@twin(blueprint, "POST", _COUNTER, Who.PLAYERS)
def buy(battle_id: str, side: str) -> ResponseReturnValue:
    access.require_side(Side(side))
    order = sent(Order)
    army = Army((*order.soldiers, *_counted_soldiers()), order.mines)
    with writing() as session:
        battle = store.buy_army(session, battle_id, Side(side), army)
        return done(store.store_json(session, battle), battle.path)


@twin(blueprint, "POST", "/battles/<battle_id>/rematch", Who.PLAYERS)
def rematch(battle_id: str) -> ResponseReturnValue:
    with writing() as session:
        battle = sequels.rematch(session, battle_id)
    return done(battle_json(battle), battle.path, 201)


@twin(blueprint, "POST", "/battles/<battle_id>/shop", Who.PLAYERS)
def shop(battle_id: str) -> ResponseReturnValue:
    with writing() as session:
        battle = sequels.go_to_store(session, battle_id)
    return done(battle_json(battle), battle.path, 201)


def _counted_soldiers() -> list[str]:
    """The page sends a number for each kind, where a client sends a list."""
    soldiers = []
    for kind, count in zip(request.form.getlist("kind"), request.form.getlist("count"), strict=False):
        if count and not (count.isdecimal() and len(count) <= 2):
            abort(422, f"Buy from 0 to {MAX_SOLDIERS_A_SIDE} of each kind.")
        soldiers += [kind] * int(count or 0)
    return soldiers
