"""Reading a campaign's ledger, and adding to it by hand."""

from collections.abc import Callable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Purchase
from webapp.access import Who, allow
from webapp.campaigns import results
from webapp.campaigns.ledger_view import LedgerView
from webapp.campaigns.views import campaign_heading_json, campaign_json
from webapp.fields import Fields, parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import battles, campaigns, read_transaction, write_transaction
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
    version: int | None = Field(None, ge=0)


class Allowance(Guarded):
    player: str
    allowance: int


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/history", Who.HOST)
def history(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        books = LedgerView(session, campaigns.find(session, campaign_id))
    return show("campaigns/history.html", books.history(request.args.get("page", 1, int)))


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/players/<int:number>", Who.HOST)
def player(campaign_id: str, number: int) -> ResponseReturnValue:
    with read_transaction() as session:
        books = LedgerView(session, campaigns.find(session, campaign_id))
    return show("campaigns/player.html", books.player(number, request.args.get("page", 1, int)))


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
    shown = {"pair": pair, "battle": battle_row, "version": len(loaded.campaign.entries)}
    return render_template(
        "campaigns/result.html", rules=loaded.campaign.rules, **campaign_heading_json(loaded.row), **shown
    )


@blueprint.post("/api/campaigns/<campaign_id>/purchases")
@allow(Who.HOST)
def purchase(campaign_id: str) -> ResponseReturnValue:
    order = parse_body(Order)

    def buy(_session: Session, loaded: LoadedCampaign) -> None:
        results.require_unchanged(loaded.campaign, order.version, Purchase, [order.player])
        loaded.campaign = loaded.campaign.buy(order.player, order.soldiers, order.mines)

    return _append(campaign_id, buy)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/results", Who.HOST)
def enter_result(campaign_id: str) -> ResponseReturnValue:
    require_pin(result := parse_body(Result))

    def enter(session: Session, loaded: LoadedCampaign) -> None:
        results.require_unchanged(loaded.campaign, result.version, BattleResult, result.players)
        results.enter(session, loaded, (result.players[0], result.players[1]), result.winner, result.battle)

    return _append(campaign_id, enter)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/entries/<int:number>/correct", Who.HOST)
def correct(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(fields := parse_body(Winner))

    def change(session: Session, loaded: LoadedCampaign) -> None:
        results.require_no_battle_behind(session, loaded.campaign, number)
        loaded.campaign = loaded.campaign.correct(number, fields.winner)

    return _append(campaign_id, change)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/entries/<int:number>/reverse", Who.HOST)
def reverse(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))

    def undo(session: Session, loaded: LoadedCampaign) -> None:
        results.require_no_battle_behind(session, loaded.campaign, number)
        loaded.campaign = loaded.campaign.reverse(number)

    return _append(campaign_id, undo)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/handicaps", Who.HOST)
def handicap(campaign_id: str) -> ResponseReturnValue:
    require_pin(fields := parse_body(Allowance))

    def change(_session: Session, loaded: LoadedCampaign) -> None:
        loaded.campaign = loaded.campaign.handicap(fields.player, fields.allowance)

    return _append(campaign_id, change)


def _append(campaign_id: str, change: Callable[[Session, LoadedCampaign], None]) -> ResponseReturnValue:
    with write_transaction() as session:
        with campaigns.changing(session, campaign_id) as loaded:
            change(session, loaded)
        return done(campaign_json(session, loaded), f"/campaigns/{campaign_id}", 201)
