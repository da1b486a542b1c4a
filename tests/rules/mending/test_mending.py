"""Mending what was read, as the editor sends it: the things that should be on the sheet."""

from dataclasses import replace

import pytest

from rules.battle import Attack, FreshSheet, GivenHit, Heal, Move, Pass, SetLife, Strike, Throw
from rules.house import CLASSIC
from rules.mending.battle import mend_battle, paperwork_after_mending, without_photo_turns
from rules.mending.editable import EditableBattle
from rules.mending.items import BadMending, EditorItem
from rules.mending.sheet import mend_sheet, things_on
from rules.record import Overrule, Record, RecordError, read_record, story, write_record
from rules.referee.observed import Change, SeenMark, SeenPiece, SeenSheet
from rules.referee.turn_round import turned_round
from rules.referee.turns import referee
from rules.sheet import Arrow, Cross, Figure, Mine, Side
from tests.rules.battle.drawing import AT_HEAD, AT_NOTHING, LETTER, fort, head, lives, setup_of

ARMIES = (
    head("s1", "knight", 0, 50),
    head("s2", "knight", 40, 50),
    head("n1", "knight", 0, -50),
    head("n2", "knight", -60, -90),
)
FULL = CLASSIC.starting_life(CLASSIC.kind("knight"))
NOTHING = Change()


def played(*items, soldiers=ARMIES, **more):
    record = Record.begin(setup_of(*soldiers, **more), CLASSIC)
    for item in items:
        record = record.add(item, allow=True)
    return record


def mended(record, *added, change=NOTHING, after_turn=0, unseen=None, **edits):
    """Each edit is the fields to change in the thing of that id, or None to remove it."""
    table = EditableBattle(record, change, after_turn, unseen)
    edits = {name.replace("_", "-"): fields for name, fields in edits.items()}
    assert edits.keys() <= {thing.id for thing in table.things}
    kept = [
        replace(each, **fields) for each in table.things if (fields := edits.get(each.id, {})) is not None
    ]
    after, change = mend_battle(table, [*kept, *added])
    assert after.entries[: len(record.entries)] == record.entries
    assert read_record(write_record(after)).battle == after.battle
    return referee(after, change).record if change else after


def test_a_misplaced_mark_is_ruled_again_and_the_turn_is_not_taken_back():
    record = played(AT_NOTHING, Pass())
    after = mended(record, turn_1={"at": AT_HEAD.at})
    assert lives(after.battle)["n1"] < FULL
    assert ([step.turn for step in after.steps], after.battle.to_play) == ([1, 2], "south")
    assert paperwork_after_mending(record.battle, after.battle, None)[0].startswith("Write")


def test_dragging_an_overruled_mark_hands_it_back_to_the_fold():
    record = played(AT_NOTHING, Overrule(1, (GivenHit("n2"),)))
    assert lives(mended(record).battle)["n2"] < FULL
    assert lives(mended(record, turn_1={"at": (51, 50)}).battle)["n2"] == FULL


def test_a_mark_goes_to_whoever_can_reach_it_unless_the_players_say():
    soldiers = (head("s1", "knight", -80, 50), head("s2", "knight", 80, 50), *ARMIES[2:])
    record = played(Attack("s1", (-80, 30)), soldiers=soldiers)
    assert mended(record, turn_1={"at": (80, 30)}).steps[0].action.by == "s2"
    assert mended(record, turn_1={"by": "s2"}).flagged[1].reason == "too_far"


def test_an_invented_mark_never_happened():
    after = mended(played(AT_HEAD), turn_1=None)
    assert (after.steps, after.misread, after.battle.to_play) == ((), {1}, "south")
    assert story(after)[-1] == ("The players mend the reading.", "Turn 1 never happened.")


def test_a_missed_mark_is_played_as_a_turn():
    after = mended(played(), EditorItem(what="cross", at=AT_HEAD.at))
    assert [entry.item.do for entry in after.entries] == ["mend", "attack"]
    assert lives(after.battle)["n1"] < FULL


