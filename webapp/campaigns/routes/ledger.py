"""Reading a campaign's ledger, and adding to it by hand."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Purchase
from webapp.access import Who, allow
from webapp.campaigns import results, store
from webapp.campaigns.ledger_view import LedgerView
from webapp.campaigns.routes.changing import change_campaign
from webapp.campaigns.views import campaign_heading_json
from webapp.fields import Fields, parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import page_and_api, show
from webapp.storage import battles, campaigns, read_transaction
from webapp.storage.campaigns import LoadedCampaign

blueprint = Blueprint("ledger", __name__)


class Order(Fields):
    player: str
    soldiers: list[str] = []  # noqa: RUF012 (pydantic copies it)
    mines: int = 0
    version: int | None = Field(None, ge=0)


class Winner(Guarded):
    winner: str | None


class Result(Winner):
    players: list[str] = Field(min_length=2, max_length=2)
    battle: str | None = None
    extra: bool = False
    round: int | None = None
    version: int | None = Field(None, ge=0)


class Allowance(Guarded):
    player: str
    allowance: int


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/history", Who.HOST)
def history(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        view = LedgerView(session, campaigns.find(session, campaign_id))
        return show("campaigns/history.html", view.history(request.args.get("page", 1, int)))


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/entries/<int:number>", Who.HOST)
def entry(campaign_id: str, number: int) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        return show(
            "campaigns/entry.html",
            campaign_heading_json(loaded.row) | LedgerView(session, loaded).entry(number),
        )


@blueprint.get("/campaigns/<campaign_id>/results")
@allow(Who.HOST)
def result_form(campaign_id: str) -> ResponseReturnValue:
    pair = (request.args.get("south", ""), request.args.get("north", ""))
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        loaded.campaign.require_opponents(pair)
        battle_row = battles.unfinished_between(session, campaign_id, pair)
        round_number = request.args.get("round", type=int)
        played = results.played_fixture(loaded, pair, round_number)
        is_fixture = results.has_fixture_waiting(loaded, pair)
        if not (played or is_fixture or battle_row):
            played = results.just_played(session, loaded, pair)
    return render_template(
        "campaigns/result.html",
        **campaign_heading_json(loaded.row),
        rules=loaded.campaign.rules,
        pair=pair,
        battle=battle_row,
        version=len(loaded.campaign.entries),
        round_number=round_number,
        played=played,
        is_latest=played and played.round == len(loaded.row.rounds),
        is_fixture=is_fixture,
    )


@blueprint.post("/api/campaigns/<campaign_id>/purchases")
@allow(Who.HOST)
def purchase(campaign_id: str) -> ResponseReturnValue:
    order = parse_body(Order)

    def buy(_session: Session, loaded: LoadedCampaign) -> None:
        store.require_store(loaded)
        results.require_unchanged(loaded.campaign, order.version, Purchase, [order.player])
        loaded.campaign = loaded.campaign.buy(order.player, order.soldiers, order.mines)

    return change_campaign(campaign_id, buy)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/results", Who.HOST)
def enter_result(campaign_id: str) -> ResponseReturnValue:
    require_pin(result := parse_body(Result))

    def enter(session: Session, loaded: LoadedCampaign) -> None:
        results.require_unchanged(loaded.campaign, result.version, BattleResult, result.players)
        pair = (result.players[0], result.players[1])
        results.enter(
            session, loaded, pair, result.winner, result.battle, extra=result.extra, round_number=result.round
        )

    return change_campaign(campaign_id, enter)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/entries/<int:number>/correct", Who.HOST)
def correct(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(fields := parse_body(Winner))
    return change_campaign(campaign_id, lambda db, loaded: results.correct(db, loaded, number, fields.winner))


@page_and_api(
    blueprint,
    "POST",
    "/campaigns/<campaign_id>/entries/<int:number>/<any(reverse, reopen):operation>",
    Who.HOST,
)
def undo(campaign_id: str, number: int, operation: str) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    change = results.reverse if operation == "reverse" else results.reopen
    return change_campaign(campaign_id, lambda db, loaded: change(db, loaded, number))


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/handicaps", Who.HOST)
def handicap(campaign_id: str) -> ResponseReturnValue:
    require_pin(fields := parse_body(Allowance))

    def change(_session: Session, loaded: LoadedCampaign) -> None:
        loaded.campaign = loaded.campaign.handicap(fields.player, fields.allowance)

    return change_campaign(campaign_id, change)
