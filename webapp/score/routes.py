"""The routes that score one photo."""

from flask import Blueprint, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from rules.house import PRESETS
from samples.photos import TITLES, sample_photo
from vision.read.scale import PAPERS_MM, paper_size_mm
from vision.report.scoring import Failed, Scored, score_pages
from webapp.access import Who, allow
from webapp.photo_lock import ONE_PHOTO_AT_A_TIME
from webapp.score.view import score_view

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
    outcome = _score()
    if isinstance(outcome, Failed):
        return _page(problem=str(outcome.error)), _status(outcome)
    return _page(view=score_view(outcome))


@blueprint.post("/api/score")
@allow(Who.HOST)
def scored_json() -> ResponseReturnValue:
    outcome = _score()
    if isinstance(outcome, Failed):
        return jsonify(outcome.as_json()), _status(outcome)
    return jsonify(outcome.score.as_json())


@blueprint.get("/samples/<name>.jpg")
@allow(Who.HOST)
def sample(name: str) -> Response:
    if name not in TITLES:
        abort(404)
    return Response(sample_photo(name), mimetype="image/jpeg")


def _page(**shown: object) -> str:
    return render_template("score/page.html", samples=TITLES, papers=PAPERS_MM, presets=PRESETS, **shown)


def _score() -> Scored | Failed:
    upload, name = request.files.get("photo"), request.form.get("sample")
    if name in TITLES:
        content, file = sample_photo(name), f"{name}.jpg"
    elif upload is not None:
        content, file = upload.read(), upload.filename or ""
    else:
        abort(422, "No photo came with the request. Send one as the multipart field `photo`.")
    rules = PRESETS.get(request.form.get("rules") or "classic")
    if rules is None:
        abort(422, f"Those rules are not known. Choose one of {', '.join(PRESETS)}.")
    try:
        paper_mm = paper_size_mm(request.form["paper"]) if request.form.get("paper") else None
    except ValueError as error:
        abort(422, str(error))
    with ONE_PHOTO_AT_A_TIME:
        return next(score_pages(content, file, rules, paper_mm))


def _status(failed: Failed) -> int:
    return 413 if failed.error.reason == "too_large" else 422
