"""Starting a campaign, and its main pages."""

from typing import Any

from flask import Blueprint, jsonify, request
from flask.typing import ResponseReturnValue

from rules.house import HouseRules, rules_from_table, rules_from_toml, rules_to_table
from webapp.access import Who, allow
from webapp.campaigns import creating, rounds
from webapp.campaigns.routes.changing import change_campaign
from webapp.campaigns.routes.people import Names
from webapp.campaigns.statistics import statistics_json
from webapp.campaigns.views import campaign_heading_json, campaign_json
from webapp.fields import Fields, parse_body
from webapp.replies import done, page_and_api, show
from webapp.rule_sets import chosen_rules
from webapp.storage import campaigns, read_transaction, rows, write_transaction
from webapp.storage.models import CampaignRow

blueprint = Blueprint("campaigns", __name__)

_LIMITS = ("most_carried_over", "largest_army")


class Title(Fields):
    name: str


class NewCampaign(Names, Title):
    rules: str | dict[str, Any] = "classic"
    rules_toml: str = ""
    store: bool = True
    most_carried_over: int | None = None
    largest_army: int | None = None

    def house_rules(self) -> HouseRules:
        """The two limits fill in what the rules themselves leave unlimited."""
        rules = (
            rules_from_toml(self.rules_toml.encode()) if self.rules_toml.strip() else chosen_rules(self.rules)
        )
        given = {key: getattr(self, key) for key in _LIMITS if self.store and getattr(self, key) is not None}
        return rules_from_table(given | rules_to_table(rules)) if given else rules


@page_and_api(blueprint, "GET", "/campaigns", Who.HOST)
def index() -> ResponseReturnValue:
    with read_transaction() as session:
        listed = [campaign_heading_json(row) for row in rows.latest(session, CampaignRow)]
    return show("campaigns/index.html", {"campaigns": listed})


@page_and_api(blueprint, "POST", "/campaigns", Who.HOST)
def create() -> ResponseReturnValue:
    fields = parse_body(NewCampaign)
    rules, names = fields.house_rules(), fields.names()
    with write_transaction() as session:
        loaded = creating.create(session, fields.name, rules, names, has_store=fields.store)
        body = campaign_json(session, loaded)
    return done(body, f"/campaigns/{loaded.row.id}", 201)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>", Who.HOST)
def table(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        return show(
            "campaigns/table.html",
            campaign_json(session, loaded),
            changes=loaded.row.version,
            decided=rounds.is_decided(loaded),
        )


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/rename", Who.HOST)
def rename(campaign_id: str) -> ResponseReturnValue:
    fields = parse_body(Title)
    return change_campaign(campaign_id, lambda _, loaded: creating.rename(loaded, fields.name))


@blueprint.get("/api/campaigns/<campaign_id>/changes")
@allow(Who.HOST)
def changes(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        return jsonify(changes=rows.find(session, CampaignRow, campaign_id).version)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/statistics", Who.HOST)
def statistics(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        return show("campaigns/statistics.html", statistics_json(session, loaded, request.args.get("battle")))
