"""Quit, for someone who has no terminal in which to press Ctrl+C."""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.access import Who, allow
from webapp.replies import page_and_api, show

blueprint = Blueprint("quitting", __name__)


@blueprint.get("/quit")
@allow(Who.LAPTOP)
def ask() -> ResponseReturnValue:
    return render_template("quit.html", stopped=False)


@page_and_api(blueprint, "POST", "/quit", Who.LAPTOP)
def stop() -> ResponseReturnValue:
    current_app.extensions["quit"].set()
    return show("quit.html", {"stopped": True})
