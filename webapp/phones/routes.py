"""Letting a phone in."""

from flask import Blueprint, abort, redirect
from flask.typing import ResponseReturnValue

from webapp import access, keys
from webapp.access import Who, allow
from webapp.keys import Role
from webapp.storage import battles, reading

blueprint = Blueprint("phones", __name__, template_folder="templates")

_MOST_KEYS = 12
_KEEP_KEYS_S = 365 * 24 * 3600


@blueprint.get("/join/<token>")
@allow(Who.ANYONE)
def join(token: str) -> ResponseReturnValue:
    with reading() as session:
        key = keys.verify(session, token)
        battle = battles.latest_at_table(session, key.table_id) if key else None
    if key is None or (battle is None and key.role is not Role.HOST):
        abort(403, 'That code no longer works. On the laptop, press "Use a phone" and scan the new one.')
    response = redirect(f"/battles/{battle.id}" if battle else "/", 303)
    tokens = list(dict.fromkeys([token, *access.held_tokens()]))[:_MOST_KEYS]
    response.set_cookie(access.KEY_COOKIE, ".".join(tokens), _KEEP_KEYS_S, httponly=True, samesite="Lax")
    return response
