"""What the players declare, tap in or put right, and who may."""

import pytest

from rules.record import read_record
from tests.webapp import club
from tests.webapp.battles.table import Table
from webapp.play import saving
from webapp.storage import rows
from webapp.storage.models import BattleRow

BESIEGED = """{"format": 1, "first": "south", "sheet": [[-100, -140], [100, -140], [100, 140], [-100, 140]],
  "soldiers": [{"id": "k", "kind": "knight", "head": [0, 60], "life": 1},
    {"id": "m", "kind": "medic", "head": [-50, 60]}, {"id": "n", "kind": "ninja", "head": [30, -60]}],
  "forts": [{"outline": [[5, 50], [45, 50], [45, 90], [5, 90]]}]}"""


def strike(table, side, part="head", allow=False):
    """That side's Knight hits the other Knight."""
    enemy = "north" if side == "south" else "south"
    hits = [{"piece": table.soldier(enemy, "knight")["id"], "part": part}]
    return table.act("strike", allow, by=table.soldier(side, "knight")["id"], hits=hits)


def test_a_battle_needs_no_typing(client):
    reply = client.post("/api/battles")
    assert (reply.status_code, reply.json["players"]) == (201, {"south": "Green", "north": "Blue"})
    assert reply.json["to_draw"]["south"]["soldiers"] == ["knight", "knight", "ninja", "ninja", "archer"]
    assert [each["id"] for each in client.get("/api/battles").json["battles"]] == [reply.json["id"]]
    assert Table(client, reply.json["id"]).act("pass", side="south").status_code == 409


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ({"south": "Ann", "north": " ann"}, "same name"),
        ({"south": "x" * 61}, "60 characters"),
        ({"north": "two\nlines"}, "line breaks"),
        ({"rules": "clasic"}, "classic"),
        ({"rules": {"kinds": {"dragon": {"life": 3}}}}, "a new kind needs"),
        ({"rule": "classic"}, "rules"),
    ],
)
def test_a_bad_new_battle_says_what_to_change(client, body, advice):
    reply = client.post("/api/battles", json=body)
    assert reply.status_code == 422
    assert advice in reply.json["error"]
    assert client.get("/api/battles").json["battles"] == []


@pytest.mark.parametrize(
    "action",
    [
        None,
        {"do": "fly"},
        {"do": "pass"},
        {"do": "pass", "side": "south", "twice": True},
        {"do": "take_back"},
        {"do": "strike", "by": "nobody"},
        {"do": "strike", "by": "s1", "hits": [{"piece": "nothing"}]},
        {"do": "set_life", "piece": "s1", "life": 10**30},
        {"do": "set_life", "piece": "s1\0", "life": 1},
        {"do": "overrule", "turn": 7},
        {"do": "base", "side": "south"},
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(table, action):
    before = table.now
    reply = table.post("actions", action=action)
    assert reply.status_code == 422
    assert reply.json["error"]
    assert table.now == before


def test_a_write_must_name_the_version_it_saw(table):
    seen = table.now["version"]
    replies = [
        table.post("actions", version=seen, action={"do": "pass", "side": side})
        for side in ("south", "north")
    ]
    assert [reply.status_code for reply in replies] == [200, 409]
    assert table.client.post(f"{table.api}/actions", json={"action": {"do": "pass"}}).status_code == 422
    assert table.upload(b"", version="").status_code == 422
    assert table.now["turns"] == 1


def test_an_illegal_turn_stands_only_if_it_is_allowed(table):
    strike(table, "south", "arm")
    assert "Arm hurt: 2 turns" in table.client.get(table.page).text
    refused = strike(table, "north").json
    assert (refused["reason"], refused["allowable"]) == ("hurt_arm", True)
    assert "against the rules" in strike(table, "north", allow=True).json["latest"][0]["text"]


def test_an_overrule_is_previewed_and_then_logged(table):
    strike(table, "south")
    miss = {"do": "overrule", "turn": 1, "hits": []}
    changes = table.client.post(f"{table.api}/preview", json={"action": miss}).json["changes"]
    assert "Blue's Knight: 2 life becomes 3 life." in changes
    assert table.now["turns"] == 1
    assert table.act(**miss).json["paperwork"] == ["Write 3 beside Blue's Knight."]
    table.act("set_life", piece=table.soldier("south", "ninja")["id"], life=1)
    table.act("take_back")
    log = table.client.get(f"{table.api}/turns").json["turns"]
    assert [turn["do"] for turn in log] == ["strike", "overrule", "set_life", "take_back"]
    assert [turn["taken_back"] for turn in log] == [False, False, True, False]
    for turn in range(5):
        assert table.client.get(f"{table.page}/replay?turn={turn}").status_code == 200


@pytest.mark.parametrize(
    ("action", "result"),
    [
        ({"do": "resign", "side": "south"}, "north"),
        ({"do": "agree_draw"}, "draw"),
        ({"do": "call_time"}, "south"),
    ],
)
def test_every_ending_leads_to_the_victory_page(table, action, result):
    strike(table, "south")
    assert table.act(**action).json["result"] == result
    page = table.client.get(table.page).text
    assert "Rematch" in page
    assert "Go to the store" in page
    assert table.upload(1).status_code == 409
    assert table.act("take_back").json["status"] == "playing"


def test_a_seat_plays_only_its_own_side_and_a_spectator_none(table, phone_client):
    seat, watcher = (Table(phone_client(role, table.id), table.id) for role in ("north", "spectator"))
    assert seat.act("resign", side="south").status_code == 403
    assert strike(seat, "south").status_code == 403
    assert strike(seat, "north").status_code == 200
    assert seat.act("pass").status_code == 403
    assert watcher.act("pass").status_code == 403
    assert watcher.client.get(table.page).location.endswith("/board")


def test_a_desk_from_a_newer_release_is_left_alone(table, database):
    version = table.now["version"]
    with database.writing() as session:
        rows.find(session, BattleRow, table.id).state = {"desk": {"format": 2}}
    reply = table.client.post(
        f"{table.api}/actions", json={"version": version, "action": {"do": "agree_draw"}}
    )
    assert reply.status_code == 409
    assert "newer Foldwar" in table.client.get(table.page).text


def test_heal_and_base_are_buttons(client, database):
    table = Table(client, club.lone_battle(database))
    with database.writing() as session:
        saving.save_record(session, rows.find(session, BattleRow, table.id), read_record(BESIEGED))
    page = client.get(table.page).text
    assert "Medic heals Knight" in page
    assert 'data-do="base"' in page
    assert table.act("heal", by="m", target="k").json["forts"] == [
        {"id": "fort-1", "side": "south", "life": 7}
    ]
    table.act("pass")
    table.act("base")
    assert table.lives["k"] == 4
