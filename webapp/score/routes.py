"""The routes that score one photo."""

from dataclasses import replace

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from rules.mending.items import BadMending
from samples.photos import TITLES, sample_photo
from vision.read.scale import PAPERS_MM
from vision.report.scoring import Failed
from webapp.access import Who, allow
from webapp.battles.as_json import battle_json
from webapp.campaigns import pile
from webapp.errors import message_and_status
from webapp.mending.in_battle import go_on_as_battle
from webapp.mending.misread import misread_response
from webapp.play.view import BattleView
from webapp.replies import is_api
from webapp.score.upload import sent_photo
from webapp.score.view import score_view
from webapp.storage import campaigns, read_transaction

blueprint = Blueprint(
    "score", __name__, template_folder="templates", static_folder="static", static_url_path="/static/score"
)


@blueprint.get("/score")
@allow(Who.HOST)
def page() -> str:
    return _page()


@blueprint.post("/score")
@allow(Who.HOST)
def scored_page() -> ResponseReturnValue:
    outcome = sent_photo().score()
    if isinstance(outcome, Failed):
        return _page(problem=str(outcome.error), reason=outcome.error.reason), _status(outcome)
    return _page(view=score_view(outcome))


@blueprint.post("/api/score")
@allow(Who.HOST)
def scored_json() -> ResponseReturnValue:
    outcome = sent_photo().score()
    if isinstance(outcome, Failed):
        return jsonify(outcome.as_json()), _status(outcome)
    return jsonify(outcome.score.as_json())


@blueprint.post("/api/score/sketch")
@allow(Who.HOST)
def sketch() -> Response:
    return jsonify(sent_photo().sketch())


@blueprint.post("/api/score/misread")
@allow(Who.HOST)
def misread() -> Response:
    return misread_response()


@blueprint.post("/api/score/battle")
@allow(Who.HOST)
def battle() -> ResponseReturnValue:
    sent, names = sent_photo(), (request.form.get("south", ""), request.form.get("north", ""))
    battle_id = go_on_as_battle(sent.reading(), sent.rules, sent.mending.things, names)
    return battle_json(BattleView.load(battle_id)), 201


@blueprint.errorhandler(BadMending)
def _bad_mending(error: BadMending) -> ResponseReturnValue:
    return (jsonify(error=str(error)) if is_api() else _page(problem=str(error))), 422


@blueprint.post("/api/score/pile/<campaign_id>")
@allow(Who.HOST)
def to_pile(campaign_id: str) -> ResponseReturnValue:
    """Scores the photo as mended, under a campaign's rules, and puts it in that campaign's pile."""
    with read_transaction() as session:
        rules = campaigns.find(session, campaign_id).campaign.rules
    outcome = replace(sent_photo(), rules=rules).score()
    if isinstance(outcome, Failed):
        raise outcome.error
    return jsonify(id=pile.add_scored(campaign_id, outcome).id), 201


@blueprint.get("/samples/<name>.jpg")
@allow(Who.HOST)
def sample(name: str) -> Response:
    if name not in TITLES:
        abort(404)
    return Response(sample_photo(name), mimetype="image/jpeg")


def _page(**shown: object) -> str:
    return render_template("score/page.html", samples=TITLES, papers=PAPERS_MM, **shown)


def _status(failed: Failed) -> int:
    return message_and_status(failed.error)[1]
