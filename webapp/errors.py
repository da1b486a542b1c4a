"""Turns each refusal into a page, or into {"error": ...} under /api/."""

import errno

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from rules.battle import IllegalAction, IllegalSetup
from rules.campaign import LedgerError, Objection
from rules.house import RulesError
from rules.mending.items import BadMending
from rules.record import RecordError
from rules.referee.decide import WrongPurpose
from rules.referee.questions import BadAnswer
from vision.decode import MAX_FILE_BYTES
from vision.errors import Unreadable
from webapp.play.errors import PlayError
from webapp.play.stored import StoredBattle
from webapp.replies import wants_json
from webapp.storage.errors import DiskFull, StorageError

_ADVICE = {
    404: "There is no such page. Start again from the home page.",
    405: "That address does not take this kind of request. Start again from the home page.",
    413: f"The file is over {MAX_FILE_BYTES // 2**20} MB. Send a smaller copy: a phone photo is plenty.",
    500: "Something went wrong inside Foldwar. Try again, or try another photo.",
}
_MALFORMED = (Objection.MALFORMED, Objection.UNKNOWN_PLAYER, Objection.CANNOT_FIGHT)

REFUSALS = (
    HTTPException,
    StorageError,
    PlayError,
    LedgerError,
    RulesError,
    IllegalSetup,
    RecordError,
    BadAnswer,
    BadMending,
    WrongPurpose,
)


def register(app: Flask) -> None:
    """Has the app explain each refusal, and a full disk."""
    for refusal in (*REFUSALS, Unreadable, IllegalAction):
        app.register_error_handler(refusal, _explain)
    app.register_error_handler(OSError, _explain_full_disk)


def message_and_status(error: Exception) -> tuple[str, int]:
    """What to tell the sender of a refusal, and its HTTP status."""
    match error:
        case HTTPException(code=int(status)):
            # Werkzeug's own descriptions do not say what to do.
            stock = error.description == type(error).description
            return (_ADVICE.get(status) if stock else None) or str(error.description), status
        case StorageError() | PlayError():
            return str(error), error.status
        case Unreadable(reason="too_large"):
            return str(error), 413
        case WrongPurpose():
            return str(error), 409
        case LedgerError() if error.reason not in _MALFORMED:
            return str(error), 409
    return str(error), 422


def _explain(error: Exception) -> Response:
    message, status = message_and_status(error)
    if wants_json():
        return make_response(jsonify(error=message, **_codes(error)), status)
    return make_response(render_template("error.html", message=message), status)


def _codes(error: Exception) -> dict[str, object]:
    if isinstance(error, IllegalAction):
        on_screen = StoredBattle.load((request.view_args or {})["battle_id"]).row.on_screen
        return {"reason": error.refusal.reason, "allowable": error.refusal.allowable and not on_screen}
    return {"reason": error.reason} if isinstance(error, Unreadable) else {}


def _explain_full_disk(error: OSError) -> Response:
    """Uploads and exports pass through temporary files."""
    if error.errno not in (errno.ENOSPC, errno.EDQUOT):
        raise error
    return _explain(DiskFull())
