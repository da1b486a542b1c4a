import pytest

from rules.side_games import GAMES, Match
from tests.webapp.side.playing import path, play
from webapp.app import create_app
from webapp.storage.models import SideGameRow

STAY = {"do": "stay"}


def test_the_shelf_lists_the_games_and_what_is_saved(client, start):
    view = start("kattelox")
    answer = client.get("/api/side").json
    assert tuple(each["game"] for each in answer["shelf"]) == GAMES
    assert answer["saved"] == [{"id": view["id"], "game": "kattelox", "over": False}]


@pytest.mark.parametrize("game", GAMES)
def test_only_the_view_is_sent(start, game):
    assert set(start(game)) == {"id", "story", *Match.start(game, {}, 3).view()}


def test_a_step_outlives_the_server(client, start, tmp_path):
    played = play(client, start("kitty-defense"), STAY).json
    restarted = create_app(tmp_path / "data")
    try:
        assert restarted.test_client().get(path(played)).json == played
    finally:
        restarted.extensions["database"].close()
    assert played["steps"] == 1


def test_a_double_tap_plays_once(client, start):
    view = start("kitty-defense")
    played = play(client, view, STAY).json
    assert play(client, view, STAY).status_code == 409
    assert client.post(f"{path(view)}/take-back", json={"version": view["version"]}).status_code == 409
    assert client.get(path(view)).json == played


def test_a_refusal_gives_its_reason_and_changes_nothing(client, start):
    view = start("kitty-defense")
    answer = play(client, view, {"do": "enter"})
    assert (answer.status_code, answer.json) == (422, {"error": "Entering costs 5 cubes, and you have 0."})
    assert client.get(path(view)).json == view


def test_replay_and_take_back_show_the_earlier_board(client, start):
    view = start("kitty-defense")
    played = play(client, view, STAY).json
    assert client.get(f"{path(view)}?step=0").json["board"] == view["board"] != played["board"]
    assert "from 0 to 1" in client.get(f"{path(view)}?step=2").json["error"]
    undone = client.post(f"{path(view)}/take-back", json={"version": played["version"]}).json
    assert undone["board"] == view["board"]
    assert undone["version"] > played["version"]


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ([], "JSON object"),
        ({}, "game"),
        ({"game": "katelox"}, "kattelox"),
        ({"game": "kattelox", "seed": -1}, "from 0 to"),
        ({"game": "kattelox", "options": {"seats": 9}}, "from 2 to 6"),
        ({"game": "kattelox", "options": {"seat_1": ["Red"]}}, "as text"),
    ],
)
def test_a_bad_start_says_what_to_do(client, body, advice):
    answer = client.post("/api/side/games", json=body)
    assert answer.status_code == 422
    assert advice in answer.json["error"]
    assert client.get("/api/side").json["saved"] == []


def test_a_damaged_game_spoils_only_itself(client, start, database):
    view = start("kattelox")
    with database.writing() as session:
        row = session.get(SideGameRow, view["id"])
        row.log = {**row.log, "format": 2}
    assert "Upgrade Foldwar" in client.get(path(view)).json["error"]
    assert client.get(f"/side/games/{view['id']}").status_code == 422
    assert client.get("/side").status_code == 200


def test_a_phone_needs_the_host_key(phone_client, start):
    view = start("kitty-defense")
    assert play(phone_client(), view, STAY).status_code == 403
    assert play(phone_client("host"), view, STAY).status_code == 200
