"""The pile of finished sheets."""

from flask import Blueprint, Response, abort
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from rules.campaign.sheets import SheetOutcome
from vision.report.scoring import Failed
from webapp.access import Who, allow
from webapp.campaigns import pile
from webapp.campaigns.routes.changing import Change, change_campaign
from webapp.campaigns.views import campaign_heading_json
from webapp.fields import Fields, parse_body, uploaded_photo
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import Missing, campaigns, read_transaction, rows, sheets, write_transaction
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import CampaignRow

blueprint = Blueprint("sheets", __name__)

_PILE = "/campaigns/<campaign_id>/sheets"


class SheetChange(Fields):
    top: str | None = None
    bottom: str | None = None
    outcome: SheetOutcome | None = None
    extra: bool | None = None


class Confirmation(Guarded):
    sheets: list[str] = []  # noqa: RUF012 (pydantic copies it)


@page_and_api(blueprint, "GET", _PILE, Who.HOST)
def waiting(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        body = campaign_heading_json(loaded.row) | pile.pile_json(session, loaded)
    players = [own.name for own in loaded.campaign.accounts if own.name not in loaded.row.season.forgotten]
    return show("campaigns/pile.html", body, changes=loaded.row.version, players=players)


@page_and_api(blueprint, "POST", _PILE, Who.HOST)
def add(campaign_id: str) -> ResponseReturnValue:
    """A file of several pages is taken if any page holds a battle. The others are named in `problems`."""
    added, failed = pile.add_file(campaign_id, uploaded_photo())
    if not added:
        raise failed[0].error
    with read_transaction() as session:
        body = pile.pile_json(session, campaigns.find(session, campaign_id))
    problems = [_problem(page) for page in failed]
    return done(body | {"added": added, "problems": problems}, f"/campaigns/{campaign_id}/sheets", 201)


@page_and_api(blueprint, "POST", f"{_PILE}/confirm", Who.HOST)
def confirm(campaign_id: str) -> ResponseReturnValue:
    require_pin(fields := parse_body(Confirmation))
    return change_campaign(campaign_id, lambda db, loaded: pile.confirm(db, loaded, fields.sheets))


@page_and_api(blueprint, "POST", f"{_PILE}/<sheet_id>", Who.HOST)
def change(campaign_id: str, sheet_id: str) -> ResponseReturnValue:
    fields = parse_body(SheetChange)
    if (fields.top is None) != (fields.bottom is None):
        abort(422, "Name the players of both halves: the top and the bottom.")

    def change_sheet(session: Session, loaded: LoadedCampaign) -> None:
        sheet = pile.waiting_sheet(session, loaded, sheet_id)
        if fields.top is not None and fields.bottom is not None:
            pile.assign(session, loaded, sheet, fields.top, fields.bottom)
        sheet.outcome = fields.outcome or sheet.outcome
        sheet.extra = sheet.extra if fields.extra is None else fields.extra

    return _change_pile(campaign_id, change_sheet)


@page_and_api(blueprint, "POST", f"{_PILE}/<sheet_id>/remove", Who.HOST)
def remove(campaign_id: str, sheet_id: str) -> ResponseReturnValue:
    return _change_pile(
        campaign_id, lambda db, loaded: pile.remove(db, loaded, pile.waiting_sheet(db, loaded, sheet_id))
    )


@blueprint.get(f"/api{_PILE}/<sheet_id>/picture.jpg")
@allow(Who.HOST)
def picture(campaign_id: str, sheet_id: str) -> Response:
    with read_transaction() as session:
        sheet = sheets.find(session, campaigns.find(session, campaign_id).row.id, sheet_id)
        if not sheet.has_picture:
            raise Missing("photo")
        return Response(sheet.picture, mimetype="image/jpeg")


@blueprint.app_template_global()
def open_campaigns() -> list[CampaignRow]:
    """Those that can take a sheet from the score page, the last used first."""
    with read_transaction() as session:
        return [row for row in rows.latest(session, CampaignRow) if not row.season.ended]


def _change_pile(campaign_id: str, change: Change) -> ResponseReturnValue:
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        change(session, loaded)
        body = pile.pile_json(session, loaded)
    return done(body, f"/campaigns/{campaign_id}/sheets")


def _problem(failed: Failed) -> str:
    return f"Page {failed.page}: {failed.error}" if failed.page else str(failed.error)
