"""Turns on the screen."""

import pytest

from rules.record import read_record
from tests.webapp.screen.screen import ROW_MM, SOUTH_XS, Screen

OPPOSITE_N1 = [SOUTH_XS[0], ROW_MM]


def test_a_mark_strikes_the_mirrored_spot_and_is_logged_like_any_other(client):
    screen = Screen.facing(client)
    assert screen.now["to_play"] is None
    screen.mark("attack", "s1", OPPOSITE_N1)
    screen.mark("shoot", "n5", [SOUTH_XS[4], -1])
    screen.mark("move", "s3", [0, 100])
    assert (screen.lives["n1"], screen.lives["s5"]) == (4, 2)
    assert screen.soldier("south", "ninja")["head"] == [0, 100]
    assert len(read_record(client.get(f"{screen.api}/record").data).steps) == 3
    replay = client.get(f"{screen.page}/replay?turn=1").text
    assert "Hit!" in replay
    assert "Overrule" not in replay


def test_a_mine_is_thrown_and_base_is_declared_with_a_move(client):
    screen = Screen.open(client, {"soldiers": ["knight", "bomber"], "fort": True})
    screen.place("south", fort=[SOUTH_XS[0], 125])
    screen.place("north", fort=[60, -110])
    screen.mark("attack", "n1", [SOUTH_XS[0], -ROW_MM])
    assert screen.lives["s1"] == 4
    screen.mark("move", "s1", [SOUTH_XS[0], 80], base=True)
    assert screen.lives["s1"] == 5
    assert [mine["side"] for mine in screen.mark("throw", "n2", [0, -30]).json["mines"]] == ["north"]


@pytest.mark.parametrize(
    ("by", "at", "reason"),
    [("s1", [90, 60], "too_far"), ("s1", [-80, -10], "wrong_half"), ("nobody", [0, 9], "unknown_piece")],
)
def test_an_illegal_mark_changes_nothing_and_cannot_be_allowed(client, by, at, reason):
    screen = Screen.facing(client)
    before = screen.now
    reply = screen.mark("attack", by, at)
    assert (reply.status_code, reply.json["reason"], reply.json["allowable"]) == (422, reason, False)
    assert screen.now == before


def test_only_the_fold_says_what_is_hit(client):
    screen = Screen.facing(client)
    screen.mark("attack", "s1", OPPOSITE_N1)
    before = screen.now
    refused = [
        screen.act("strike", by="n1", hits=[{"piece": "s1"}]),
        screen.act("set_life", piece="s1", life=0),
        screen.act("overrule", turn=1, hits=[]),
        screen.act("take_back"),
        screen.act("pass", side="south", allow=True),
    ]
    assert {reply.status_code for reply in refused} == {409}
    assert screen.mark("attack", "n1", [-80, -9], hits=[{"piece": "s1"}]).status_code == 422
    assert screen.now == before


def test_a_seat_marks_only_for_itself_and_only_once(client, phone_client):
    screen = Screen.facing(client)
    assert screen.on(phone_client("north", screen.id)).mark("attack", "s1", OPPOSITE_N1).status_code == 403
    ann, seen = screen.on(phone_client("south", screen.id)), screen.now["version"]
    assert [ann.mark("attack", "s1", OPPOSITE_N1, version=seen).status_code for _ in range(2)] == [200, 409]


def test_a_rematch_is_on_the_screen_and_the_loser_starts(client):
    screen = Screen.facing(client)
    screen.act("resign", side="north")
    again = Screen(client, screen.post("rematch").json["id"])
    again.place("south")
    assert again.place("north").json["to_play"] == "north"


@pytest.mark.parametrize("by", ["s1\n", "", "s" * 500, "\x00"])
def test_a_mark_by_a_malformed_id_is_refused(client, by):
    reply = Screen.facing(client).mark("attack", by, OPPOSITE_N1)
    assert (reply.status_code, bool(reply.json["error"])) == (422, True)
