"""The settings page."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.access import Who
from webapp.fields import parse_body
from webapp.phones.lan import current_lan
from webapp.pin import Guarded, pin_is_set, require_pin, set_pin
from webapp.replies import done, page_and_api, show
from webapp.storage.database import current_database

blueprint = Blueprint("settings", __name__)


class NewPin(Guarded):
    new_pin: str | None


@page_and_api(blueprint, "GET", "/settings", Who.HOST)
def page() -> ResponseReturnValue:
    return show("settings.html", _settings(), data_dir=current_database().path.parent)


@page_and_api(blueprint, "POST", "/settings/pin", Who.LAPTOP)
def change_pin() -> ResponseReturnValue:
    require_pin(fields := parse_body(NewPin))
    set_pin(fields.new_pin)
    return done(_settings(), "/settings")


def _settings() -> dict[str, object]:
    return {"has_pin": pin_is_set(), "listening": current_lan().urls, "https": current_lan().secure_urls}
