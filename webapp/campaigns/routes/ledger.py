"""Reading a campaign's ledger, and adding to it by hand."""

from collections.abc import Callable

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy.orm import Session

from rules.campaign import Outcome, Purchase
from webapp.access import Who, allow
from webapp.campaigns import results
from webapp.campaigns.books import Books
from webapp.campaigns.views import campaign_json, heading_json
from webapp.fields import Fields, sent
from webapp.pin import Guarded, require_pin
from webapp.replies import done, show, twin
from webapp.storage import battles, campaigns, reading, writing
from webapp.storage.campaigns import Held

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


@twin(blueprint, "GET", "/campaigns/<campaign_id>/history", Who.HOST)
def history(campaign_id: str) -> ResponseReturnValue:
    with reading() as session:
        books = Books(session, campaigns.find(session, campaign_id))
    return show("campaigns/history.html", books.history(request.args.get("page", 1, int)))


@twin(blueprint, "GET", "/campaigns/<campaign_id>/players/<int:number>", Who.HOST)
def player(campaign_id: str, number: int) -> ResponseReturnValue:
    with reading() as session:
        books = Books(session, campaigns.find(session, campaign_id))
    return show("campaigns/player.html", books.player(number, request.args.get("page", 1, int)))


@twin(blueprint, "GET", "/campaigns/<campaign_id>/entries/<int:number>", Who.HOST)
def entry(campaign_id: str, number: int) -> ResponseReturnValue:
    with reading() as session:
        held = campaigns.find(session, campaign_id)
        return show("campaigns/entry.html", heading_json(held.row) | Books(session, held).entry(number))


@blueprint.get("/campaigns/<campaign_id>/results")
@allow(Who.HOST)
def result_form(campaign_id: str) -> ResponseReturnValue:
    pair = (request.args.get("south", ""), request.args.get("north", ""))
    with reading() as session:
        held = campaigns.find(session, campaign_id)
        held.campaign.require_opponents(pair)
        battle = battles.unfinished_between(session, campaign_id, pair)
    shown = {"pair": pair, "battle": battle, "version": len(held.campaign.entries)}
    return render_template(
        "campaigns/result.html", rules=held.campaign.rules, **heading_json(held.row), **shown
    )


@blueprint.post("/api/campaigns/<campaign_id>/purchases")
@allow(Who.HOST)
def purchase(campaign_id: str) -> ResponseReturnValue:
    order = sent(Order)

    def buy(_session: Session, held: Held) -> None:
        results.require_unchanged(held.campaign, order.version, Purchase, [order.player])
        held.campaign = held.campaign.buy(order.player, order.soldiers, order.mines)

    return _append(campaign_id, buy)


@twin(blueprint, "POST", "/campaigns/<campaign_id>/results", Who.HOST)
def enter_result(campaign_id: str) -> ResponseReturnValue:
    require_pin(result := sent(Result))

    def enter(session: Session, held: Held) -> None:
        results.require_unchanged(held.campaign, result.version, Outcome, result.players)
        results.enter(session, held, (result.players[0], result.players[1]), result.winner, result.battle)

    return _append(campaign_id, enter)


@twin(blueprint, "POST", "/campaigns/<campaign_id>/entries/<int:number>/correct", Who.HOST)
def correct(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(fields := sent(Winner))

    def change(session: Session, held: Held) -> None:
        results.require_no_battle_behind(session, held.campaign, number)
        held.campaign = held.campaign.correct(number, fields.winner)

    return _append(campaign_id, change)


@twin(blueprint, "POST", "/campaigns/<campaign_id>/entries/<int:number>/reverse", Who.HOST)
def reverse(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(sent(Guarded))

    def undo(session: Session, held: Held) -> None:
        results.require_no_battle_behind(session, held.campaign, number)
        held.campaign = held.campaign.reverse(number)

    return _append(campaign_id, undo)


@twin(blueprint, "POST", "/campaigns/<campaign_id>/handicaps", Who.HOST)
def handicap(campaign_id: str) -> ResponseReturnValue:
    require_pin(fields := sent(Allowance))

    def change(_session: Session, held: Held) -> None:
        held.campaign = held.campaign.handicap(fields.player, fields.allowance)

    return _append(campaign_id, change)


def _append(campaign_id: str, change: Callable[[Session, Held], None]) -> ResponseReturnValue:
    with writing() as session:
        with campaigns.changing(session, campaign_id) as held:
            change(session, held)
        return done(campaign_json(session, held), f"/campaigns/{campaign_id}", 201)
