"""Tells a stored battle who is changing it, wherever fair play holds."""

from dataclasses import replace

from flask import Flask, request

from rules.robot import ROBOT_SIDE
from webapp import access
from webapp.keys import Role
from webapp.pin import Guarded, pin_is_set, require_pin
from webapp.play.sender import SENDER, Party, Sender
from webapp.replies import is_api
from webapp.storage import campaigns, read_transaction, rows
from webapp.storage.models import BattleRow

# The pages' scripts send it, so that their battles can be told from a program's.
PAGE_HEADER = "Foldwar-Page"


def register(app: Flask) -> None:
    """Call it after `access.admit` is registered."""
    app.before_request(_note_sender)
    app.teardown_request(_forget_sender)


def check_pin(battle_id: str, fields: Guarded, *, stops_early: bool = False) -> None:
    """Requires the PIN once a campaign's battle has paid, since any change can then move points.

    So does stopping one early against the Robot, which pays with no other player to see it. A seat asks.
    With the PIN, the change is the teacher's, whichever phone it is typed on.
    """
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
    party = SENDER.get().party
    is_seat = bool(party and party.seat)
    moves_points = battle_row.result or (stops_early and battle_row.robot and not is_seat)
    if (battle_row.campaign_id and moves_points) or (fields.pin and is_seat):
        act_as_teacher(fields)


def act_as_teacher(fields: Guarded) -> None:
    """Requires the PIN, if one is set, and then takes the request as the teacher's."""
    require_pin(fields)
    if pin_is_set() and SENDER.get().party:
        SENDER.set(replace(SENDER.get(), party=Party.TEACHER))


def _note_sender() -> None:
    if request.method == "POST":
        battle_id = (request.view_args or {}).get("battle_id")
        from_page = not is_api() or PAGE_HEADER in request.headers
        SENDER.set(Sender(_party_in(battle_id) if battle_id else None, from_page))


def _forget_sender(_error: BaseException | None) -> None:
    SENDER.set(Sender())


def _party_in(battle_id: str) -> Party | None:
    with read_transaction() as session:
        battle_row = session.get(BattleRow, battle_id)
    if battle_row is None:
        return None
    has_teacher = bool(battle_row.campaign_id) and pin_is_set()
    if not (has_teacher or (battle_row.fair_play and _has_rivals(battle_row))):
        return None
    role = access.role()
    if role is Role.BATTLE and battle_row.robot:
        return Party(ROBOT_SIDE.enemy.value)
    if role in (Role.SOUTH, Role.NORTH):
        return Party(str(role))
    return Party.TEACHER if role is Role.HOST and has_teacher else Party.SHARED


def _has_rivals(battle_row: BattleRow) -> bool:
    """Whether anyone could lose by a player's favours: the opponent, or the rest of a club."""
    if not battle_row.robot:
        return True
    if battle_row.campaign_id is None:
        return False
    with read_transaction() as session:
        return len(campaigns.find(session, battle_row.campaign_id, binned_too=True).people) > 1
