"""The two buttons of a victory page."""

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue

from webapp.access import Who, allow
from webapp.campaigns.sequels import sequel
from webapp.storage import writing
from webapp.storage.models import Status

blueprint = Blueprint("sequels", __name__)


@blueprint.post("/battles/<battle_id>/rematch", defaults={"shop": False})
@blueprint.post("/battles/<battle_id>/shop", defaults={"shop": True})
@allow(Who.PLAYERS)
def follow(battle_id: str, shop: bool) -> ResponseReturnValue:
    with writing() as session:
        battle = sequel(session, battle_id, shop=shop)
    return redirect(f"/battles/{battle.id}" + "/store" * (battle.status == Status.SHOPPING), 303)
