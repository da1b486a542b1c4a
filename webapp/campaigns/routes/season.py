"""Ending a season: the knock-out, the podium and the awards."""

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from webapp.access import Who
from webapp.campaigns import rounds, season
from webapp.campaigns.routes.changing import change_campaign
from webapp.campaigns.views import campaign_heading_json
from webapp.fields import Fields, parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import page_and_api, show
from webapp.storage import campaigns, read_transaction, sheets

blueprint = Blueprint("season", __name__)


class KnockOut(Fields):
    players: int | None = Field(None, ge=2)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/season", Who.HOST)
def podium(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        waiting = sheets.count_waiting(session, campaign_id)
    body = campaign_heading_json(loaded.row) | season.season_json(loaded)
    return show("campaigns/season.html", body, sheets_waiting=waiting)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/knock-out", Who.HOST)
def knock_out(campaign_id: str) -> ResponseReturnValue:
    fields = parse_body(KnockOut)
    return change_campaign(campaign_id, lambda _, loaded: rounds.start_knock_out(loaded, fields.players))


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/season/<any(end, reopen):operation>", Who.HOST)
def end(campaign_id: str, operation: str) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    return change_campaign(
        campaign_id, lambda _, loaded: season.set_ended(loaded, operation == "end"), then="/season"
    )


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/awards", Who.HOST)
def awards(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        body = campaign_heading_json(loaded.row) | {"awards": season.awards_json(session, loaded)}
    return show("campaigns/awards.html", body, ended=loaded.row.season.ended)
