"""Deleting a campaign or a battle, and the bin that gives it back."""

from collections.abc import Callable

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from webapp.access import Who, allow
from webapp.campaigns import bin
from webapp.fields import parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import erase_transaction, read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow, CampaignRow

blueprint = Blueprint("bin", __name__)

_OPERATION = '<any(delete, restore, erase, "drop-photos"):operation>'
_CAMPAIGN = f"/campaigns/<campaign_id>/{_OPERATION}"
_BATTLE = f"/battles/<battle_id>/{_OPERATION}"


@page_and_api(blueprint, "GET", "/bin", Who.HOST)
def contents() -> ResponseReturnValue:
    with read_transaction() as session:
        return show("campaigns/bin.html", bin.bin_json(session))


@blueprint.get(_CAMPAIGN)
@allow(Who.HOST)
def ask_about_campaign(campaign_id: str, operation: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = rows.find(session, CampaignRow, campaign_id, binned_too=operation in ("restore", "erase"))
    return render_template("campaigns/confirm.html", operation=operation, campaign=row)


@blueprint.get(_BATTLE)
@allow(Who.HOST)
def ask_about_battle(battle_id: str, operation: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = rows.find(session, BattleRow, battle_id, binned_too=operation in ("restore", "erase"))
    return render_template("campaigns/confirm.html", operation=operation, battle=row)


@page_and_api(blueprint, "POST", _CAMPAIGN, Who.HOST)
def change_campaign(campaign_id: str, operation: str) -> ResponseReturnValue:
    operations = {
        "delete": bin.delete_campaign,
        "restore": bin.restore_campaign,
        "erase": bin.erase_campaign,
        "drop-photos": bin.drop_campaign_photos,
    }
    return _carry_out(operation, operations[operation], campaign_id, f"/campaigns/{campaign_id}")


@page_and_api(blueprint, "POST", _BATTLE, Who.HOST)
def change_battle(battle_id: str, operation: str) -> ResponseReturnValue:
    operations = {
        "delete": bin.delete_battle,
        "restore": bin.restore_battle,
        "erase": bin.erase_battle,
        "drop-photos": bin.drop_battle_photos,
    }
    return _carry_out(operation, operations[operation], battle_id, f"/battles/{battle_id}")


def _carry_out(
    operation: str, change: Callable[[Session, str], None], row_id: str, page: str
) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    with erase_transaction() if operation in ("erase", "drop-photos") else write_transaction() as session:
        change(session, row_id)
        body = bin.bin_json(session)
    return done(body, "/bin" if operation in ("delete", "erase") else page)
