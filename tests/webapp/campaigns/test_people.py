"""Renaming, retiring and forgetting."""

import re

import pytest

from tests.webapp.battles.table import Table
from tests.webapp.club import (
    bought_battle,
    enter_result,
    everything,
    fight,
    lone_battle,
    points,
    start_campaign,
    stored,
    whole_term,
)


@pytest.fixture
def campaign(client, database):
    return whole_term(client, database, ("Redd", "Blue", "Green"))


def test_a_new_name_replaces_the_old_everywhere_and_changes_no_figure(client, database, campaign):
    before = client.get(campaign).text
    renamed = client.post(f"{campaign}/players/1/rename", json={"name": " Scarlet "})
    assert (renamed.status_code, "Redd" in str(everything(database))) == (201, False)
    unchanging = ("players", "standings", "round", "open_battles")
    expected = client.application.json.loads(before.replace("Redd", "Scarlet"))
    assert [renamed.json[key] for key in unchanging] == [expected[key] for key in unchanging]
    battle_id = client.get(f"{campaign}/history").json["results"][-1]["battle"]
    assert "Scarlet" in client.get(f"/api/battles/{battle_id}/turns").text
    assert Table(client, battle_id).act("take_back").status_code == 200


def test_a_chosen_name_of_a_campaign_outlasts_a_rename_but_not_forgetting(client, database):
    campaign = start_campaign(client, name="Red Class")
    for name in ("Rose", "Rosa"):
        assert client.post(f"{campaign}/players/1/rename", json={"name": name}).json["name"] == "Red Class"
    assert client.post(f"{campaign}/players/1/forget").json["name"] == "Former player 1 Class"
    assert not re.search("Red|Ros[ea]", str(everything(database)))


def test_a_campaign_that_began_as_a_battle_follows_its_players_names(client, database):
    battle = client.post(f"/api/battles/{fight(database, lone_battle(database))}/shop").json
    renamed = client.post(f"/api/campaigns/{battle['campaign']}/players/2/rename", json={"name": "Sky"})
    assert renamed.json["name"] == "Red v Sky"


@pytest.mark.parametrize(("name", "status"), [("blue", 422), ("", 422), ("Hard Robot", 422), ("REDD", 201)])
def test_a_name_must_be_free(client, campaign, name, status):
    assert client.post(f"{campaign}/players/1/rename", json={"name": name}).status_code == status
    assert client.post(f"{campaign}/players/9/rename", json={"name": "New"}).status_code == 404


@pytest.mark.parametrize("name", ["knight", "south", "s1", "head", "25.4 mm"])
def test_a_name_that_is_also_a_word_of_the_record_spoils_nothing(client, database, name):
    campaign = start_campaign(client, (name, "Blue"))
    table = Table(client, fight(database, bought_battle(client, campaign, name), turns=12))
    before = table.now["soldiers"]
    assert client.post(f"{campaign}/players/1/rename", json={"name": "Red"}).status_code == 201
    assert (table.now["soldiers"], table.now["standing"]) == (before, "Red has won.")


def test_a_retired_player_keeps_their_results_and_is_not_paired_until_they_return(client):
    campaign = start_campaign(client, ("Red", "Blue", "Green"))
    enter_result(client, campaign)
    assert client.post(f"{campaign}/players/1/retire").json["standings"][0]["wins"] == 1
    drawn = client.post(f"{campaign}/rounds").json["round"]
    assert (drawn["pairs"][0]["players"], drawn["bye"], drawn["absent"]) == (["Blue", "Green"], None, [])
    assert (
        "retired" in client.post(f"{campaign}/battles", json={"south": "Red", "north": "Blue"}).json["error"]
    )
    client.post(f"{campaign}/players/1/return")
    assert client.post(f"{campaign}/rounds").json["round"]["bye"]


def test_forgetting_keeps_the_others_results_and_points(client, database, campaign):
    before, history = points(client, campaign), client.get(f"{campaign}/history").json["results"]
    for _ in range(2):
        assert client.post(f"{campaign}/players/1/forget").json["players"][0]["name"] == "Former player 1"
    assert (points(client, campaign), "Redd" in str(everything(database))) == (before, False)
    assert [line["text"] for line in client.get(f"{campaign}/history").json["results"]] == [
        line["text"].replace("Redd", "Former player 1") for line in history
    ]
    assert [award["name"] for award in client.get(f"{campaign}/awards").json["awards"]] == ["Green", "Blue"]
    assert client.post(f"{campaign}/players/1/rename", json={"name": "Redd"}).status_code == 409


def test_the_teacher_says_where_else_the_name_is_the_same_child(client, database):
    this, same, other = (start_campaign(client, name="Red's club") for _ in range(3))
    lone = fight(database, lone_battle(database))
    client.post(
        f"{this}/players/1/forget",
        json={"other_campaigns": [same.rpartition("/")[2]], "keep_other_battles": True},
    )
    names = [client.get(path).json["name"] for path in (this, same, other)]
    assert (names, stored(database, lone).south) == (["Former player 1's club"] * 2 + ["Red's club"], "Red")
    client.post(f"{other}/players/1/forget")
    client.post(f"{other}/players/2/forget")
    assert Table(client, lone).now["players"] == {"south": "Former player 1", "north": "Former player 2"}


def test_a_child_is_forgotten_in_the_side_games_too(client, database):
    campaign = start_campaign(client, ("Zebedee", "Blue"))
    start = {"game": "kattelox", "options": {"seat_1": "Blue", "seat_2": "zebedee"}, "seed": 1}
    before = client.post("/api/side/games", json=start).json
    assert "1 game outside" in client.get(f"{campaign.removeprefix('/api')}/players/1/forget").text
    client.post(f"{campaign}/players/1/forget")
    assert "ebedee" not in str(everything(database))
    after = client.get(f"/api/side/games/{before['id']}").json
    assert str(after["board"]) == str(before["board"]).replace("zebedee", "Former player 1")


def test_a_correction_can_be_undone_after_a_rename(client, database):
    campaign = start_campaign(client)
    table = Table(client, fight(database, bought_battle(client, campaign), winner=None))
    lives = table.lives
    assert table.post("lives", lives=dict.fromkeys(lives, 1)).json["undo"] == "lives"
    client.post(f"{campaign}/players/1/rename", json={"name": "Rose"})
    assert (table.act("undo").status_code, table.lives) == (200, lives)


def test_a_rename_leaves_the_old_name_in_no_request(client, database, phone_client):
    campaign = start_campaign(client, ("Zebedee", "Blue"))
    battle_id = fight(database, bought_battle(client, campaign, "Zebedee"), winner=None)
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    assert Table(phone_client("south", battle_id), battle_id).act("call_time").status_code == 202
    client.post(f"{campaign}/players/1/rename", json={"name": "Zed", "pin": "1234"})
    kept = str(everything(database))
    assert ("Zebedee" in kept, b"Zebedee".hex().upper() in kept) == (False, False)
