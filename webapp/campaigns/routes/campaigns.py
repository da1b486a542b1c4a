"""Starting a campaign, its roster, and its main pages."""

from typing import Any

from flask import Blueprint, abort, jsonify, request
from flask.typing import ResponseReturnValue

from rules.campaign import Campaign
from rules.campaign.roster import read_roster
from rules.house import HouseRules, rules_from_toml
from rules.text import name_fault
from webapp.access import Who, allow
from webapp.campaigns.statistics import statistics_json
from webapp.campaigns.views import campaign_heading_json, campaign_json
from webapp.fields import Fields, parse_body
from webapp.replies import done, page_and_api, show
from webapp.rule_sets import chosen_rules
from webapp.storage import campaigns, read_transaction, rows, write_transaction
from webapp.storage.models import CampaignRow

blueprint = Blueprint("campaigns", __name__)


class Roster(Fields):
    players: list[str] = []  # noqa: RUF012 (pydantic copies it)
    roster: str = ""

    def names(self) -> list[str]:
        return [*self.players, *read_roster(self.roster)]


class NewCampaign(Roster):
    name: str
    rules: str | dict[str, Any] = "classic"
    rules_toml: str = ""

    def house_rules(self) -> HouseRules:
        if self.rules_toml.strip():
            return rules_from_toml(self.rules_toml.encode())
        return chosen_rules(self.rules)


@page_and_api(blueprint, "GET", "/campaigns", Who.HOST)
def index() -> ResponseReturnValue:
    with read_transaction() as session:
        listed = [campaign_heading_json(row) for row in rows.latest(session, CampaignRow)]
    return show("campaigns/index.html", {"campaigns": listed})


@page_and_api(blueprint, "POST", "/campaigns", Who.HOST)
def create() -> ResponseReturnValue:
    fields = parse_body(NewCampaign)
    if fault := name_fault(fields.name):
        abort(422, f"The campaign needs another name: {fault}.")
    campaign = Campaign.begin(fields.house_rules(), fields.names())
    with write_transaction() as session:
        row = campaigns.create(session, fields.name, campaign)
        return done(
            campaign_json(session, campaigns.LoadedCampaign(row, campaign)), f"/campaigns/{row.id}", 201
        )


@blueprint.post("/api/roster")
@allow(Who.HOST)
def preview_roster() -> ResponseReturnValue:
    return jsonify(players=parse_body(Roster).names())


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>", Who.HOST)
def table(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        return show("campaigns/table.html", campaign_json(session, loaded), changes=loaded.row.version)


@blueprint.get("/api/campaigns/<campaign_id>/changes")
@allow(Who.HOST)
def changes(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        return jsonify(changes=rows.find(session, CampaignRow, campaign_id).version)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/players", Who.HOST)
def join(campaign_id: str) -> ResponseReturnValue:
    names = parse_body(Roster).names() or abort(
        422, "Nobody was named. Type the new players, one on each line."
    )
    with write_transaction() as session:
        with campaigns.changing(session, campaign_id) as loaded:
            for name in names:
                loaded.campaign = loaded.campaign.join(name)
        return done(campaign_json(session, loaded), f"/campaigns/{campaign_id}", 201)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/statistics", Who.HOST)
def statistics(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = rows.find(session, CampaignRow, campaign_id)
        return show("campaigns/statistics.html", statistics_json(session, row, request.args.get("battle")))
