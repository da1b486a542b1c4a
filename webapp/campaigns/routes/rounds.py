"""Drawing rounds, and starting their battles."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.access import Who
from webapp.campaigns import rounds, store
from webapp.campaigns.views import battle_json, campaign_json
from webapp.fields import Fields, sent
from webapp.replies import done, twin
from webapp.storage import campaigns, writing

blueprint = Blueprint("rounds", __name__)


class NextRound(Fields):
    absent: list[str] = []  # noqa: RUF012 (pydantic copies it)
    number: int | None = None


class Pairing(Fields):
    south: str
    north: str
    screen: bool = False


@twin(blueprint, "POST", "/campaigns/<campaign_id>/rounds", Who.HOST)
def draw(campaign_id: str) -> ResponseReturnValue:
    fields = sent(NextRound)
    with writing() as session, campaigns.changing(session, campaign_id) as held:
        rounds.draw(held, fields.absent, fields.number)
        return done(campaign_json(session, held), f"/campaigns/{campaign_id}", 201)


@twin(blueprint, "POST", "/campaigns/<campaign_id>/rounds/<int:number>/undo", Who.HOST)
def undo(campaign_id: str, number: int) -> ResponseReturnValue:
    with writing() as session, campaigns.changing(session, campaign_id) as held:
        rounds.undo(session, held, number)
        return done(campaign_json(session, held), f"/campaigns/{campaign_id}")


@twin(blueprint, "POST", "/campaigns/<campaign_id>/battles", Who.HOST)
def start(campaign_id: str) -> ResponseReturnValue:
    fields = sent(Pairing)
    with writing() as session, campaigns.changing(session, campaign_id) as held:
        battle = store.open_battle(session, held, fields.south, fields.north, on_screen=fields.screen)
    return done(battle_json(battle), battle.path, 201)
