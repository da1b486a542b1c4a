"""Deleting a campaign or a battle, and the bin that gives it back."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from webapp.access import Who, allow
from webapp.campaigns import bin
from webapp.fields import parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow, CampaignRow

blueprint = Blueprint("bin", __name__)

_CAMPAIGN = "/campaigns/<campaign_id>/<any(delete, restore, erase):deed>"
_BATTLE = "/battles/<battle_id>/<any(delete, restore, erase):deed>"


@page_and_api(blueprint, "GET", "/bin", Who.HOST)
def contents() -> ResponseReturnValue:
    with read_transaction() as session:
        return show("campaigns/bin.html", bin.bin_json(session))


@blueprint.get(_CAMPAIGN)
@allow(Who.HOST)
def ask_about_campaign(campaign_id: str, deed: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = rows.find(session, CampaignRow, campaign_id, binned_too=deed != "delete")
    return render_template("campaigns/confirm.html", deed=deed, campaign=row)


@blueprint.get(_BATTLE)
@allow(Who.HOST)
def ask_about_battle(battle_id: str, deed: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = rows.find(session, BattleRow, battle_id, binned_too=deed != "delete")
    return render_template("campaigns/confirm.html", deed=deed, battle=row)


@page_and_api(blueprint, "POST", _CAMPAIGN, Who.HOST)
def change_campaign(campaign_id: str, deed: str) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    deeds = {"delete": bin.delete_campaign, "restore": bin.restore_campaign, "erase": bin.erase_campaign}
    with write_transaction() as session:
        deeds[deed](session, campaign_id)
        return done(bin.bin_json(session), f"/campaigns/{campaign_id}" if deed == "restore" else "/bin")


@page_and_api(blueprint, "POST", _BATTLE, Who.HOST)
def change_battle(battle_id: str, deed: str) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    deeds = {"delete": bin.delete_battle, "restore": bin.restore_battle, "erase": bin.erase_battle}
    with write_transaction() as session:
        deeds[deed](session, battle_id)
        return done(bin.bin_json(session), f"/battles/{battle_id}" if deed == "restore" else "/bin")
