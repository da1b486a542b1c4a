"""Who may use each route. Trust follows the listener: the laptop needs no key, and a phone always does."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from flask import Flask, abort, current_app, g, request

from rules.robot import ROBOT_SIDE
from rules.sheet import Side
from webapp import guard, keys
from webapp.keys import Key, Role
from webapp.storage import battles, read_transaction

KEY_COOKIE = "foldwar_keys"

_View = TypeVar("_View", bound=Callable[..., object])


class Who(StrEnum):
    """Each admits those below it too. WATCHERS and PLAYERS are of the battle named by `battle_id`."""

    ANYONE = "anyone"
    WATCHERS = "watchers"
    PLAYERS = "players"
    HOST = "host"
    LAPTOP = "laptop"


def allow(who: Who) -> Callable[[_View], _View]:
    """Goes under the route's own decorator. A route without it is refused to everyone."""

    def mark(view: _View) -> _View:
        view.__dict__["allowed"] = who
        return view

    return mark


def allowed(app: Flask, endpoint: str) -> Who | None:
    """Who may use an endpoint; None if it does not say."""
    if endpoint.rpartition(".")[2] == "static":
        return Who.ANYONE
    who: Who | None = getattr(app.view_functions[endpoint], "allowed", None)
    return who


def admit() -> None:
    """Refuses the request unless its sender may use its route."""
    who = allowed(current_app, request.endpoint) if request.endpoint else Who.ANYONE
    if who is None:
        abort(403, "This route does not say who may use it, so nobody may. Mark it with `allow`.")
    if may(who):
        return
    if who is Who.LAPTOP:
        abort(403, "That can be done only on the laptop itself.")
    if role() is Role.SPECTATOR and who is Who.PLAYERS:
        abort(403, "This phone only watches. To play, scan a player's code on the laptop.")
    abort(403, 'This phone has no key for that. On the laptop, press "Use a phone" and scan the code.')


def may(who: Who) -> bool:
    """Whether this request would be let into a route so marked. Templates can ask too."""
    match Who(who):
        case Who.ANYONE:
            return True
        case Who.WATCHERS:
            return role() is not None
        case Who.PLAYERS:
            return bool(sides())
        case Who.HOST:
            return role() is Role.HOST
        case Who.LAPTOP:
            return not guard.on_lan()


def sides() -> tuple[Side, ...]:
    """The sides of this battle that the asker plays: both, one seat, or none. Nobody plays the Robot's."""
    held = role()
    return tuple(side for side in held.sides if not _is_robots(side)) if held else ()


def require_side(side: Side) -> None:
    """Refuses the request unless its sender plays that side."""
    if _is_robots(side):
        abort(403, "That is the Robot's side, and it plays by itself. Play your own.")
    if side not in sides():
        abort(403, "This phone plays the other side. Ask your opponent to do that.")


def role() -> Role | None:
    """The sender's role: the laptop is the host, and a phone has its key's, if any."""
    if not guard.on_lan():
        return Role.HOST
    return key.role if (key := phone_key()) else None


def phone_key() -> Key | None:
    """The key by which this request came in. The laptop has none."""
    if "key" not in g:
        # If the database fails, the page that says so must not ask it again.
        g.key = None
        g.key = _key_in_use() if guard.on_lan() else None
    held: Key | None = g.key
    return held


def held_tokens() -> list[str]:
    """The latest first."""
    if request.authorization and request.authorization.token:
        return [request.authorization.token]
    return [token for token in request.cookies.get(KEY_COOKIE, "").split(".") if token]


def _is_robots(side: Side) -> bool:
    if "has_robot" not in g:
        g.has_robot = False
        if battle_id := (request.view_args or {}).get("battle_id"):
            with read_transaction() as session:
                g.has_robot = battles.has_robot(session, battle_id)
    return side is ROBOT_SIDE and bool(g.has_robot)


def _key_in_use() -> Key | None:
    """The host's key if the phone has it, whatever it has scanned since; else the latest for this table."""
    battle_id = (request.view_args or {}).get("battle_id")
    with read_transaction() as session:
        table_id = battles.table_of(session, battle_id) if battle_id else None
        held = [key for token in held_tokens() if (key := keys.verify(session, token))]
    return (
        Key(Role.HOST)
        if Key(Role.HOST) in held
        else next((key for key in held if key.table_id == table_id), None)
    )
