"""The printable rule card."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from rules.house import rules_from_table, rules_to_table
from webapp.access import Who
from webapp.campaigns.card import reach_circles
from webapp.replies import page_and_api, show
from webapp.rule_sets import chosen_rules, rule_choices
from webapp.storage import read_transaction, rows
from webapp.storage.models import BattleRow, CampaignRow, Json

blueprint = Blueprint("card", __name__)


@page_and_api(blueprint, "GET", "/card", Who.HOST)
def of_preset() -> ResponseReturnValue:
    return _card(rules_to_table(chosen_rules(request.args.get("rules", "classic"))), choices=rule_choices())


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/card", Who.HOST)
def of_campaign(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        row = rows.find(session, CampaignRow, campaign_id)
    return _card(row.rules_table, store=row.season.has_store)


@page_and_api(blueprint, "GET", "/battles/<battle_id>/card", Who.WATCHERS)
def of_battle(battle_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
        campaign = session.get(CampaignRow, battle_row.campaign_id) if battle_row.campaign_id else None
    return _card(battle_row.rules_table, store=bool(campaign and campaign.season.has_store))


def _card(table: Json, *, store: bool = False, **for_the_page: object) -> ResponseReturnValue:
    house = rules_from_table(table)
    kinds = [kind for kind in house.kinds if store or kind.name in house.soldiers] or list(house.kinds)
    shown = {"house": house, "kinds": kinds, "store": store, "circles": reach_circles(kinds)}
    return show("campaigns/card.html", {"rules": rules_to_table(house)}, **shown, **for_the_page)
