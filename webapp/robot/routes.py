"""The Robot's half to print, its battles in a campaign, and the trial of a kind's fairness."""

from typing import Annotated

from flask import Blueprint, Response, abort, jsonify, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field

from rules.battle import Result
from rules.robot import Fairness, Level, priorities
from webapp.access import Who, allow
from webapp.campaigns import store
from webapp.campaigns.views import battle_summary_json
from webapp.fields import Fields, parse_body
from webapp.play.view import BattleView
from webapp.replies import done, page_and_api
from webapp.rule_sets import WithRules
from webapp.storage import campaigns, write_transaction

blueprint = Blueprint(
    "robot", __name__, template_folder="templates", static_folder="static", static_url_path="/static/robot"
)
blueprint.add_app_template_global(Level)
blueprint.add_app_template_global(priorities, "robot_priorities")

# Few enough that a trial never holds one of the server's threads for long.
_BATTLES_A_REQUEST = 5
_MOST_BATTLES = 2000


class Challenge(Fields):
    player: str
    level: Level = Level.NORMAL
    screen: bool = False


class Trial(WithRules):
    results: Annotated[tuple[Result, ...], Field(max_length=_MOST_BATTLES)] = ()


@blueprint.get("/battles/<battle_id>/robot-half")
@allow(Who.WATCHERS)
def half(battle_id: str) -> str:
    view = BattleView.load(battle_id)
    if not (view.row.robot and view.battle):
        abort(404, "The Robot has no army in this battle. It places one as soon as you have placed yours.")
    return render_template("robot/half.html", battle_row=view.row, battle=view.battle)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/robot", Who.HOST)
def challenge(campaign_id: str) -> ResponseReturnValue:
    asked = parse_body(Challenge)
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        battle_row = store.open_robot_battle(
            session, loaded, asked.player, asked.level, on_screen=asked.screen
        )
    return done(battle_summary_json(battle_row), battle_row.path, 201)


@blueprint.post("/api/fairness")
@allow(Who.HOST)
def fairness() -> Response:
    so_far = parse_body(Trial)
    rules = so_far.house_rules
    if len(rules.kinds) < 2:
        abort(422, "With one kind of soldier there is nothing to compare. Invent another, then try again.")
    trial = Fairness(rules, 0, so_far.results).after(_BATTLES_A_REQUEST)
    return jsonify(results=trial.results, kinds={rate.kind.name: rate.summary() for rate in trial.rates()})