def test_a_missed_arrow_is_cut_into_dashes():
    record = played(soldiers=(head("s1", "archer", 0, 120), *ARMIES[2:]))
    dashes = mended(record, EditorItem(what="arrow", dashes=(((0, 110), (0, 2)),))).steps[0].action.dashes
    assert len(dashes) > 1
    assert [*dashes[0][0], *dashes[-1][-1]] == pytest.approx([0, 110, 0, 2])


def test_what_a_waiting_photo_shows_is_played_as_mended():
    change = Change(marks=(SeenMark(Cross(AT_NOTHING.at), 0.9),))
    assert mended(played(), change=change, new_1={"at": AT_HEAD.at}).steps[0].action == AT_HEAD
    assert mended(played(), change=change, new_1=None).steps == ()


def test_a_missed_soldier_was_there_all_along():
    after = mended(played(AT_NOTHING), EditorItem(what="soldier", at=(50, -50), kind="knight"))
    assert lives(after.battle)["added-soldier-1"] < FULL
    assert len(after.until(1).battle.soldiers) == 4


def test_an_invented_soldier_goes_with_his_moves_and_a_comrade_made_his_marks():
    record = played(Attack("s2", (0, 50)), Pass(), Move("s2", (45, 60)), SetLife("s2", 1))
    after = mended(record, s2=None)
    assert [step.action for step in after.steps] == [AT_HEAD, Pass()]
    assert "s2" not in lives(after.battle)


def test_a_soldier_is_relabelled_and_his_life_set():
    after = mended(played(Pass()), n1={"kind": "archer", "life": 1}, n2={"crossed_out": True})
    assert after.battle.soldier("n1").kind.name == "archer"
    assert (lives(after.battle)["n1"], lives(after.battle)["n2"]) == (1, 0)


def test_dragging_a_soldier_mends_whatever_put_him_there():
    record = played(Move("s1", (0, 60)))
    after = mended(record, s1={"at": (3, 62)}, n1={"at": (5, -55)})
    assert after.steps[0].action.to == (3, 62)
    assert [after.opening.soldier(name).figure.head for name in ("s1", "n1")] == [(0, 50), (5, -55)]


def test_a_move_can_be_missed_or_invented():
    moved = mended(played(), s1={"at": (0, 70), "is_turn": True})
    assert (moved.steps[0].action.to, moved.battle.to_play) == ((0, 70), "north")
    assert mended(moved, s1={"is_turn": False}).battle == played().battle


def test_mines_and_forts_are_added_dragged_and_removed():
    record = played(mines=(Mine("m", (70, -30)),), forts=(fort("f", 0, 100),))
    walls = fort("f", 0, -100).outline
    after = mended(record, EditorItem(what="fort", outline=walls), m={"at": (60, -30)}, f=None)
    assert [fort_state.fort.outline for fort_state in after.battle.forts] == [walls]
    assert after.battle.mines[0].centre == (60, -30)


def test_a_thrown_mine_is_its_turn():
    record = played(Throw("s1", (0, 80)))
    assert mended(record, thrown_1={"at": (5, 80)}).battle.mines[0].centre == (5, 80)
    assert mended(record, thrown_1=None).steps == ()


def test_on_a_fresh_sheet_only_that_sheet_is_mended():
    fresh = FreshSheet(LETTER, tuple(soldier.figure for soldier in ARMIES))
    record = played(AT_HEAD, fresh)
    after = mended(record, EditorItem(what="mine", at=(70, 30)), n1={"at": (30, -70)}, n2=None)
    assert (after.battle.soldier("n1").figure.head, after.flagged) == ((30, -70), {})
    assert lives(after.battle)["n1"] == lives(record.battle)["n1"]
    assert (len(after.battle.soldiers), len(after.battle.mines)) == (3, 1)


def test_the_robots_army_is_not_on_the_paper_and_its_answer_goes_with_an_invented_turn():
    record = played(AT_HEAD, Attack("n1", (0, -50)))
    assert {each.id for each in EditableBattle(record, NOTHING, 0, Side.NORTH).things} == {
        "s1",
        "s2",
        "turn-1",
    }
    assert mended(record, unseen=Side.NORTH, turn_1=None).battle == played().battle


