"""The home page and a battle's pages. They only show: every change goes through the JSON routes."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules.house import CLASSIC, PRESETS
from rules.sheet import Side
from webapp import access
from webapp.access import Who, allow
from webapp.battles import rules_form
from webapp.battles.arena import page
from webapp.battles.arena.geometry import heading_degrees, note_place, sheet_box, svg_points
from webapp.battles.arena.portraits import portrait_png
from webapp.play import demo, starting
from webapp.play.placing import view_of
from webapp.play.view import BattleView
from webapp.rule_sets import saved_rules
from webapp.storage import read_transaction, rows
from webapp.storage.models import BattleRow, BattleStatus

blueprint = Blueprint(
    "battles",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/battles",
)
blueprint.add_app_template_global(Side)
for _measure in (heading_degrees, note_place, sheet_box, svg_points):
    blueprint.add_app_template_global(_measure)

_BATTLES_AT_HOME = 12


@blueprint.get("/")
@allow(Who.HOST)
def home() -> str:
    with read_transaction() as session:
        battles = rows.latest(session, BattleRow, _BATTLES_AT_HOME + 1)
        has_played = starting.last_played(session) is not None
    shown, more = battles[:_BATTLES_AT_HOME], len(battles) > _BATTLES_AT_HOME
    return render_template("battles/home.html", battles=shown, more=more, has_played=has_played)


@blueprint.get("/battles")
@allow(Who.HOST)
def every_battle() -> str:
    with read_transaction() as session:
        return render_template("battles/list.html", battles=rows.latest(session, BattleRow))


@blueprint.get("/battles/new")
@allow(Who.HOST)
def new() -> str:
    with read_transaction() as session:
        usual = starting.usual_rules(session)
    saved = saved_rules()
    # The link's choice, or else the rules last played. None if those have no name.
    offered, chosen = {**PRESETS, **saved}, request.args.get("rules")
    if chosen not in offered:
        chosen = next((name for name, rules in offered.items() if rules == usual), None)
    return render_template(
        "battles/new.html",
        saved=saved,
        chosen=chosen,
        names=starting.DEFAULT_NAMES,
        presets=PRESETS,
        usual=usual,
        form=rules_form,
        model_kind=CLASSIC.kinds[0],
    )


@blueprint.get("/battles/<battle_id>")
@allow(Who.WATCHERS)
def battle(battle_id: str) -> ResponseReturnValue:
    if not access.sides():
        return redirect(url_for(".board", battle_id=battle_id))
    view = BattleView.load(battle_id)
    if view.row.status == BattleStatus.SHOPPING or view.row.result_entered:
        return redirect(view.row.path)
    if view.row.on_screen:
        return page.render(
            "screen/battle.html", page.latest_of(view), ready=view_of(view, access.sides()).ready
        )
    demo_photos_left = demo.photos_left(view.state)
    return page.render("battles/battle.html", page.latest_of(view), demo_photos_left=demo_photos_left)


@blueprint.get("/battles/<battle_id>/board")
@allow(Who.WATCHERS)
def board(battle_id: str) -> ResponseReturnValue:
    view = BattleView.load(battle_id)
    # The big screen stays with the table.
    if next_battle := page.neighbours(view.row)[1]:
        return redirect(url_for(".board", battle_id=next_battle.id))
    if view.row.result_entered:
        return redirect(view.row.path)
    return page.render("battles/board.html", page.latest_of(view), watching=True)


@blueprint.get("/battles/<battle_id>/replay")
@allow(Who.WATCHERS)
def replay(battle_id: str) -> str:
    now, number = BattleView.load(battle_id), request.args.get("turn", 0, type=int)
    arena = page.replay_of(now, number)
    return page.render("battles/replay.html", arena, now=now, number=number, watching=True, replaying=True)


@blueprint.get("/battles/<battle_id>/poster")
@allow(Who.WATCHERS)
def poster(battle_id: str) -> str:
    view = BattleView.load(battle_id)
    if not (view.battle and view.row.result):
        abort(404, "A battle gets its poster once it has been played to the end.")
    return page.render("battles/poster.html", page.latest_of(view))


@blueprint.get("/battles/<battle_id>/portraits/<int:number>.png")
@allow(Who.WATCHERS)
def portrait(battle_id: str, number: int) -> Response:
    png = portrait_png(BattleView.load(battle_id), number)
    return Response(png, mimetype="image/png", headers={"Cache-Control": "private, max-age=86400"})
