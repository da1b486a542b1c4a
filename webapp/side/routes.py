"""The pages of the shelf. One frame serves every game, around the board that is named after it."""

from collections.abc import Callable

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules.side_games import GAMES, Refused, SideError, about
from webapp.access import Who, allow
from webapp.side import api, games
from webapp.side.forms import Offers, posted_values, posted_version
from webapp.storage import Stale

blueprint = Blueprint(
    "side", __name__, template_folder="templates", static_folder="static", static_url_path="/static/side"
)
blueprint.register_blueprint(api.blueprint)


@blueprint.errorhandler(SideError)
def explain(error: SideError) -> ResponseReturnValue:
    return render_template("error.html", message=str(error)), 422


@blueprint.get("/side")
@allow(Who.HOST)
def shelf() -> str:
    abouts = {game: about(game) for game in GAMES}
    return render_template("side/shelf.html", shelf=abouts, saved=games.latest(), binned=games.binned())


@blueprint.route("/side/<game>", methods=["GET", "POST"])
@allow(Who.HOST)
def start(game: str) -> ResponseReturnValue:
    if game not in GAMES:
        abort(404)
    if request.method != "POST":
        return render_template("side/start.html", about=about(game), given={})
    given = posted_values()
    try:
        return _to_game(games.start(game, given).id)
    except SideError as error:
        return render_template("side/start.html", about=about(game), given=given, problem=str(error)), 422


@blueprint.get("/side/games/<game_id>")
@allow(Who.HOST)
def table(game_id: str) -> str:
    return _frame(game_id)


@blueprint.get("/side/games/<game_id>/replay")
@allow(Who.HOST)
def replay(game_id: str) -> str:
    return _frame(game_id, step=request.args.get("step", "0"))


@blueprint.post("/side/games/<game_id>")
@allow(Who.HOST)
def play(game_id: str) -> ResponseReturnValue:
    return _attempt(game_id, lambda: games.play(game_id, posted_version(), posted_values()))


@blueprint.post("/side/games/<game_id>/take-back")
@allow(Who.HOST)
def take_back(game_id: str) -> ResponseReturnValue:
    return _attempt(game_id, lambda: games.take_back(game_id, posted_version()))


@blueprint.post("/side/games/<game_id>/delete")
@allow(Who.HOST)
def delete(game_id: str) -> ResponseReturnValue:
    games.put_in_bin(game_id, posted_version())
    return redirect(url_for("side.shelf"), 303)


@blueprint.post("/side/games/<game_id>/restore")
@allow(Who.HOST)
def restore(game_id: str) -> ResponseReturnValue:
    games.bring_back(game_id)
    return redirect(url_for("side.shelf"), 303)


def _attempt(game_id: str, change: Callable[[], object]) -> ResponseReturnValue:
    try:
        change()
    except Refused as error:
        return _frame(game_id, problem=str(error)), 422
    except Stale as error:
        return _frame(game_id, problem=str(error)), error.status
    return _to_game(game_id)


def _to_game(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("side.table", game_id=game_id), 303)


def _frame(game_id: str, step: str | None = None, problem: str | None = None) -> str:
    saved = games.find(game_id)
    view = saved.view(step)
    return render_template(
        f"side/boards/{view['game']}.html",
        about=about(view["game"]),
        view=view,
        board=view["board"],
        offers=Offers.of(view) if step is None else Offers([]),
        replaying=step is not None,
        last_step=saved.match.steps,
        problem=problem,
    )
