"""Pencil on one half, and the Robot on the other."""

from tests.webapp.battles.table import Table
from tests.webapp.robot.sheets import NEW_BATTLE, photos


def sides_of(turns):
    return [turn["side"] for turn in turns if turn["side"]]


def test_a_battle_on_a_half_empty_sheet(client):
    table = Table(client, client.post("/api/battles", json=NEW_BATTLE).json["id"])
    assert "Nobody is on Ann's half" in table.show(photos()[0], half="top")["messages"][0]
    began = table.show(photos()[0], half="bottom")
    assert [own["side"] for own in began["soldiers"]] == ["south", "south", "north", "north"]

    first = table.show(photos()[1])
    assert sides_of(first["latest"]) == ["south", "north"]
    assert [bool(turn["robot_says"]) for turn in first["latest"]] == [False, True]

    # A forgotten photo does not cost the Robot its turn.
    later = table.show(photos()[3])["latest"]
    assert sides_of(later) == ["south", "north"] * 2
    assert all(turn["robot_says"] for turn in later if turn["side"] == "north")
    assert [turn["do"] for turn in later if turn["side"] == "south"] == ["attack"] * 2

    before = table.now
    fresh = table.answer_all(table.upload(photos()[0], purpose="fresh_sheet"))
    assert [turn["do"] for turn in fresh["latest"]] == ["fresh_sheet"]
    assert fresh["soldiers"][2:] == before["soldiers"][2:]

    robots = fresh["soldiers"][2]["id"]
    assert table.act("set_life", piece=robots, life=0).json["paperwork"] == []
    table.act("pass", side="south")
    assert "taken back too" in client.get(table.page).text
    assert table.act("take_back").json["to_play"] == "south"
    log = client.get(f"{table.api}/turns").json["turns"]
    assert [turn["taken_back"] for turn in log[-5:]] == [False, True, True, False, False]


def test_when_it_opens_a_rematch_with_a_hit_the_player_is_told_what_to_write_and_may_set_up_again(client):
    # From anywhere, and with an X as wide as a hand, it cannot miss.
    sure_to_hit = {"cross_radius": "50 mm", "kinds": {"knight": {"reach": "anywhere"}}}
    new = NEW_BATTLE | {"rules": NEW_BATTLE["rules"] | sure_to_hit}
    first = Table(client, client.post("/api/battles", json=new).json["id"])
    for soldier in first.show(photos()[0], half="bottom")["soldiers"][2:]:
        first.act("set_life", piece=soldier["id"], life=0)
    table = Table(client, client.post(f"{first.api}/rematch").json["id"])

    began = table.show(photos()[0], half="bottom")
    assert sides_of(began["latest"]) == ["north"]
    assert began["paperwork"][0].startswith("Write 4 beside Ann's Knight")
    again = table.answer_all(table.upload(photos()[0], purpose="setup"), half="bottom")
    assert sides_of(again["latest"]) == ["north"]

    table.act("pass", side="south")
    assert table.upload(photos()[0], purpose="setup").status_code == 409
