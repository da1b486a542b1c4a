"""Drawing rounds, and starting their battles."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.access import Who
from webapp.campaigns import rounds, store
from webapp.campaigns.views import battle_summary_json, campaign_json
from webapp.fields import Fields, parse_body
from webapp.replies import done, page_and_api
from webapp.storage import campaigns, write_transaction

blueprint = Blueprint("rounds", __name__)


class NextRound(Fields):
    absent: list[str] = []  # noqa: RUF012 (pydantic copies it)
    number: int | None = None


class Pairing(Fields):
    south: str
    north: str
    screen: bool = False


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/rounds", Who.HOST)
def draw(campaign_id: str) -> ResponseReturnValue:
    fields = parse_body(NextRound)
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        rounds.require_next(loaded, fields.number)
        rounds.draw(loaded, fields.absent if "absent" in fields.model_fields_set else None)
        return done(campaign_json(session, loaded), f"/campaigns/{campaign_id}", 201)


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/rounds/<int:number>/undo", Who.HOST)
def undo(campaign_id: str, number: int) -> ResponseReturnValue:
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        rounds.undo(session, loaded, number)
        return done(campaign_json(session, loaded), f"/campaigns/{campaign_id}")


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/battles", Who.HOST)
def start(campaign_id: str) -> ResponseReturnValue:
    fields = parse_body(Pairing)
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        battle_row = store.open_battle(session, loaded, fields.south, fields.north, on_screen=fields.screen)
    return done(battle_summary_json(battle_row), battle_row.path, 201)
