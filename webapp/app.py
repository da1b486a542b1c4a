"""The Flask application."""

import mimetypes
import threading
from pathlib import Path

from flask import Flask

from webapp import access, errors, fair_play, guard, pin, quitting, rule_sets, settings, wording
from webapp.battles import api as battles_api
from webapp.battles import routes as battles
from webapp.campaigns import routes as campaigns
from webapp.listener import MAX_REQUEST_BYTES
from webapp.mending import routes as mending
from webapp.phones import routes as phones
from webapp.phones.lan import Lan
from webapp.robot import routes as robot
from webapp.score import routes as score
from webapp.screen import routes as screen
from webapp.side import routes as side
from webapp.storage import Database
from webapp.templating import remembered


def create_app(data_dir: Path) -> Flask:
    """Raises StorageError if the folder cannot be used."""
    _use_standard_file_types()
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["database"] = Database(data_dir)
    app.extensions["lan"] = Lan(app, data_dir)
    app.extensions["guesses"] = pin.Guesses()
    app.extensions["quit"] = threading.Event()
    app.before_request(guard.refuse_strangers)
    app.before_request(access.admit)
    fair_play.register(app)
    app.after_request(guard.add_security_headers)
    app.add_template_global(access.may)
    app.add_template_global(pin.pin_is_set)
    app.add_template_global(remembered)
    wording.register(app)
    errors.register(app)
    app.register_blueprint(score.blueprint)
    app.register_blueprint(battles.blueprint)
    app.register_blueprint(battles_api.blueprint)
    app.register_blueprint(screen.blueprint)
    app.register_blueprint(robot.blueprint)
    app.register_blueprint(mending.blueprint)
    app.register_blueprint(campaigns.blueprint)
    app.register_blueprint(settings.blueprint)
    app.register_blueprint(rule_sets.blueprint)
    app.register_blueprint(quitting.blueprint)
    app.register_blueprint(phones.blueprint)
    app.register_blueprint(side.blueprint)
    return app


def _use_standard_file_types() -> None:
    """Overrides Windows' registry, where any program may have called a script or a style sheet plain text."""
    for suffix, file_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(file_type, suffix)
