"""The JSON routes that mend a battle. The editor's files are served from here too."""

from flask import Blueprint, Response, jsonify, request

from webapp import fair_play
from webapp.access import Who, allow
from webapp.battles import api, bodies
from webapp.fields import uploaded_photo
from webapp.mending import in_battle
from webapp.mending.bodies import parse_mend_request
from webapp.mending.misread import misread_response
from webapp.pin import Guarded
from webapp.play.stored import StoredBattle

blueprint = Blueprint(
    "mending",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/mending",
)


@blueprint.post("/api/battles/<battle_id>/sketch")
@allow(Who.PLAYERS)
def sketch(battle_id: str) -> Response:
    return jsonify(in_battle.sketch(battle_id, _upload(), bodies.purpose_of_photo(), parse_mend_request()))


@blueprint.post("/api/battles/<battle_id>/mend")
@allow(Who.PLAYERS)
def mend(battle_id: str) -> Response:
    version, purpose = bodies.version_in_form(), bodies.purpose_of_photo()
    fair_play.check_pin(battle_id, Guarded(pin=request.form.get("pin")))
    decision = in_battle.mend(battle_id, version, _upload(), purpose, parse_mend_request())
    return api.battle_response(battle_id, decision)


@blueprint.post("/api/battles/<battle_id>/misread")
@allow(Who.PLAYERS)
def misread(battle_id: str) -> Response:
    return misread_response(one_army=bool(StoredBattle.load(battle_id).row.robot))


def _upload() -> bytes | None:
    return uploaded_photo() if "photo" in request.files else None
