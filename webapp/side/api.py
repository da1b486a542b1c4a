"""The shelf as JSON. docs/api.md describes it."""

from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from rules.side_games import GAMES, SideError, about
from webapp.access import Who, allow
from webapp.fields import Fields, parse_body
from webapp.side import games

blueprint = Blueprint("api", __name__, url_prefix="/api/side")


class _Start(Fields):
    game: str
    options: dict[str, Any] = Field(default_factory=dict)
    seed: int | None = None


class _TakeBack(Fields):
    version: int


class _Play(_TakeBack):
    action: dict[str, Any]


@blueprint.errorhandler(SideError)
def explain(error: SideError) -> ResponseReturnValue:
    return {"error": str(error)}, 422


@blueprint.get("")
@allow(Who.HOST)
def shelf() -> ResponseReturnValue:
    saved = [{"id": each.id, "game": each.game, "over": each.over} for each in games.latest()]
    return {"shelf": [about(game) for game in GAMES], "saved": saved}


@blueprint.post("/games")
@allow(Who.HOST)
def start() -> ResponseReturnValue:
    body = parse_body(_Start)
    saved = games.start(body.game, body.options, body.seed)
    return saved.view(), 201, {"Location": url_for(".show", game_id=saved.id)}


@blueprint.get("/games/<game_id>")
@allow(Who.HOST)
def show(game_id: str) -> ResponseReturnValue:
    return games.find(game_id).view(request.args.get("step"))


@blueprint.post("/games/<game_id>/actions")
@allow(Who.HOST)
def play(game_id: str) -> ResponseReturnValue:
    body = parse_body(_Play)
    return games.play(game_id, body.version, body.action).view()


@blueprint.post("/games/<game_id>/take-back")
@allow(Who.HOST)
def take_back(game_id: str) -> ResponseReturnValue:
    return games.take_back(game_id, parse_body(_TakeBack).version).view()
