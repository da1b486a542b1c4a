"""Letting phones in, and shutting them out."""

from flask import Blueprint, abort, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from webapp import access, keys
from webapp.access import Who, allow
from webapp.campaigns import rounds
from webapp.campaigns.views import campaign_heading_json
from webapp.fields import parse_body
from webapp.keys import Role
from webapp.phones import agreement, codes, hands_free
from webapp.phones.lan import current_lan
from webapp.pin import Guarded, require_pin
from webapp.replies import done, page_and_api, show
from webapp.storage import battles, campaigns, read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow, CampaignRow, Json

blueprint = Blueprint(
    "phones", __name__, template_folder="templates", static_folder="static", static_url_path="/static/phones"
)
blueprint.add_app_template_filter(codes.qr_image)
blueprint.register_blueprint(hands_free.blueprint)
blueprint.register_blueprint(agreement.blueprint)

_MOST_KEYS = 12
_KEEP_KEYS_S = 365 * 24 * 3600


@blueprint.get("/join/<token>")
@allow(Who.ANYONE)
def join(token: str) -> ResponseReturnValue:
    with read_transaction() as session:
        key = keys.verify(session, token)
        battle_row = battles.latest_at_table(session, key.table_id) if key else None
    if key is None or (battle_row is None and key.role is not Role.HOST):
        abort(403, 'That code no longer works. On the laptop, press "Use a phone" and scan the new one.')
    current_lan().scans[key.table_id] += 1
    response = redirect(battle_row.path if battle_row else "/", 303)
    held = dict.fromkeys([token, *access.held_tokens()])
    # The host's key goes first, so that no number of later scans pushes it out.
    tokens = sorted(held, key=lambda each: not each.startswith(Role.HOST))[:_MOST_KEYS]
    response.set_cookie(access.KEY_COOKIE, ".".join(tokens), _KEEP_KEYS_S, httponly=True, samesite="Lax")
    return response


@page_and_api(blueprint, "GET", "/battles/<battle_id>/phones", Who.LAPTOP)
def battle_codes(battle_id: str) -> ResponseReturnValue:
    return show("phones/battle.html", _battle_codes(battle_id))


@page_and_api(blueprint, "POST", "/battles/<battle_id>/phones", Who.LAPTOP)
def invite_to_battle(battle_id: str) -> ResponseReturnValue:
    current_lan().invite()
    return done(_battle_codes(battle_id), request.path)


@page_and_api(blueprint, "GET", "/campaigns/<campaign_id>/phones", Who.LAPTOP)
def round_codes(campaign_id: str) -> ResponseReturnValue:
    return show("phones/round.html", _round_codes(campaign_id))


@page_and_api(blueprint, "POST", "/campaigns/<campaign_id>/phones", Who.LAPTOP)
def invite_to_round(campaign_id: str) -> ResponseReturnValue:
    with write_transaction() as session, campaigns.changing(session, campaign_id) as loaded:
        rounds.open_battles(session, loaded)
    current_lan().invite()
    return done(_round_codes(campaign_id), request.path)


@page_and_api(blueprint, "GET", "/phones", Who.LAPTOP)
def host_code() -> ResponseReturnValue:
    return show("phones/host.html", _host_code())


@page_and_api(blueprint, "POST", "/phones", Who.LAPTOP)
def invite_host() -> ResponseReturnValue:
    current_lan().invite()
    return done(_host_code(), request.path)


@page_and_api(blueprint, "POST", "/phones/stop", Who.LAPTOP)
def stop() -> ResponseReturnValue:
    current_lan().stop()
    return done(codes.network(), "/settings")


@page_and_api(blueprint, "POST", "/phones/forget", Who.LAPTOP)
def forget() -> ResponseReturnValue:
    require_pin(parse_body(Guarded))
    with write_transaction() as session:
        keys.revoke_all(session)
    current_lan().scans.clear()
    current_lan().stop()
    return done(codes.network(), "/settings")


@blueprint.get("/api/phones/scans")
@allow(Who.LAPTOP)
def scans() -> ResponseReturnValue:
    """How many codes were scanned: for the battle named by ?battle=, or else in all."""
    if battle_id := request.args.get("battle"):
        with read_transaction() as session:
            return jsonify(scans=current_lan().scans[rows.find(session, BattleRow, battle_id).table_id])
    return jsonify(scans=sum(list(current_lan().scans.values())))


def _battle_codes(battle_id: str) -> Json:
    network = codes.network()
    with write_transaction() as session:
        return network | codes.battle_links(session, network["url"], rows.find(session, BattleRow, battle_id))


def _round_codes(campaign_id: str) -> Json:
    network = codes.network()
    with write_transaction() as session:
        row = rows.find(session, CampaignRow, campaign_id)
        tables = [
            codes.battle_links(session, network["url"], each) for each in battles.unfinished(session, row.id)
        ]
    return network | campaign_heading_json(row) | {"battles": tables}


def _host_code() -> Json:
    network = codes.network()
    with write_transaction() as session:
        return network | {"link": codes.host_link(session, network["url"])}
