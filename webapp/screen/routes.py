"""Placing an army and marking the sheet. Everything else goes through the routes of any battle."""

from flask import Blueprint, Response, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from rules.battle import Battle, Heal, Soldier, check
from rules.referee.decision import Decision, PhotoStatus
from rules.sheet import A4, Side
from webapp import access
from webapp.access import Who, allow
from webapp.battles import api
from webapp.fields import parse_body
from webapp.play import actions, placing
from webapp.play.state import PlacedArmy
from webapp.play.stored import StoredBattle
from webapp.play.view import BattleView
from webapp.screen.bodies import Marking
from webapp.storage.models import BattleStatus

blueprint = Blueprint(
    "screen", __name__, template_folder="templates", static_folder="static", static_url_path="/static/screen"
)

_ARMY = "/battles/<battle_id>/armies/<any(south, north):side>"


@blueprint.app_template_global()
def patients_of(battle: Battle, medic: Soldier) -> list[Soldier]:
    """Those whom a Medic may heal now."""
    return [soldier for soldier in battle.living(medic.side) if not check(battle, Heal(medic.id, soldier.id))]


@blueprint.get(_ARMY)
@allow(Who.PLAYERS)
def arrange(battle_id: str, side: str) -> ResponseReturnValue:
    access.require_side(Side(side))
    stored = StoredBattle.load(battle_id)
    battle_row = stored.row
    if battle_row.status != BattleStatus.SETUP:
        return redirect(battle_row.path, 303)
    army = placing.army_to_arrange(stored, Side(side), access.sides())
    return render_template("screen/arrange.html", battle_row=battle_row, army=army, outline=A4)


@blueprint.post(f"/api{_ARMY}")
@allow(Who.PLAYERS)
def place(battle_id: str, side: str) -> Response:
    access.require_side(Side(side))
    placing.place(battle_id, Side(side), parse_body(PlacedArmy))
    return api.battle_response(battle_id, Decision(PhotoStatus.SET_UP))


@blueprint.post("/api/battles/<battle_id>/marks")
@allow(Who.PLAYERS)
def mark(battle_id: str) -> Response:
    marking = parse_body(Marking)
    if not BattleView.load(battle_id).row.on_screen:
        abort(409, "This battle is played on paper. Draw the mark, and take a photo.")
    actions.act(battle_id, marking.version, marking.action, access.require_side)
    return api.battle_response(battle_id, Decision(PhotoStatus.PLAYED))
