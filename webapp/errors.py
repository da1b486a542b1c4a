"""Turns each refusal into a page, or into {"error": ...} under /api/."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from rules.campaign import LedgerError, Objection
from rules.house import RulesError
from vision.decode import MAX_FILE_BYTES
from webapp.storage import StorageError

_ADVICE = {
    404: "There is no such page. Start again from the home page.",
    405: "That address does not take this kind of request. Start again from the home page.",
    413: f"The file is over {MAX_FILE_BYTES // 2**20} MB. Send a smaller copy: a phone photo is plenty.",
    500: "Something went wrong inside Foldwar. Try again, or try another photo.",
}
_MALFORMED = (Objection.MALFORMED, Objection.UNKNOWN_PLAYER, Objection.CANNOT_FIGHT)

REFUSALS = (HTTPException, StorageError, LedgerError, RulesError)


def register(app: Flask) -> None:
    for refusal in REFUSALS:
        app.register_error_handler(refusal, _explain)


def message_and_status(error: Exception) -> tuple[str, int]:
    match error:
        case HTTPException(code=int(status)):
            # Werkzeug's own descriptions do not say what to do.
            stock = error.description == type(error).description
            return (_ADVICE.get(status) if stock else None) or str(error.description), status
        case StorageError():
            return str(error), error.status
        case LedgerError() if error.reason not in _MALFORMED:
            return str(error), 409
    return str(error), 422


def _explain(error: Exception) -> Response:
    message, status = message_and_status(error)
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    return make_response(render_template("error.html", message=message), status)
