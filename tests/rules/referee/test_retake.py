from dataclasses import replace

from rules.referee.turns import referee
from tests.rules.referee.table import asked, battle, cross, done, seen

NEARLY_ON_THE_KNIGHT, ON_THE_KNIGHT = cross(-26, 60), cross(-40, 60)


def loose(mark):
    return replace(seen(mark), error_mm=3.0, way_to_settle="Smooth the sheet flat")


def test_a_ruling_that_hangs_on_a_loose_fit_asks_for_another_photo():
    question = referee(battle(), loose(NEARLY_ON_THE_KNIGHT))
    assert asked(question, "retake") == ["rule", "retake"]
    assert "Smooth the sheet flat" in question.text
    waiting = referee(battle(), loose(NEARLY_ON_THE_KNIGHT), ["retake"])
    assert (waiting.keeps_photo, waiting.turns, done(waiting)) == (False, (), [])
    assert waiting.messages == ("Smooth the sheet flat, and take another photo.",)


def test_the_players_may_have_it_ruled_as_a_close_call():
    decision = referee(battle(), loose(NEARLY_ON_THE_KNIGHT), ["rule"])
    assert (done(decision), decision.turns[0].ruling.doubt) == ([("attack", "sk")], "close")


def test_a_clear_ruling_asks_nothing_however_loose_the_fit():
    decision = referee(battle(), loose(ON_THE_KNIGHT))
    assert (decision.asked, decision.turns[0].ruling.sure) == ((), True)


def test_a_close_call_on_a_tight_fit_asks_nothing():
    decision = referee(battle(), replace(loose(cross(-27.2, 60)), error_mm=1.0))
    assert (decision.asked, decision.turns[0].ruling.doubt) == ((), "close")
