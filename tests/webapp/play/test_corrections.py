"""Undoing corrections, and the paper battle's faults that came of mixing them."""

import pytest

from rules.battle import GivenHit, Strike
from rules.sheet import Side, fold
from tests.webapp.battles.table import Table
from tests.webapp.play.paper import FULL_LIFE, HEADS, Paper, read_without_pixels
from webapp.play.view import BattleView

SOUTH_HIT, NORTH_HIT, SOUTH_MISS = fold(HEADS[Side.NORTH]), fold(HEADS[Side.SOUTH]), (-70.0, 30.0)
HIT_ONCE = {"south": FULL_LIFE, "north": FULL_LIFE - 1}


@pytest.fixture
def paper(app, monkeypatch):
    """South has hit once."""
    read_without_pixels(monkeypatch)
    with app.app_context():
        paper = Paper()
        paper.photograph([SOUTH_HIT])
        yield paper


@pytest.fixture
def table(client, paper):
    return Table(client, paper.id)


def test_take_back_undoes_an_overrule_and_then_the_turn(table):
    table.act("overrule", turn=1, hits=[])
    assert BattleView.load(table.id).take_back_text == "Undo the overrule"
    assert table.act("take_back").json["paperwork"] == [f"Write {FULL_LIFE - 1} beside the top Knight."]
    assert (table.lives, table.now["to_play"]) == (HIT_ONCE, "north")
    assert table.act("take_back").json["to_play"] == "south"


def test_take_back_reaches_an_overrule_once_the_later_turn_is_gone(table):
    table.act("overrule", turn=1, hits=[])
    table.act("pass")
    assert table.act("undo").status_code == 409
    table.act("take_back")
    table.act("take_back")
    assert (table.lives, table.now["to_play"]) == (HIT_ONCE, "north")


def test_a_take_back_is_undone(table):
    assert table.act("take_back").json["undo"] == "take_back"
    assert BattleView.load(table.id).undo_text == "Undo the take-back"
    assert (table.act("undo").json["undo"], table.lives) == (None, HIT_ONCE)


@pytest.mark.parametrize("way_back", ["undo", "take_back"])
def test_two_lives_are_set_and_undone_together(table, way_back):
    assert table.post("lives", lives={"north": 0, "south": 7}).json["result"] == "south"
    assert table.lives == {"south": 7, "north": 0}
    assert (table.act(way_back).json["status"], table.lives) == ("playing", HIT_ONCE)


@pytest.mark.parametrize("lives", [{}, {"south": 3, "nobody": 1}, {"south": 1000}, {"south": "1"}])
def test_bad_lives_change_nothing(table, lives):
    assert (table.post("lives", lives=lives).status_code, table.lives) == (422, HIT_ONCE)


def test_a_tapped_hit_is_not_played_again_after_a_mend(paper):
    paper.act(Strike("north", (GivenHit("south"),)))
    paper.mend(add=[SOUTH_MISS])
    assert paper.photograph([SOUTH_HIT, NORTH_HIT, SOUTH_MISS]).status == "nothing_new"


def test_the_waiting_player_can_pass_ahead_of_the_others_photo(paper, table):
    assert "the bottom player will pass next" in table.client.get(table.page).text
    assert "the pass will follow" in table.act("pass", allow=True, side="south").json["messages"][0]
    paper.photograph([SOUTH_HIT, NORTH_HIT])
    steps = paper.now.record.steps
    assert [(step.action.do, step.ruling.side) for step in steps[1:]] == [
        ("attack", "north"),
        ("pass", "south"),
    ]


def test_a_mend_is_offered_for_undoing_though_no_turn_stands(paper, table):
    paper.mend(lambda things: [thing for thing in things if not thing.is_mark])
    assert "Undo the mend, so that" in table.client.get(table.page).text
