"""Battles and side games that a release left in the middle go on, from its database or its export."""

import json
import shutil
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.webapp.formats.facts import battle_facts, battle_ids, side_game_addresses, side_game_facts
from tests.webapp.formats.mid_play import DEMO_ARMY, take_a_step
from tests.webapp.screen.screen import SOUTH_XS, Screen
from webapp.app import create_app

ARCHIVES = sorted(Path(__file__).parent.glob("*-mid-play.tar.xz"))


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda file: file.name)
def stored(request, tmp_path_factory):
    """A folder with the database, its export, the photos that come next, and what that release said."""
    folder = tmp_path_factory.mktemp("mid-play")
    with tarfile.open(request.param) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder


@pytest.fixture(scope="module")
def facts(stored):
    return json.loads((stored / "facts.json").read_text())


@pytest.fixture
def reopened(stored, tmp_path):
    shutil.copy(stored / "foldwar.sqlite", tmp_path)
    app = create_app(tmp_path)
    app.testing = True
    with closing(app.extensions["database"]):
        yield app.test_client()


@pytest.fixture
def imported(stored, client):
    with (stored / "foldwar.foldwar").open("rb") as file:
        reply = client.post("/api/campaigns/import", data={"file": file})
    reply.request.input_stream.close()  # the test client spools a large upload to a file, and leaves it open
    assert reply.status_code == 201
    return client


@pytest.fixture(params=["reopened", "imported"])
def either(request, stored):
    return request.getfixturevalue(request.param)


def battle_of(client, name):
    return Screen(client, battle_ids(client)[name])


def attacks(battle):
    return [turn["side"] for turn in battle["latest"] if turn["do"] == "attack"]


def test_every_battle_is_as_it_was_left(either, facts):
    assert battle_facts(either) == facts["battles"]
    for name in facts["battles"]:
        assert either.get(battle_of(either, name).page).status_code == 200


def test_a_battle_under_way_takes_its_next_photo(either, stored):
    table = battle_of(either, "Under way")
    assert either.get(table.now["latest"][0]["evidence"]).mimetype == "image/jpeg"
    after = table.upload((stored / "turn-2.jpg").read_bytes()).json
    assert (after["question"], attacks(after), after["turns"]) == (None, ["north"], 2)


def test_a_question_about_the_set_up_is_answered(either):
    table = battle_of(either, "Set-up question")
    assert either.get(table.now["question"]["picture"]).mimetype == "image/jpeg"
    assert table.answer_all(table.post("answer", answer="top"))["status"] == "playing"
    assert sorted(own["kind"] for own in table.now["soldiers"]) == sorted(DEMO_ARMY * 2)
    assert table.soldier("south", "archer")["head"] == pytest.approx([75, 66], abs=2)


def test_a_question_about_a_turn_is_answered(either):
    table = battle_of(either, "Turn question")
    assert either.get(table.now["question"]["picture"]).mimetype == "image/jpeg"
    assert attacks(table.answer_all(table.post("answer", answer="allow"))) == ["south"]


@pytest.mark.parametrize("name", ["Mended", "Fresh sheet"])
def test_a_battle_that_was_mended_or_carried_over_takes_its_next_photo(reopened, stored, name):
    table = battle_of(reopened, name)
    assert attacks(table.upload((stored / "turn-1.jpg").read_bytes()).json) == ["south"]
    assert table.soldier("north", "knight")["life"] == 2


def test_the_robot_answers_the_next_photo(reopened, stored):
    table = battle_of(reopened, "Robot's foe")
    mine, robots = table.show((stored / "robot-2.jpg").read_bytes())["latest"]
    assert (mine["do"], mine["side"], robots["side"]) == ("attack", "south", "north")
    assert robots["robot_says"]


def test_the_second_army_joins_the_one_that_was_placed(either):
    screen = battle_of(either, "On screen")
    after = screen.place("north").json
    assert after["status"] == "playing"
    assert [own["head"][0] for own in after["soldiers"] if own["side"] == "south"] == [*SOUTH_XS[:3]]


def test_every_side_game_goes_on(reopened, facts):
    assert side_game_facts(reopened) == facts["side_games"]
    for game, address in side_game_addresses(reopened).items():
        assert take_a_step(reopened, address).json["steps"] == facts["side_games"][game]["steps"] + 1
