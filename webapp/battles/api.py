"""The JSON routes for battles. The pages do everything through them."""

from flask import Blueprint, Response, jsonify
from flask.typing import ResponseReturnValue

from rules.battle import AgreeDraw, CallTime, Resign
from rules.referee.decision import Decision, PhotoStatus
from vision.decode import decode_page
from vision.page.view import check_view
from webapp import access, fair_play
from webapp.access import Who, allow
from webapp.battles import bodies
from webapp.battles.as_json import battle_heading_json, battle_json, turn_json
from webapp.fields import Write, parse_body, uploaded_photo
from webapp.play import actions, demo, photos, pictures
from webapp.play.starting import start_battle
from webapp.play.stored import StoredBattle
from webapp.play.view import BattleView
from webapp.process import ONE_PHOTO_AT_A_TIME
from webapp.storage import read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow

blueprint = Blueprint("battles_api", __name__, url_prefix="/api/battles")


@blueprint.get("")
@allow(Who.HOST)
def battles() -> Response:
    with read_transaction() as session:
        return jsonify(battles=[battle_heading_json(row) for row in rows.latest(session, BattleRow)])


@blueprint.post("")
@allow(Who.HOST)
def create() -> ResponseReturnValue:
    new = parse_body(bodies.NewBattle)
    north = new.robot.player if new.robot else new.north
    with write_transaction() as session:
        row = start_battle(session, new.south, north, new.house_rules, on_screen=new.screen)
    return battle_json(BattleView.load(row.id)), 201


@blueprint.post("/demo")
@allow(Who.HOST)
def create_demo() -> ResponseReturnValue:
    return battle_json(BattleView.load(demo.start_demo())), 201


@blueprint.get("/<battle_id>")
@allow(Who.WATCHERS)
def battle(battle_id: str) -> Response:
    return jsonify(battle_json(BattleView.load(battle_id)))


@blueprint.get("/<battle_id>/version")
@allow(Who.WATCHERS)
def version(battle_id: str) -> Response:
    with read_transaction() as session:
        return jsonify(version=rows.find(session, BattleRow, battle_id).version)


@blueprint.get("/<battle_id>/record")
@allow(Who.WATCHERS)
def record(battle_id: str) -> Response:
    stored = StoredBattle.load(battle_id)
    stored.record_in_play()
    return Response(stored.row.record_json, mimetype="application/json")


@blueprint.get("/<battle_id>/turns")
@allow(Who.WATCHERS)
def turns(battle_id: str) -> Response:
    view = BattleView.load(battle_id)
    return jsonify(turns=[turn_json(view, turn) for turn in view.log])


@blueprint.post("/<battle_id>/photos")
@allow(Who.PLAYERS)
def take_photo(battle_id: str) -> Response:
    seen, purpose = bodies.version_in_form(), bodies.purpose_of_photo()
    return battle_response(
        battle_id, photos.take_photo(battle_id, seen, uploaded_photo(), purpose, insist=bodies.insists())
    )


@blueprint.post("/<battle_id>/demo-photo")
@allow(Who.PLAYERS)
def demo_photo(battle_id: str) -> Response:
    return battle_response(battle_id, demo.show_next_photo(battle_id, parse_body(Write).version))


@blueprint.post("/<battle_id>/view")
@allow(Who.PLAYERS)
def check_camera_view(battle_id: str) -> Response:
    content = uploaded_photo()
    with ONE_PHOTO_AT_A_TIME:
        check_view(decode_page(content).pixels)
    return jsonify(ready=True)


@blueprint.post("/<battle_id>/answer")
@allow(Who.PLAYERS)
def answer(battle_id: str) -> Response:
    given = parse_body(bodies.Answering)
    return battle_response(battle_id, photos.answer(battle_id, given.version, given.answer))


@blueprint.post("/<battle_id>/drop-photo")
@allow(Who.PLAYERS)
def drop_photo(battle_id: str) -> Response:
    return battle_response(battle_id, photos.drop_photo(battle_id, parse_body(Write).version))


@blueprint.post("/<battle_id>/actions")
@allow(Who.PLAYERS)
def act(battle_id: str) -> Response:
    given = parse_body(bodies.Acting)
    fair_play.check_pin(battle_id, given, stops_early=isinstance(given.action, Resign | AgreeDraw | CallTime))
    if isinstance(given.action, bodies.UndoLatest):
        actions.undo(battle_id, given.version)
    else:
        actions.act(battle_id, given.version, given.action, access.require_side, allow=given.allow)
    return battle_response(battle_id, Decision(PhotoStatus.PLAYED))


@blueprint.post("/<battle_id>/lives")
@allow(Who.PLAYERS)
def set_lives(battle_id: str) -> Response:
    given = parse_body(bodies.Lives)
    fair_play.check_pin(battle_id, given)
    actions.set_lives(battle_id, given.version, given.lives)
    return battle_response(battle_id, Decision(PhotoStatus.PLAYED))


@blueprint.post("/<battle_id>/preview")
@allow(Who.PLAYERS)
def preview(battle_id: str) -> Response:
    return jsonify(changes=actions.preview(battle_id, parse_body(bodies.Previewing).action))


@blueprint.get("/<battle_id>/photos/<int:number>.jpg", defaults={"picture": "photo"}, endpoint="photo")
@blueprint.get("/<battle_id>/sheets/<int:number>.jpg", defaults={"picture": "sheet"}, endpoint="sheet")
@allow(Who.WATCHERS)
def stored_picture(battle_id: str, number: int, picture: str) -> Response:
    response = _jpeg(pictures.stored_picture(StoredBattle.load(battle_id), picture, number))
    response.headers["Cache-Control"] = "private, max-age=86400"
    return response


@blueprint.get("/<battle_id>/question.jpg")
@allow(Who.WATCHERS)
def question_picture(battle_id: str) -> Response:
    return _jpeg(pictures.question_picture(BattleView.load(battle_id)))


@blueprint.get("/<battle_id>/turns/<int:turn>/evidence.jpg")
@allow(Who.WATCHERS)
def evidence(battle_id: str, turn: int) -> Response:
    return _jpeg(pictures.evidence(BattleView.load(battle_id), turn))


def battle_response(battle_id: str, decision: Decision) -> Response:
    """The answer to a write: the battle as it now is, with its `outcome`."""
    outcome = {"status": decision.status, "messages": decision.messages}
    return jsonify(battle_json(BattleView.load(battle_id)) | {"outcome": outcome})


def _jpeg(content: bytes) -> Response:
    return Response(content, mimetype="image/jpeg")
