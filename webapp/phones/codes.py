"""The links that let a phone in, and their QR codes."""

import segno
from flask import request
from sqlalchemy.orm import Session

from webapp import keys
from webapp.keys import Key, Role
from webapp.phones.lan import current_lan
from webapp.storage.models import BattleRow, Json


def link(session: Session, url: str, key: Key) -> str:
    """The address that gives a phone this key."""
    return f"{url}/join/{keys.sign(session, key)}"


def network(urls: list[str] | None = None) -> Json:
    """`url` is the address that the codes use: the likeliest, unless ?address= picks another.

    Unless `urls` are given, they are those of the plain listeners.
    """
    urls = current_lan().urls if urls is None else urls
    asked = request.args.get("address")
    return {"listening": urls, "url": asked if asked in urls else next(iter(urls), None)}


def host_link(session: Session, url: str | None) -> str | None:
    """The link for the teacher's phone; None with no address to listen on."""
    return url and link(session, url, Key(Role.HOST))


def battle_links(session: Session, url: str | None, battle_row: BattleRow) -> Json:
    """A battle's names, and a link for each role that a person can have in it."""
    roles = [
        role
        for role in Role
        if url and role is not Role.HOST and not (battle_row.robot and role is Role.NORTH)
    ]
    links = {role: link(session, str(url), Key(role, battle_row.table_id)) for role in roles}
    return {"id": battle_row.id, "south": battle_row.south, "north": battle_row.north, "links": links}


def qr_image(text: str) -> str:
    """A QR code of the text, as the `data:` address of an SVG."""
    image: str = segno.make_qr(text).svg_data_uri(light="white", omitsize=True)
    return image
