"""The Flask application."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from vision.decode import MAX_FILE_BYTES
from webapp import guard
from webapp.score import routes as score

# The form round a file takes a little room too.
MAX_REQUEST_BYTES = MAX_FILE_BYTES + 2**16

_ADVICE = {
    404: "There is no such page. Start again from the home page.",
    405: "That address does not take this kind of request. Start again from the home page.",
    413: f"The file is over {MAX_FILE_BYTES // 2**20} MB. Send a smaller copy: a phone photo is plenty.",
    500: "Something went wrong inside Foldwar. Try again, or try another photo.",
}


def create_app() -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_security_headers)
    app.register_error_handler(HTTPException, _explain)
    app.register_blueprint(score.blueprint)
    return app


def _explain(error: HTTPException) -> Response:
    status = error.code or 500
    message = _ADVICE.get(status, error.description)
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    return make_response(render_template("error.html", message=message), status)
