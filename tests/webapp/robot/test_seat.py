"""The Robot as an opponent, alone and in a campaign."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.webapp.club import buy, everything, open_store, points, start_campaign, stored
from tests.webapp.screen.screen import Screen, everything_told
from webapp.play.robot import opponent_in


@pytest.fixture
def screen(client):
    return Screen.open(client, robot="hard")


@pytest.fixture
def odd_club(client):
    """A campaign, and who sits its first round out."""
    campaign = start_campaign(client, ("Red", "Blue", "Green"))
    return campaign, client.post(f"{campaign}/rounds").json["round"]["bye"]


def challenge(client, campaign, player):
    reply = client.post(f"{campaign}/robot", json={"player": player, "level": "easy", "screen": True})
    return Screen(client, reply.json["id"])


def test_it_places_second_and_answers_each_turn_with_a_reason(client, screen):
    assert client.get(f"{screen.page}/robot-half").status_code == 404
    began = screen.place("south").json
    assert (began["players"]["north"], began["to_play"], len(began["soldiers"])) == (
        "Hard Robot",
        "south",
        10,
    )
    mine, robots = screen.act("pass").json["latest"]
    assert (mine["robot_says"], robots["side"]) == (None, "north")
    assert robots["robot_says"].startswith("My ")
    assert "The Robot says" in client.get(f"{screen.page}/replay?turn=2").text
    assert 'width="214mm"' in client.get(f"{screen.page}/robot-half").text


def test_nobody_plays_for_it(client, screen):
    assert list(screen.now["to_draw"]) == ["south"]
    assert screen.place("north", soldiers=screen.army("south")).status_code == 403
    screen.place("south")
    assert screen.act("resign", side="north").status_code == 403
    assert client.post("/api/battles", json={"south": "Easy Robot"}).status_code == 422


def test_it_starts_the_rematch_that_follows_its_defeat(client):
    screen = Screen.open(client, {"preset": "paper-war", "soldiers": ["soldier"]}, robot="easy")
    x, y = screen.place("south").json["soldiers"][1]["head"]
    assert screen.mark("attack", "s1", [x, -y]).json["result"] == "south"
    began = Screen(client, screen.post("rematch").json["id"]).place("south").json
    assert [turn["side"] for turn in began["latest"]] == ["north"]


def test_it_takes_the_odd_seat_of_a_round(client, odd_club):
    campaign, odd_one = odd_club
    assert "Play the Robot" in client.get(campaign.removeprefix("/api")).text
    screen = challenge(client, campaign, odd_one)
    assert challenge(client, campaign, odd_one).id == screen.id
    assert "Play the Robot" not in client.get(campaign.removeprefix("/api")).text
    assert client.get(f"{screen.api}/store/north").status_code == 403
    assert buy(client, screen.id, "south", "knight").json["status"] == "setup"
    assert points(client, campaign)[-1] < 5

    screen.place("south")
    screen.act("resign", side="south")
    this_round = client.get(campaign).json["round"]
    assert this_round["pairs"][-1] == {
        "players": [odd_one, "Easy Robot"],
        "played": True,
        "winner": "Easy Robot",
    }
    assert this_round["absent"] == []
    assert screen.post("rematch").json["status"] == "setup"

    following = client.post(f"{campaign}/rounds").json["round"]
    assert len(following["pairs"]) == 1
    assert following["bye"] not in (odd_one, "Easy Robot", None)


def test_in_a_campaign_it_is_always_the_second_player(client):
    campaign = start_campaign(client, ("Red", "Easy Robot", "Hard Robot"))
    assert Screen(client, open_store(client, campaign, "Easy Robot", "Red")).now["robot"] == "easy"
    refused = client.post(f"{campaign}/battles", json={"south": "Easy Robot", "north": "Hard Robot"})
    assert "must be a person" in refused.json["error"]


def test_its_seed_is_in_no_response_and_no_file(app, client, database, odd_club):
    screen = challenge(client, *odd_club)
    buy(client, screen.id, "south", "knight")
    screen.place("south")
    assert screen.act("pass").json["latest"][-1]["robot_says"]
    with client.get(f"{odd_club[0]}/export") as export, ZipFile(BytesIO(export.data)) as archive:
        exported = " ".join(archive.read(name).decode() for name in archive.namelist())
    seed = str(opponent_in(stored(database, screen.id)).seed)
    assert seed not in everything_told(app, client, screen.id) + exported + " ".join(everything(database))
