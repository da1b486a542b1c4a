"""Drawing rounds, starting their battles, and the big screen with its clock."""

import time
from typing import Literal

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue
from pydantic import Field
from sqlalchemy.orm import Session

from rules.campaign.clock import Clock
from rules.campaign.rounds import Round
from webapp.access import Who, allow
from webapp.campaigns import rounds, season, store
from webapp.campaigns.planning import plan_then_change
from webapp.campaigns.routes.changing import change_campaign
from webapp.campaigns.views import battle_summary_json, campaign_heading_json, campaign_json, rounds_json
from webapp.fields import Fields, parse_body
from webapp.replies import done, is_api, page_and_api, show
from webapp.storage import campaigns, read_transaction, write_transaction
from webapp.storage.campaigns import LoadedCampaign

blueprint = Blueprint("rounds", __name__)

_MINUTE_S = 60


class Away(Fields):
    absent: list[str] = []  # noqa: RUF012 (pydantic copies it)


class NextRound(Away):
    number: int | None = None
    anyway: bool = False


class Pairing(Fields):
    south: str
    north: str
    screen: bool = False


class ClockOrder(Fields):
    do: Literal["start", "pause", "resume", "add", "clear"]
    minutes: int = Field(1, ge=1, le=240)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/rounds", Who.HOST)
def every_round(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
    return show("campaigns/rounds.html", campaign_heading_json(loaded.row) | {"rounds": rounds_json(loaded)})


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/rounds", Who.HOST)
def draw(campaign_id: str) -> ResponseReturnValue:
    """A page is asked first if the latest round still has fixtures to play. A client is not."""
    fields = parse_body(NextRound)
    absent = fields.absent if "absent" in fields.model_fields_set else None

    def pair_up(_session: Session, seen: LoadedCampaign) -> Round | None:
        rounds.require_next(seen, fields.number)
        ask = not (is_api() or fields.anyway or seen.in_knock_out) and rounds.still_to_play(seen)
        return None if ask else rounds.pair_up(seen, absent)

    def add(session: Session, loaded: LoadedCampaign, drawn: Round | None) -> ResponseReturnValue:
        if drawn:
            rounds.add(loaded, drawn)
        else:
            rounds.set_away(loaded, fields.absent)
        then = f"/campaigns/{campaign_id}{'' if drawn else '/rounds/next'}"
        return done(campaign_json(session, loaded), then, 201)

    return plan_then_change(campaign_id, pair_up, add)


@blueprint.get("/campaigns/<campaign_id>/rounds/next")
@allow(Who.HOST)
def ask_before_drawing(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        if not (unplayed := rounds.still_to_play(loaded)):
            return redirect(f"/campaigns/{campaign_id}", 303)
        return render_template("campaigns/unplayed.html", unplayed=unplayed, **campaign_json(session, loaded))


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/rounds/<int:number>/undo", Who.HOST)
def undo(campaign_id: str, number: int) -> ResponseReturnValue:
    return change_campaign(campaign_id, lambda db, loaded: rounds.undo(db, loaded, number), status=200)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/away", Who.HOST)
def away(campaign_id: str) -> ResponseReturnValue:
    fields = parse_body(Away)
    return change_campaign(campaign_id, lambda _, loaded: rounds.set_away(loaded, fields.absent))


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/battles", Who.HOST)
def start(campaign_id: str) -> ResponseReturnValue:
    fields = parse_body(Pairing)
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        battle_row = store.open_battle(session, loaded, fields.south, fields.north, on_screen=fields.screen)
    return done(battle_summary_json(battle_row), battle_row.path, 201)


@blueprint.get("/campaigns/<campaign_id>/screen")
@allow(Who.HOST)
def big_screen(campaign_id: str) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        shown = campaign_json(session, loaded) | season.season_json(loaded)
    return render_template("campaigns/screen.html", changes=loaded.row.version, **shown)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/clock", Who.HOST)
def set_clock(campaign_id: str) -> ResponseReturnValue:
    order = parse_body(ClockOrder)

    def change(_session: Session, loaded: LoadedCampaign) -> None:
        now_s, given_s, clock = time.time(), order.minutes * _MINUTE_S, loaded.row.clock
        loaded.row.clock = {
            "start": Clock(given_s, now_s),
            "pause": clock and clock.paused(now_s),
            "resume": clock and clock.resumed(now_s),
            "add": clock and clock.extended(now_s, given_s),
            "clear": None,
        }[order.do]

    return change_campaign(campaign_id, change, then="/screen")
