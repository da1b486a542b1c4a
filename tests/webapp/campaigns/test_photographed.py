"""A campaign's battles on paper: the sheet against the store, and their photos in an import."""

import json
import random

import pytest

from tests.webapp.battles.table import Table
from tests.webapp.campaigns.exports import exported, imported, replacing, rewritten
from tests.webapp.club import buy, everything, open_store, start_campaign
from tests.webapp.screen.screen import Screen

DRAWN = ("knight", "ninja", "archer")
JUNK = [None, -1, 0, 7, 10**30, 1e-300, "", "nan", "Red", [], {}, [[0, 0]], True]


def bought(client, campaign, south=DRAWN, players=("Red", "Blue")):
    battle_id = open_store(client, campaign, *players)
    buy(client, battle_id, "south", *south)
    buy(client, battle_id, "north", *DRAWN)
    return Table(client, battle_id)


def test_the_drawn_sheet_is_checked_against_the_bought_army(client):
    table = bought(client, start_campaign(client, rules="sudden-death"), (*DRAWN, "barbarian"))
    reply = table.upload(0)
    while reply.json["question"]["topic"] != "setup":
        reply = table.post("answer", answer=reply.json["question"]["answers"][0]["key"])
    text = reply.json["question"]["text"]
    assert all(word in text for word in ("Red", "Barbarian"))
    assert "Blue" not in text
    after = table.post("answer", answer="redraw").json
    assert (after["status"], after["outcome"]["status"]) == ("setup", "redraw")


@pytest.fixture
def export(client):
    """One battle is under way, one awaits an answer, and one on the screen awaits its second army."""
    campaign = start_campaign(client, ["Red", "Blue", "Green"], rules="sudden-death")
    under_way = bought(client, campaign)
    under_way.show(0)
    under_way.show(1)
    assert bought(client, campaign, players=("Red", "Green")).upload(0).json["question"]
    new = {"south": "Blue", "north": "Green", "screen": True}
    screen = Screen(client, client.post(f"{campaign}/battles", json=new).json["id"])
    for side in ("south", "north"):
        buy(client, screen.id, side, "knight")
    assert screen.place("south").status_code == 200
    return exported(client, campaign)


def damaged(chance):
    """Overwrites or removes one value somewhere inside each battle's `state`, or leaves that battle be."""

    def edit(path, data):
        if not path.endswith("battle.json") or chance.random() < 0.4:
            return path, data
        document = json.loads(data)
        parent = document["state"]
        while True:
            key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.95):
                break
            parent = parent[key]
        if chance.random() < 0.2:
            del parent[key]
        else:
            parent[key] = chance.choice(JUNK)
        return path, json.dumps(document)

    return edit


def use(table):
    """A traceback would be raised through the test client."""
    for path in (table.page, f"{table.page}/board", table.api, f"{table.api}/turns"):
        assert table.client.get(path).status_code == 200
    for path in ("question.jpg", "turns/1/evidence.jpg"):
        table.client.get(f"{table.api}/{path}")
    table.client.post(f"{table.api}/sketch")
    if table.now["question"]:
        table.post("answer", answer="bottom")
    else:
        table.act("pass", side="north")
    assert table.client.get(table.page).status_code == 200


def test_a_damaged_state_is_explained_or_can_be_played_on(client, database, export):
    before = everything(database)
    for spoil, message in [
        (replacing("battle.json", b'"photos":[', b'"photos":[7,'), 'damaged at "photos"'),
        (replacing("battle.json", b'"outline":[', b'"outline":[7,'), "awaits an answer"),
        (replacing("battle.json", b'"kind":"knight"', b'"kind":"troll"'), "not in the rules"),
        (lambda content: rewritten(content, lambda *each: None if "sheet-1" in each[0] else each), "photo 1"),
    ]:
        assert message in imported(client, spoil(export)).json["error"]
    assert everything(database) == before

    chance, statuses = random.Random(0), set()
    for _ in range(25):
        answer = imported(client, rewritten(export, damaged(chance)))
        statuses.add(answer.status_code)
        if answer.status_code == 422:
            assert "Export the campaign again" in answer.json["error"]
        else:
            for battle in answer.json["open_battles"]:
                use(Table(client, battle["id"]))
    assert statuses == {201, 422}
