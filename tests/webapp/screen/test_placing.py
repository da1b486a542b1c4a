"""Placing armies in secret."""

import pytest

from tests.webapp.battles.table import Table
from tests.webapp.screen.screen import SOUTH_XS, Screen, everything_told


def shows_the_army(text):
    return any(str(abs(x)) in text for x in SOUTH_XS)


@pytest.mark.parametrize("role", ["north", "spectator", "battle", "host"])
def test_no_response_gives_an_army_away_until_both_are_placed(app, client, phone_client, role):
    screen = Screen.open(client)
    asker = phone_client(role, screen.id)
    assert not shows_the_army(screen.place("south").text)
    assert not shows_the_army(everything_told(app, asker, screen.id))
    assert screen.now["placed"] == ["south"]

    screen.place("north", soldiers=[own | {"at": [0, -50]} for own in screen.army("north")])
    assert shows_the_army(everything_told(app, asker, screen.id))


def test_a_phone_of_ones_own_may_see_and_change_its_army(client, phone_client):
    screen = Screen.open(client)
    ann = screen.on(phone_client("south", screen.id))
    ann.place("south")
    assert shows_the_army(ann.client.get(f"{screen.page}/armies/south").text)
    ann.place("south", soldiers=[own | {"at": [5, 50]} for own in ann.army("south")])
    assert ann.place("north", soldiers=screen.army("north")).status_code == 403
    screen.place("north")
    assert screen.soldier("south", "archer")["head"] == [5, 50]


def test_both_may_place_at_once_but_neither_twice_from_one_version(client):
    screen = Screen.open(client)
    assert screen.place("south", version=1).status_code == 200
    assert screen.place("south", version=1).status_code == 409
    assert screen.place("north", version=9).status_code == 409
    army = screen.army("north")
    assert screen.place("north", version=1).json["status"] == "playing"
    assert screen.place("north", soldiers=army).status_code == 409
    assert client.get(f"{screen.page}/armies/north").location == screen.page


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"at": [0, 5]}, "touches the crease"),
        ({"at": [0, -50]}, "not on your own half"),
        ({"at": [104, 50]}, "over the edge"),
        ({"at": [1e300, 50]}, "will not do"),
        ({"kind": "archer"}, "should have 2"),
        ({"kind": "dragon"}, "no kind called"),
    ],
)
def test_a_bad_army_is_refused_with_its_reason(client, change, complaint):
    screen = Screen.open(client)
    first, *rest = screen.army("south")
    reply = screen.place("south", soldiers=[first | change, *rest])
    assert reply.status_code == 422
    assert complaint in reply.json["error"]
    assert (screen.now["version"], screen.now["placed"]) == (1, [])


def test_paper_and_screen_are_not_mixed(client):
    paper = Screen(client, Table.start(client).id)
    assert "on paper" in paper.place("south").json["error"]
    assert "on paper" in paper.mark("attack", "s1", [0, 50]).json["error"]
    assert "no photos" in Screen.open(client).upload(b"a photo").json["error"]
