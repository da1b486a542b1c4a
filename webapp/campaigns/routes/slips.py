"""Printing shopping slips, and entering them."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from rules.campaign.store import most_soldiers
from rules.house import Army
from webapp.access import Who, allow
from webapp.campaigns import slips
from webapp.campaigns.routes.changing import change_campaign
from webapp.campaigns.routes.store import count_in, counted_soldiers
from webapp.campaigns.views import campaign_heading_json
from webapp.fields import Fields, parse_body
from webapp.replies import is_api, page_and_api, show
from webapp.storage import campaigns, read_transaction

blueprint = Blueprint("slips", __name__)


class Slip(Fields):
    player: str
    soldiers: list[str]
    mines: int = 0


class Slips(Fields):
    slips: list[Slip]


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/slips", Who.HOST)
def to_print(campaign_id: str) -> ResponseReturnValue:
    return _page("campaigns/slips.html", campaign_id)


@blueprint.get("/campaigns/<campaign_id>/slips/enter")
@allow(Who.HOST)
def to_enter(campaign_id: str) -> ResponseReturnValue:
    return _page("campaigns/enter_slips.html", campaign_id)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/slips", Who.HOST)
def enter(campaign_id: str) -> ResponseReturnValue:
    filled = parse_body(Slips).slips if is_api() else _slips_in_form()
    if not filled:
        abort(422, "No slip is filled in. Type how many of each soldier a player buys.")
    armies = {slip.player: Army(tuple(slip.soldiers), slip.mines) for slip in filled}
    return change_campaign(campaign_id, lambda db, loaded: slips.enter(db, loaded, armies))


def _page(template: str, campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        body = campaign_heading_json(loaded.row) | {"slips": slips.slips_json(session, loaded)}
    rules = loaded.campaign.rules
    return show(template, body, rules=rules, most=most_soldiers(rules), round_number=len(loaded.row.rounds))


def _slips_in_form() -> list[Slip]:
    """The page has a line for each player. Those left empty buy nothing."""
    lines = (
        Slip(player=player, soldiers=counted_soldiers(f"count-{at}"), mines=count_in(mines))
        for at, (player, mines) in enumerate(
            zip(*map(request.form.getlist, ("player", "mines")), strict=False)
        )
    )
    return [slip for slip in lines if slip.soldiers or slip.mines]
