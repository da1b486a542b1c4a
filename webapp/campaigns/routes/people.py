"""A campaign's players: their pages, and joining, renaming, retiring and forgetting."""

from flask import Blueprint, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from rules.campaign.roster import Roster, parse_roster
from webapp.access import Who, allow
from webapp.campaigns import forgetting, people
from webapp.campaigns.ledger_view import LedgerView
from webapp.campaigns.photos import Photos
from webapp.campaigns.routes.changing import change_campaign
from webapp.campaigns.views import campaign_heading_json, campaign_json
from webapp.fields import Fields, parse_body
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import campaigns, read_transaction
from webapp.storage.campaigns import LoadedCampaign

blueprint = Blueprint("people", __name__)

_PLAYER = "/campaigns/<campaign_id>/players/<int:number>"
_ROWS_PREVIEWED = 40


class Names(Fields):
    """A list of `players`, or a pasted `roster` with what the teacher says of its columns."""

    players: list[str] = []  # noqa: RUF012 (pydantic copies it)
    roster: str = ""
    columns: list[int] = []  # noqa: RUF012
    heading: bool | None = None

    def table(self) -> Roster:
        return parse_roster(self.roster, self.columns, self.heading)

    def names(self) -> list[str]:
        return [*self.players, *self.table().names()]


class NewName(Guarded):
    name: str


class Forgetting(Guarded):
    keep_other_battles: bool = False
    other_campaigns: list[str] = []  # noqa: RUF012


@blueprint.post("/api/roster")
@allow(Who.HOST)
def preview_roster() -> ResponseReturnValue:
    """Where the column of names must be chosen, the refusal comes with the table to choose from."""
    fields = parse_body(Names)
    roster = fields.table()
    table = {"headings": roster.headings, "rows": roster.rows[:_ROWS_PREVIEWED], "columns": roster.columns}
    if question := roster.question():
        return jsonify(error=question, **table), 422
    return jsonify(players=fields.names(), **table)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/players", Who.HOST)
def join(campaign_id: str) -> ResponseReturnValue:
    if not (names := parse_body(Names).names()):
        abort(422, "Nobody was named. Type the new players, one on each line.")

    def change(_session: Session, loaded: LoadedCampaign) -> None:
        for name in names:
            loaded.campaign = loaded.campaign.join(name)

    return change_campaign(campaign_id, change)


@page_and_api(blueprint, "GET", _PLAYER, Who.HOST)
def player(campaign_id: str, number: int) -> ResponseReturnValue:
    with read_transaction() as session:
        view = LedgerView(session, campaigns.find(session, campaign_id))
        return show("campaigns/player.html", view.player(number, request.args.get("page", 1, int)))


@page_and_api(blueprint, "POST", f"{_PLAYER}/rename", Who.HOST)
def rename(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(fields := parse_body(NewName))
    loaded = people.rename(campaign_id, number, fields.name)
    with read_transaction() as session:
        return done(campaign_json(session, loaded), f"/campaigns/{campaign_id}/players/{number}", 201)


@page_and_api(blueprint, "POST", f"{_PLAYER}/<any(retire, return):operation>", Who.HOST)
def retire(campaign_id: str, number: int, operation: str) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))

    def change(session: Session, loaded: LoadedCampaign) -> None:
        name = people.player_numbered(loaded, number)
        if operation == "retire":
            people.retire(session, loaded, name)
        else:
            people.bring_back(loaded, name)

    return change_campaign(campaign_id, change, then=f"/players/{number}")


@blueprint.get(f"{_PLAYER}/forget")
@allow(Who.HOST)
def ask_before_forgetting(campaign_id: str, number: int) -> ResponseReturnValue:
    with read_transaction() as session:
        loaded = campaigns.find(session, campaign_id)
        name = people.player_numbered(loaded, number)
        shown = {"player": name, "number": number, "namesakes": forgetting.namesakes(session, loaded, name)}
    return render_template("campaigns/forget.html", **campaign_heading_json(loaded.row), **shown)


@page_and_api(blueprint, "POST", f"{_PLAYER}/forget", Who.HOST)
def forget(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(fields := parse_body(Forgetting))
    forgetting.forget(campaign_id, number, fields.other_campaigns, lone_games=not fields.keep_other_battles)
    with read_transaction() as session:
        body = campaign_json(session, campaigns.find(session, campaign_id))
    return done(body, f"/campaigns/{campaign_id}", 201)


@page_and_api(blueprint, "POST", f"{_PLAYER}/drop-photos", Who.HOST)
def drop_photos(campaign_id: str, number: int) -> ResponseReturnValue:
    require_pin(parse_body(Guarded))

    def change(session: Session, loaded: LoadedCampaign) -> None:
        Photos.of(session, campaign_id, people.player_numbered(loaded, number)).drop(session)

    return change_campaign(campaign_id, change, then=f"/players/{number}", erases=True)
