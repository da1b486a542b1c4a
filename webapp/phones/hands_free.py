"""The way to the HTTPS listener, where a propped phone may use its camera."""

from urllib.parse import urlsplit

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp import guard
from webapp.access import Who
from webapp.keys import Key, Role
from webapp.phones import codes
from webapp.phones.lan import current_lan
from webapp.replies import done, page_and_api, show
from webapp.storage import rows, write_transaction
from webapp.storage.models import BattleRow, Json

blueprint = Blueprint("hands_free", __name__)

# Tells a battle's page to start the camera by itself.
_WATCH = "#watch"


@page_and_api(blueprint, "GET", "/battles/<battle_id>/hands-free", Who.PLAYERS)
def page(battle_id: str) -> ResponseReturnValue:
    return show("phones/hands_free.html", _way_in(battle_id))


@page_and_api(blueprint, "POST", "/battles/<battle_id>/hands-free", Who.PLAYERS)
def invite(battle_id: str) -> ResponseReturnValue:
    """Starts HTTPS. A player's phone may ask too: it lets in nobody whom the plain listener would not."""
    lan = current_lan()
    lan.invite(https=True)
    if lan.urls and not lan.secure_urls:
        abort(503, "HTTPS could not start. Check that the laptop's data folder can be written.")
    return done(_way_in(battle_id), request.path)


def _way_in(battle_id: str) -> Json:
    """The laptop gets a link with a key, for a QR code. A phone has its key already, and is given none."""
    listening = current_lan().secure_urls
    with write_transaction() as session:
        battle = rows.find(session, BattleRow, battle_id)
        if guard.on_lan():
            name = urlsplit(request.host_url).hostname
            listening = [url for url in listening if urlsplit(url).hostname == name]
        network = codes.network(listening)
        if (url := network["url"]) is None:
            link = None
        elif guard.on_lan():
            link = url + battle.path + _WATCH
        else:
            link = codes.link(session, url, Key(Role.BATTLE, battle.table_id)) + _WATCH
    return network | {"id": battle_id, "link": link}
