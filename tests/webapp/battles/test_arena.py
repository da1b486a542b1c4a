"""What the one screen shows, with no browser."""

import re

import cv2
import numpy as np
import pytest

from tests.webapp.battles.table import Table
from tests.webapp.screen.screen import ROW_MM, SOUTH_XS, Screen
from tests.webapp.screen.skirmish import TURNS, skirmish
from webapp.play.saving import save_battle
from webapp.play.stored import StoredBattle


def text_of(html):
    """As it is seen: without tags, or what only a screen reader gets."""
    seen = re.sub(r'<span class="visually-hidden">[^<]*</span>', "", html)
    return " ".join(re.sub(r"<[^>]+>", "", seen).replace("&#39;", "'").split())


def found(pattern, table, path=""):
    return re.findall(pattern, table.client.get(table.page + path).text, re.DOTALL)


@pytest.mark.parametrize("turn", TURNS)
def test_each_turn_has_its_own_reveal(client, turn):
    screen = skirmish(client)
    assert TURNS[turn](screen).status_code == 200
    assert found(r'class="reveal" data-outcome="(\w+)"', screen) == ["hit" if turn == "arrow" else turn]
    screen.act("pass")
    assert found('class="turn-reveal"', screen) == []


def test_a_soldier_is_pointed_at_and_only_a_screen_reader_hears_his_number(client):
    screen = skirmish(client)
    TURNS["hit"](screen)
    (ruling,) = found(r'<article class="ruling.*?</article>', screen)
    assert text_of(ruling) == "Hit! Ann's Knight hits Ben's Knight's head: he loses 1 life (1 left)."
    assert ruling.count('<span class="visually-hidden"> 1</span>') == ruling.count('class="portrait') == 2


def test_the_coach_teaches_each_rule_once_and_what_has_just_happened_first(client):
    screen, lessons = Screen.facing(client, "starter"), []
    for turn in range(8):
        lessons += found(r'data-lesson="(\w+)"', screen)
        if turn == 2:
            screen.mark("attack", "s1", [SOUTH_XS[0] + 30, ROW_MM])
        else:
            screen.act("pass", side=("south", "north")[turn % 2])
    assert lessons == ["mark", "reach", "arrow", "move", "win", "limbs"]

    mined = skirmish(client)
    TURNS["mine"](mined)
    assert found(r'data-lesson="(\w+)"', mined) == ["mine"]


def test_the_poster_has_the_survivors_the_kill_as_best_shot_and_the_near_miss(client):
    screen = skirmish(client)
    assert client.get(f"{screen.page}/poster").status_code == 404
    for turn in ("hit", "kill", "near", "miss"):
        TURNS[turn](screen)
        screen.act("pass")
    screen.act("resign", side="north")
    poster = client.get(f"{screen.page}/poster").text
    assert "Ann wins! 4 survivors" in poster
    assert re.search(r"Best shot Ann, turn 3 So close! Ann, by \d\.\d mm Ann hit 2 of 4", text_of(poster))


def test_a_portrait_is_his_own_ink_and_a_browser_may_keep_it(table):
    addresses = set(found(r'src="([^"]*/portraits/[^"]*)"', table))
    replies = [table.client.get(address) for address in addresses]
    assert len({reply.data for reply in replies}) == 6
    assert all("max-age" in reply.headers["Cache-Control"] for reply in replies)
    picture = cv2.imdecode(np.frombuffer(replies[0].data, np.uint8), cv2.IMREAD_UNCHANGED)
    assert 0.2 < (picture[..., 3] > 0).mean() < 0.7
    assert table.client.get(f"{table.page}/portraits/7.png").status_code == 404


def test_a_close_call_alone_brings_its_margin_and_overrule_forward(table, monkeypatch):
    table.show(1)
    (aside,) = found(r'<div id="aside".*?<div class="alerts">', table)
    assert "Overrule" not in aside
    assert " mm" not in text_of(aside.replace("&nbsp;", " "))
    monkeypatch.setattr("webapp.play.view.LogLine.close", True)
    (aside,) = found(r'<div id="aside".*?<div class="alerts">', table)
    assert re.match(r"A close call\. By \d\.\d&nbsp;mm\. Overrule", text_of(aside))


def test_before_the_set_up_a_message_names_a_soldier_by_his_kind(app, client):
    table = Table.start(client)
    with app.app_context():
        save_battle(StoredBattle.load(table.id), ["Green's Knight 2 touches the crease, by 2 mm."])
    assert "Green's Knight touches the crease, by 2 mm." in text_of(client.get(table.page).text)
