"""A battle's pages, with no browser."""

import re

import pytest
from markupsafe import escape

from tests.webapp import club
from tests.webapp.battles.table import Table

HOSTILE = '<script>alert("x")</script>'


def pages(table):
    turns = range(table.now["turns"] + 1)
    return [table.page, f"{table.page}/board", *(f"{table.page}/replay?turn={turn}" for turn in turns)]


@pytest.mark.parametrize("winner", [None, "north"])
def test_a_battle_with_no_photos_has_every_page_and_names_stay_text(client, database, winner):
    table = Table(client, club.lone_battle(database, south=HOSTILE))
    club.fight(database, table.id, winner, turns=12)
    for path in ["/", "/battles", *pages(table)]:
        reply = client.get(path)
        assert reply.status_code == 200
        assert HOSTILE not in reply.text
        assert escape(HOSTILE) in reply.text
    assert len(table.now["latest"]) == 1


def test_the_scoreboard_lists_each_army_from_left_to_right(table):
    names = re.findall(r'<span class="name">(.*?)</span>', table.client.get(table.page).text)
    assert names == ["Archer", "Knight", "Ninja", "Knight", "Ninja", "Archer"]


def test_a_battle_links_to_its_rule_card(client, database):
    page = f"/battles/{club.lone_battle(database)}"
    assert f'href="{page}/card"' in client.get(page).text
    assert "Knight" in client.get(f"{page}/card").text


def test_each_army_is_headed_by_its_own_player(table):
    page = table.client.get(table.page).text
    assert re.findall(r'army (\w+)"\s+aria-label="(\w+)"', page) == [("north", "Blue"), ("south", "Green")]


def test_only_a_first_battle_suggests_the_starter_rules_and_opens_the_pictures(client, database):
    def offered():
        return 'value="starter" checked' in client.get("/battles/new").text, (
            'id="lessons" data-coached' in client.get(Table.start(client, mines=1).page).text
        )

    assert offered() == (True, True)
    club.fight(database, club.lone_battle(database))
    assert offered() == (False, False)


def test_a_bought_army_is_shown_only_to_its_own_seat(client, phone_client):
    campaign = club.start_campaign(client)
    assert client.get(f"/battles/{club.open_store(client, campaign)}").location.endswith("/store")
    battle_id = club.bought_battle(client, club.start_campaign(client))
    seat, watcher = (Table(phone_client(role, battle_id), battle_id) for role in ("north", "spectator"))
    assert seat.now["to_draw"] == {"north": {"soldiers": ["ninja"], "mines": 0, "fort": False}}
    assert watcher.now["to_draw"] == {}
    page = seat.client.get(seat.page).text
    assert "Ninja" in page
    assert "Archer" not in page


def test_the_big_screen_follows_a_rematch(table):
    table.act("agree_draw")
    table.client.post(f"{table.page}/rematch")
    assert table.client.get(f"{table.page}/board").location == f"/battles/{table.now['next']}/board"


@pytest.mark.parametrize("path", ["replay?turn=9", "replay?turn=-1"])
def test_a_turn_that_is_not_there_is_explained(table, path):
    reply = table.client.get(f"{table.page}/{path}")
    assert reply.status_code == 404
    assert "There is no turn" in reply.text
