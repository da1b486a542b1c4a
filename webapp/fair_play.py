"""Tells a stored battle who is changing it, wherever fair play holds."""

from dataclasses import replace

from flask import Flask, request

from webapp import access
from webapp.keys import Role
from webapp.pin import Guarded, pin_is_set, require_pin
from webapp.play.sender import SENDER, Party, Sender
from webapp.replies import is_api
from webapp.storage import read_transaction, rows
from webapp.storage.models import BattleRow

# The pages' scripts send it, so that their battles can be told from a program's.
PAGE_HEADER = "Foldwar-Page"


def register(app: Flask) -> None:
    """Call it after `access.admit` is registered."""
    app.before_request(_note_sender)
    app.teardown_request(_forget_sender)


def check_pin(battle_id: str, fields: Guarded) -> None:
    """Requires the PIN once a campaign's battle has paid, since any change can then move points.

    With the PIN, the change is the teacher's, whichever phone it is typed on.
    """
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
    party = SENDER.get().party
    if (battle_row.campaign_id and battle_row.result) or (fields.pin and party and party.seat):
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
    if not (has_teacher or (battle_row.fair_play and not battle_row.robot)):
        return None
    role = access.role()
    if role in (Role.SOUTH, Role.NORTH):
        return Party(str(role))
    return Party.TEACHER if role is Role.HOST and has_teacher else Party.SHARED