def test_a_photo_is_read_again_only_while_nothing_else_has_been_played():
    assert without_photo_turns(played(AT_HEAD), 0, 1).steps == ()
    with pytest.raises(BadMending, match="take those turns back"):
        without_photo_turns(played(AT_HEAD, Strike("n1", ())), 0, 1)


@pytest.mark.parametrize(
    ("added", "edits", "message"),
    [
        ([], {"n1": None, "n2": None}, "Nobody is left"),
        ([], {"n1": {"kind": "night"}}, "knight"),
        ([], {"n1": {"at": (500, -50)}}, "off the paper"),
        ([], {"n1": {"radius": -1}}, "no size"),
        ([], {"n1": {"life": -1}}, "Nobody can have"),
        ([], {"n1": {"at": (1e9, 0)}}, "out of range"),
        ([EditorItem(what="soldier", at=(9, 90))], {}, "no kind"),
        ([EditorItem(what="cross")], {}, "needs a place"),
        ([EditorItem(what="arrow", dashes=((),))], {}, "dashes"),
        ([EditorItem(what="fort", outline=((0, 9), (40, 50), (40, 9), (0, 50)))], {}, "walls cross"),
        ([EditorItem(what="mine", id="n1", at=(9, 9))], {}, "No mine is called"),
    ],
)
def test_what_cannot_be_says_why(added, edits, message):
    with pytest.raises(BadMending, match=message):
        mended(played(), *added, **edits)


def test_a_soldier_whom_a_turn_needs_cannot_be_removed():
    with pytest.raises(RecordError, match="In turn 1"):
        mended(played(Heal("s1", "s2")), s2=None)


SHEET = SeenSheet(
    LETTER,
    (
        SeenPiece(Figure("s1", (0, 50), body=(((0, 60), (0, 80)),)), 0.6, letter="K"),
        SeenPiece(Figure("n1", (0, -50)), 0.9),
        SeenPiece(Mine("ghost", (70, 70)), 0.4),
        SeenPiece(fort("f", 50, -90), 0.9),
    ),
    (SeenMark(Cross((9, 9)), 0.6), SeenMark(Cross((30, 30)), 0.2)),
    1.0,
)


def test_a_whole_sheet_holds_just_what_the_players_leave_on_it_and_no_doubt():
    things = [
        replace(each, kind="archer", life=2) if each.id == "n1" else each
        for each in things_on(SHEET, CLASSIC)
    ]
    sheet = mend_sheet(SHEET, [*things, EditorItem(what="arrow", dashes=(((0, -40), (0, -20)),))], CLASSIC)
    assert [(each.letter, each.life) for each in sheet.soldiers] == [("K", None), ("A", 2)]
    assert [each.mark for each in sheet.marks] == [Cross((9, 9)), Arrow((((0, -40), (0, -20)),), "n1")]
    assert {each.confidence for each in (*sheet.pieces, *sheet.marks)} == {1.0}
    assert len(sheet.pieces) == 3


def test_a_sheet_turned_round_swaps_its_halves_and_their_ids():
    pieces = [seen.piece for seen in turned_round(SHEET).pieces]
    assert Figure("n1", (0, -50), body=(((0, -60), (0, -80)),)) in pieces
    twice = turned_round(turned_round(SHEET))
    assert (twice.outline, twice.marks) == (SHEET.outline, SHEET.marks)


def test_a_relabelled_soldier_has_the_life_that_the_editor_showed():
    record = played(soldiers=(head("s1", "ninja", 0, 50), *ARMIES[1:]))
    shown = lives(record.battle)["s1"]
    assert shown < FULL
    assert lives(mended(record, s1={"kind": "knight"}).battle)["s1"] == shown
    assert lives(mended(record, s1={"kind": "knight", "life": FULL}).battle)["s1"] == FULL
