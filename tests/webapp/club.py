"""Campaigns and battles for tests, made the way the app makes them."""

import io
import random
from dataclasses import replace

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from rules.battle import Players, Resign
from rules.house import CLASSIC
from rules.record import Entry, Record
from rules.sheet import Side
from tests.rules.battle.random_play import legal_actions, random_setup
from webapp.play import saving
from webapp.storage import attachments, battles, rows
from webapp.storage.models import BattleRow

PHOTO = b"\xff\xd8 not much of a photo"


def start_campaign(client, players=("Red", "Blue"), **more):
    """Its path under /api."""
    answer = client.post("/api/campaigns", json={"name": "Club", "players": list(players), **more})
    assert answer.status_code == 201, answer.json
    return f"/api/campaigns/{answer.json['id']}"


def points(client, campaign):
    return [player["points"] for player in client.get(campaign).json["players"]]


def enter_result(client, campaign, one="Red", two="Blue", **more):
    """The first wins, unless a `winner` is given."""
    return client.post(f"{campaign}/results", json={"players": [one, two], "winner": one} | more)


def add_sheet(client, campaign, content):
    # Left to itself, the test client spools a large body to a file that it never closes.
    boundary, body = encode_multipart({"photo": FileStorage(io.BytesIO(content), "sheet")})
    return client.post(
        f"{campaign}/sheets", data=body, content_type=f'multipart/form-data; boundary="{boundary}"'
    )


def open_store(client, campaign, south="Red", north="Blue"):
    return client.post(f"{campaign}/battles", json={"south": south, "north": north}).json["id"]


def buy(client, battle_id, side, *soldiers, mines=0):
    return client.post(f"/api/battles/{battle_id}/store/{side}", json={"soldiers": soldiers, "mines": mines})


def bought_battle(client, campaign, south="Red", north="Blue"):
    """The south spends 12 and the north 5."""
    battle_id = open_store(client, campaign, south, north)
    buy(client, battle_id, "south", "knight", "archer", mines=1)
    assert buy(client, battle_id, "north", "ninja").json["status"] == "setup"
    return battle_id


def lone_battle(database, south="Red", north="Blue"):
    with database.writing() as session:
        row = battles.create(session, south, north, CLASSIC)
        row.options = {"kept": "by a rematch"}
        return row.id


def random_record(turns, seed=0, players=Players("Blue", "Red")):  # noqa: B008
    chance = random.Random(seed)
    setup = replace(random_setup(chance), players=players)
    return Record.begin(setup, CLASSIC).extended(map(Entry, legal_actions(chance, setup, CLASSIC, turns)))


def fight(database, battle_id, winner="south", turns=4, seed=0):
    """Random turns with a photo, and then the loser resigns. With no winner it is left unfinished."""
    record = random_record(turns, seed, stored(database, battle_id).players)
    if winner and not record.battle.result:
        record = record.add(Resign(side=Side(winner).enemy))
    with database.writing() as session:
        saving.save_record(session, rows.for_update(session, BattleRow, battle_id, None), record)
        attachments.put(session, battle_id, "turn-1.jpg", PHOTO)
    return battle_id


def amend(database, battle_id, *items):
    with database.writing() as session:
        battle = rows.for_update(session, BattleRow, battle_id, None)
        saving.save_record(session, battle, battles.record_of(battle).extended(map(Entry, items)))


def stored(database, battle_id):
    with database.reading() as session:
        return session.get(BattleRow, battle_id)


def everything(database):
    """Every row of every table."""
    with database.reading() as session:
        return list(session.connection().connection.iterdump())


def whole_term(client, database, players=("Red", "Blue", "Green"), **more):
    """A campaign with every kind of entry, and a battle at every stage."""
    red, blue, green = players[:3]
    campaign = start_campaign(client, players, rules={"victor_bonus": 7}, **more)
    first = fight(database, bought_battle(client, campaign, red, blue), turns=12)
    client.post(f"{campaign}/rounds")
    entry = client.post(f"{campaign}/results", json={"players": [blue, green], "winner": None}).json[
        "version"
    ]
    client.post(f"{campaign}/entries/{entry}/correct", json={"winner": green})
    client.post(f"{campaign}/handicaps", json={"player": green, "allowance": 40})
    client.post(f"/api/battles/{bought_battle(client, campaign, green, red)}/delete")
    fight(database, client.post(f"/api/battles/{first}/rematch").json["id"], winner=None)
    buy(client, open_store(client, campaign, green, blue), "south", "barbarian")
    client.post(f"{campaign}/purchases", json={"player": red, "soldiers": ["medic"]})
    return campaign
