"""The home page and a battle's pages. They only show: every change goes through the JSON routes."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules.house import CLASSIC, PRESETS
from rules.sheet import Side
from webapp import access
from webapp.access import Who, allow
from webapp.battles import rules_form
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

_BATTLES_AT_HOME = 12


@blueprint.get("/")
@allow(Who.HOST)
def home() -> str:
    with read_transaction() as session:
        battles = rows.latest(session, BattleRow, _BATTLES_AT_HOME + 1)
    more = len(battles) > _BATTLES_AT_HOME
    return render_template("battles/home.html", battles=battles[:_BATTLES_AT_HOME], more=more)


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
        return _page("screen/battle", view, ready=view_of(view, access.sides()).ready)
    with read_transaction() as session:
        first_battle = view.record is None and starting.last_played(session) is None
    return _page(
        "battles/battle", view, first_battle=first_battle, demo_photos_left=demo.photos_left(view.state)
    )


@blueprint.get("/battles/<battle_id>/board")
@allow(Who.WATCHERS)
def board(battle_id: str) -> ResponseReturnValue:
    view = BattleView.load(battle_id)
    # The big screen stays with the table.
    if view.row.next_id and _is_kept(view.row.next_id):
        return redirect(url_for(".board", battle_id=view.row.next_id))
    return redirect(view.row.path) if view.row.result_entered else _page("battles/board", view)


@blueprint.get("/battles/<battle_id>/replay")
@allow(Who.WATCHERS)
def replay(battle_id: str) -> str:
    now, turn = BattleView.load(battle_id), request.args.get("turn", 0, type=int)
    return _page("battles/replay", now.until(turn), now=now, number=turn)


def _is_kept(battle_id: str) -> bool:
    with read_transaction() as session:
        row = session.get(BattleRow, battle_id)
    return bool(row and not row.deleted_at)


def _page(name: str, view: BattleView, **shown: object) -> str:
    return render_template(
        f"{name}.html",
        view=view,
        battle_row=view.row,
        battle=view.battle,
        sides=access.sides(),
        **shown,
    )
