"""`foldwar.Referee`, on the demo's photos."""

import copy
import subprocess
import sys
from dataclasses import replace

import pytest

import foldwar
from rules.record import read_record
from samples.photos import DEMO_RULES, demo_photos

# The demo's armies have no Medic, so the referee asks whether to play them as drawn.
WITH_A_MEDIC = replace(DEMO_RULES, soldiers=(*DEMO_RULES.soldiers, "medic"))


@pytest.fixture(scope="module")
def asking():
    referee = foldwar.Referee(WITH_A_MEDIC)
    assert referee.photo(demo_photos()[0]).topic == "setup"
    return referee


@pytest.fixture
def referee(asking):
    referee = copy.copy(asking)
    referee._battle = copy.copy(asking._battle)
    return referee


def test_a_question_waits_until_it_is_answered(referee):
    assert (referee.question.topic, referee.soldiers, referee.result) == ("setup", (), None)
    assert referee.question_picture().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="question is waiting"):
        referee.pass_turn("south")
    with pytest.raises(ValueError, match="Choose from play, redraw"):
        referee.answer("maybe")
    assert (referee.answer("play").status, referee.question, len(referee.soldiers)) == ("set_up", None, 6)


def test_a_sheet_to_be_redrawn_is_turned_down(referee):
    with pytest.raises(foldwar.Unreadable, match="Medic"):
        referee.answer("redraw")
    with pytest.raises(ValueError, match="No question"):
        referee.answer("play")


def test_photos_and_declarations_make_one_record(referee, tmp_path):
    referee.answer("play")
    assert (referee.pass_turn("north").turns[0].action, referee.to_play) == ("pass", "south")
    report = referee.photo(demo_photos()[1])
    assert [(turn.action, turn.side, len(turn.mark.hits)) for turn in report.turns] == [
        ("attack", "south", 1)
    ]
    assert report.paperwork == ("Write 2 beside the top Knight.",)
    with pytest.raises(ValueError, match="cannot heal"):
        referee.heal("n1", "n2")
    referee.save(tmp_path / "battle.json")
    record = read_record((tmp_path / "battle.json").read_bytes())
    assert [step.action.do for step in record.steps] == ["pass", "attack"]


def test_mistakes_before_the_set_up_are_explained(tmp_path):
    referee = foldwar.Referee(rules="sudden-death", assume=True)
    for mistake in (referee.base, lambda: referee.save(tmp_path / "battle.json")):
        with pytest.raises(ValueError, match="not set up"):
            mistake()
    with pytest.raises(foldwar.Unreadable):
        referee.photo(tmp_path / "gone.jpg")


def test_importing_the_package_loads_no_reader():
    code = "import sys, foldwar; sys.exit('cv2' in sys.modules or hasattr(foldwar, 'nonsense'))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
