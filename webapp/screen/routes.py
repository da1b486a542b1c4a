"""Placing an army and marking the sheet. Everything else goes through the routes of any battle."""

from flask import Blueprint, Response, abort, redirect, render_template
from flask.typing import ResponseReturnValue

from rules.battle import IllegalAction
from rules.robot import A4
from rules.sheet import Side
from webapp import access
from webapp.access import Who, allow
from webapp.battles import api, playing
from webapp.battles.judging import Verdict
from webapp.battles.scene import Scene
from webapp.fields import sent
from webapp.screen import placing
from webapp.screen.bodies import Marking, PlacedArmy
from webapp.storage.models import Status

blueprint = Blueprint(
    "screen", __name__, template_folder="templates", static_folder="static", static_url_path="/static/screen"
)
blueprint.register_error_handler(IllegalAction, api.illegal)

_ARMY = "/battles/<battle_id>/armies/<any(south, north):side>"


@blueprint.get(_ARMY)
@allow(Who.PLAYERS)
def arrange(battle_id: str, side: str) -> ResponseReturnValue:
    access.require_side(Side(side))
    battle = Scene.load(battle_id).row
    if battle.status != Status.SETUP:
        return redirect(battle.path, 303)
    army = placing.army_to_arrange(battle, Side(side))
    return render_template("screen/arrange.html", battle=battle, army=army, outline=A4)


@blueprint.post(f"/api{_ARMY}")
@allow(Who.PLAYERS)
def place(battle_id: str, side: str) -> Response:
    access.require_side(Side(side))
    placing.place(battle_id, Side(side), sent(PlacedArmy))
    return api.after(battle_id, Verdict("set_up"))


@blueprint.post("/api/battles/<battle_id>/marks")
@allow(Who.PLAYERS)
def mark(battle_id: str) -> Response:
    marking = sent(Marking)
    if not Scene.load(battle_id).row.on_screen:
        abort(409, "This battle is played on paper. Draw the mark, and take a photo.")
    playing.act(battle_id, marking.version, marking.action)
    return api.after(battle_id, Verdict("played"))
