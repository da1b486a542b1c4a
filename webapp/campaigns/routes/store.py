"""The store, and the two buttons of a victory page that lead to the next battle."""

from flask import Blueprint, abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from rules.campaign.store import MOST_MINES, most_soldiers
from rules.house import MAX_SOLDIERS_A_SIDE, Army
from rules.sheet import Side
from webapp import access
from webapp.access import Who, allow
from webapp.campaigns import next_battle, store
from webapp.campaigns.views import battle_summary_json
from webapp.fields import Fields, parse_body
from webapp.play.agreement import require_rematch_agreed
from webapp.replies import done, is_api, page_and_api, show
from webapp.storage import campaigns, read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow, BattleStatus

blueprint = Blueprint("store", __name__)

_COUNTER = "/battles/<battle_id>/store/<any(south, north):side>"


class Order(Fields):
    soldiers: list[str]
    mines: int = 0


@page_and_api(blueprint, "GET", "/battles/<battle_id>/store", Who.WATCHERS)
def door(battle_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
        if battle_row.status != BattleStatus.SHOPPING and not is_api():
            return redirect(battle_row.path, 303)
        mine = access.sides()
        purses = (
            {} if is_api() else {own: store.counter_json(session, battle_row, own)["points"] for own in mine}
        )
        body = store.store_json(session, battle_row)
        return show("campaigns/store.html", body, battle=battle_row, mine=mine, purses=purses)


@blueprint.get("/api/battles/<battle_id>/store/changes")
@allow(Who.WATCHERS)
def changes(battle_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        return jsonify(changes=rows.find(session, BattleRow, battle_id).version)


@page_and_api(blueprint, "GET", _COUNTER, Who.PLAYERS)
def counter(battle_id: str, side: str) -> ResponseReturnValue:
    access.require_side(Side(side))
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
        if battle_row.status != BattleStatus.SHOPPING and not is_api():
            return redirect(battle_row.path, 303)
        body = store.counter_json(session, battle_row, Side(side))
    most = {"soldiers": most_soldiers(battle_row.rules), "mines": MOST_MINES}
    return show("campaigns/counter.html", body, rules=battle_row.rules, most=most)


@page_and_api(blueprint, "POST", _COUNTER, Who.PLAYERS)
def buy(battle_id: str, side: str) -> ResponseReturnValue:
    access.require_side(Side(side))
    order = parse_body(Order)
    army = Army((*order.soldiers, *counted_soldiers("count")), order.mines)
    with write_transaction() as session:
        battle_row = store.buy_army(session, battle_id, Side(side), army)
        return done(store.store_json(session, battle_row), battle_row.path)


@blueprint.get("/battles/<battle_id>/result")
@allow(Who.WATCHERS)
def entered_result(battle_id: str) -> ResponseReturnValue:
    """What a battle's phones and big screen show once the teacher has entered its result."""
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
        if not battle_row.result_entered or battle_row.campaign_id is None:
            return redirect(battle_row.path, 303)
        loaded = campaigns.find(session, battle_row.campaign_id)
        return render_template("campaigns/entered_result.html", battle_row=battle_row, loaded=loaded)


@page_and_api(blueprint, "POST", "/battles/<battle_id>/rematch", Who.PLAYERS)
def rematch(battle_id: str) -> ResponseReturnValue:
    require_rematch_agreed(battle_id)
    with write_transaction() as session:
        battle_row = next_battle.rematch(session, battle_id)
    return done(battle_summary_json(battle_row), battle_row.path, 201)


@page_and_api(blueprint, "POST", "/battles/<battle_id>/shop", Who.PLAYERS)
def shop(battle_id: str) -> ResponseReturnValue:
    with write_transaction() as session:
        battle_row = next_battle.go_to_store(session, battle_id)
    return done(battle_summary_json(battle_row), battle_row.path, 201)


def counted_soldiers(field: str) -> list[str]:
    """A page sends a number for each kind, where a client sends a list."""
    counts = zip(request.form.getlist("kind"), map(count_in, request.form.getlist(field)), strict=False)
    return [kind for kind, count in counts for _ in range(count)]


def count_in(typed: str) -> int:
    """The number typed in one of the store's boxes; an empty one is 0."""
    if typed and not (typed.isdecimal() and len(typed) <= 2):
        abort(422, f"Buy from 0 to {MAX_SOLDIERS_A_SIDE} of each kind.")
    return int(typed or 0)
