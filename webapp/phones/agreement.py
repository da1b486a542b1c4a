"""The yes or no to what one seat's phone has asked for."""

from typing import Literal

from flask import Blueprint, Response, abort
from flask.typing import ResponseReturnValue

from rules.referee.decision import Decision, PhotoStatus
from webapp import access, fair_play
from webapp.access import Who, allow
from webapp.battles.api import battle_response
from webapp.campaigns import next_battle
from webapp.fields import Write, parse_body
from webapp.pin import Guarded
from webapp.play import agreement
from webapp.play.errors import AwaitsAgreement
from webapp.play.sender import SENDER, Party
from webapp.play.state import Favour
from webapp.play.stored import StoredBattle
from webapp.replies import done, is_api
from webapp.storage import write_transaction

blueprint = Blueprint("agreement", __name__)


class Reply(Write, Guarded):
    answer: Literal["yes", "no"]


@blueprint.post("/api/battles/<battle_id>/request")
@allow(Who.PLAYERS)
def reply(battle_id: str) -> Response:
    given = parse_body(Reply)
    stored = StoredBattle.load(battle_id, given.version)
    asked = agreement.waiting_request(stored)
    if given.answer == "no":
        agreement.refuse(stored, _party())
        return battle_response(battle_id, Decision(PhotoStatus.DROPPED))
    if _party().seat is asked.by:
        fair_play.act_as_teacher(given)
    elif asked.favour is not Favour.REMATCH:
        fair_play.check_pin(battle_id, given)
    if _party().seat is asked.by:
        if stored.row.robot:
            abort(403, "The teacher must agree to that. Ask them to open this battle on the laptop.")
        abort(403, f"{stored.row.players.name(asked.by.enemy)} must agree to that, on the other phone.")
    if asked.favour is Favour.REMATCH:
        with write_transaction() as session:
            next_battle.rematch(session, battle_id)
    else:
        agreement.agree(stored, _party())
    return battle_response(battle_id, Decision(PhotoStatus.PLAYED))


@blueprint.app_errorhandler(AwaitsAgreement)
def awaits_agreement(waiting: AwaitsAgreement) -> ResponseReturnValue:
    """Answers any route whose change was kept as a request."""
    if is_api():
        return battle_response(waiting.battle_id, Decision(PhotoStatus.ASKED)), 202
    return done({}, f"/battles/{waiting.battle_id}")


def _party() -> Party:
    """A request outlives the PIN that made fair play hold, and then its seats are still told apart."""
    sides = access.sides()
    return SENDER.get().party or (Party(sides[0].value) if len(sides) == 1 else Party.SHARED)
