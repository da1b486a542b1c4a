from dataclasses import replace

import pytest

from rules.house import Army
from rules.referee.fresh_sheet import carry_over, mismatch_score
from rules.referee.questions import BadAnswer
from rules.referee.setup import MustRedraw, SetupOptions, start_from_sheet
from rules.sheet import Side
from tests.rules.referee.table import RULES, asked, battle, cross, mine, sheet, soldier

TERMS = SetupOptions(RULES)
TOP = (soldier("n1", -40, -60), soldier("n2", 50, -80, "A", 3))
KNIGHT, ARCHER = soldier("s1", -50, 50), soldier("s2", 60, 60, "A", 3)


def army(record):
    return [(each.kind.name, each.life) for each in record.battle.living(Side.SOUTH)]


def test_a_clear_sheet_needs_no_question_and_either_may_start():
    record = start_from_sheet(sheet(*TOP, KNIGHT, ARCHER), TERMS)
    assert army(record) == [("knight", 5), ("archer", 3)]
    assert record.battle.to_play is None


def test_a_missing_letter_is_asked_with_what_the_army_lacks_first():
    drawn = sheet(*TOP, KNIGHT, soldier("s2", 60, 60, None, None))
    question = start_from_sheet(drawn, TERMS)
    assert asked(question, "kind")[0] == "archer"
    assert question.region.centre == (60, 60)
    assert army(start_from_sheet(drawn, TERMS, ["archer"]))[1] == ("archer", 3)
    with pytest.raises(BadAnswer, match="Choose from archer"):
        start_from_sheet(drawn, TERMS, ["dragon"])


def test_a_b_is_a_bomber_if_one_was_bought():
    armies = {Side.NORTH: RULES.army, Side.SOUTH: Army(("knight", "bomber"))}
    drawn = sheet(*TOP, KNIGHT, soldier("s2", 60, 60, "B", 3))
    assert army(start_from_sheet(drawn, replace(TERMS, armies=armies)))[1][0] == "bomber"


def test_a_doubtful_piece_is_asked_about():
    drawn = sheet(*TOP, KNIGHT, ARCHER, soldier("s3", 0, 90, confidence=0.4))
    assert asked(start_from_sheet(drawn, TERMS), "piece") == ["no", "yes"]
    assert len(army(start_from_sheet(drawn, TERMS, ["no"]))) == 2


def test_an_army_other_than_the_one_due_may_be_played_or_mended():
    drawn = sheet(*TOP, KNIGHT, ARCHER, mine("m", 0, 100))
    assert "has drawn 1 mine and should have 0" in start_from_sheet(drawn, TERMS).text
    assert len(start_from_sheet(drawn, TERMS, ["play"]).battle.mines) == 1
    assert isinstance(start_from_sheet(drawn, TERMS, ["redraw"]), MustRedraw)


def test_an_army_other_than_the_one_bought_is_first_sent_back():
    bought = replace(TERMS, armies={Side.NORTH: RULES.army, Side.SOUTH: Army(("knight",))})
    assert asked(start_from_sheet(sheet(*TOP, KNIGHT, ARCHER), bought), "setup") == ["redraw", "play"]


def test_an_empty_half_must_be_drawn():
    assert "Nobody is on the bottom half" in start_from_sheet(sheet(*TOP), TERMS).message


def test_joining_midway_takes_the_lives_as_written_and_asks_for_unclear_ones():
    wounded = (replace(KNIGHT, life=2), replace(ARCHER, life=1, life_confidence=0.4))
    drawn = sheet(*TOP, *wounded, soldier("s3", 0, 90, struck=1.0), marks=[cross(0, 30), cross(9, -30)])
    assert asked(start_from_sheet(drawn, TERMS), "midway") == ["join", "start"]
    assert asked(start_from_sheet(drawn, TERMS, ["join"]), "life") == ["1", "3", "2", "0"]
    assert army(start_from_sheet(drawn, TERMS, ["join", "2"])) == [("knight", 2), ("archer", 2)]


def fresh(down):
    top = (soldier("a", 0, -40 * down), soldier("b", 50, -40 * down, "A", 3))
    return sheet(*top, soldier("c", 70, 90 * down, life=2), soldier("d", -70, 90 * down, "A", 1))


def test_a_fresh_sheet_keeps_who_is_who():
    record = battle(sk=2, sa=1)
    assert mismatch_score(record.battle, fresh(1)) < mismatch_score(record.battle, fresh(-1))
    carried = carry_over(record, fresh(1)).battle
    assert [(each.id, each.figure.head, each.life) for each in carried.living(Side.SOUTH)] == [
        ("sk", (70, 90), 2),
        ("sa", (-70, 90), 1),
    ]


def test_a_fresh_sheet_with_a_soldier_missing_is_sent_back():
    assert "the battle has 2" in carry_over(battle(), sheet(*TOP, KNIGHT)).message


UNLETTERED = sheet(
    soldier("s1", -50, 50, None),
    soldier("s2", 50, 50, None, 3),
    soldier("n1", -50, -50),
    soldier("n2", 50, -50, "A", 3),
)


def southern_kinds(*answers):
    record = start_from_sheet(UNLETTERED, SetupOptions(RULES, midway=False), answers)
    return [own.kind.name for own in record.battle.living(Side.SOUTH)]


def test_several_heads_in_doubt_are_one_question():
    question = start_from_sheet(UNLETTERED, SetupOptions(RULES))
    assert asked(question, "kinds") == ["yes", "no"]
    assert [(head.id, head.kind) for head in question.heads] == [("s1", "knight"), ("s2", "archer")]
    assert southern_kinds("yes") == ["knight", "archer"]
    assert southern_kinds("kinds:s1=archer,s2=knight") == ["archer", "knight"]


@pytest.mark.parametrize("answers", [("no", "archer", "knight"), ("archer", "knight")])
def test_the_heads_can_be_answered_one_by_one(answers):
    assert southern_kinds(*answers) == ["archer", "knight"]
