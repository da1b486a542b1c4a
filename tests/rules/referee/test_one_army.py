"""A sheet whose north half is the Robot's, and empty."""

from functools import partial

from rules.house import CLASSIC
from rules.record import Record
from rules.referee.decision import PhotoStatus
from rules.referee.observed import Change, SeenMark, SeenPiece, SeenSheet
from rules.referee.setup import MustRedraw, SetupOptions, start_from_sheet
from rules.referee.turns import referee
from rules.robot import Level, Opponent
from rules.sheet import A4, Cross, Figure, Side

ROBOT = Opponent(Level.NORMAL, seed=1)
TERMS = SetupOptions(CLASSIC, first=Side.SOUTH, robot=partial(ROBOT.place, CLASSIC, CLASSIC.army))
ARMY = tuple(
    SeenPiece(Figure(f"s{number}", (40.0 * number - 120, 60.0)), 1.0, letter=letter, letter_confidence=1.0)
    for number, letter in enumerate("KKNNA", 1)
)
SMUDGE = SeenPiece(Figure("n1", (0.0, -60.0)), 0.6)
STRAY_X = SeenMark(Cross((0.0, -60.0)), 1.0)


def begun():
    return start_from_sheet(SeenSheet(A4, ARMY, (), 1.0), TERMS)


def test_nothing_on_the_empty_half_joins_the_battle_or_is_asked_about():
    record = start_from_sheet(SeenSheet(A4, (*ARMY, SMUDGE), (STRAY_X,), 1.0), TERMS)
    assert isinstance(record, Record)
    assert record.setup == begun().setup
    assert len(record.battle.living(Side.NORTH)) == 5


def test_a_half_with_no_room_for_the_robot_is_sent_back():
    strip = ((-105.0, -10.0), (105.0, -10.0), (105.0, 148.5), (-105.0, 148.5))
    sent_back = start_from_sheet(SeenSheet(strip, ARMY, (), 1.0), TERMS)
    assert isinstance(sent_back, MustRedraw)
    assert "no room" in sent_back.message


def test_ink_on_the_empty_half_is_no_turn_and_strikes_nobody_out():
    change = Change((STRAY_X,), (SMUDGE,), struck={"n1": 1.0}, erased={"n2": 1.0})
    outcome = referee(begun(), change, robot=ROBOT.answer)
    assert (outcome.status, outcome.record.entries) == (PhotoStatus.NOTHING_NEW, ())
    assert "Draw on your own half" in outcome.messages[0]
