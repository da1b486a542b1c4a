from dataclasses import replace

import pytest

from rules.house import CLASSIC, PRESETS
from rules.referee.rulings import rule_on
from rules.referee.verdict import verdict_on
from rules.referee.wording import ruling_text
from tests.rules.referee.table import arrow, cross, figure, sheet, soldier

TOP = soldier("n1", 0, -50)
BOTTOM = soldier("s1", 60, 50, life=4)


def ruled(mark, *pieces):
    return rule_on(mark, pieces, 0.8, CLASSIC.mark_sizes)


def verdict(*pieces, marks=(), rules=CLASSIC):
    return verdict_on(sheet(*pieces, marks=marks), [ruled(mark, *pieces) for mark in marks], rules)


@pytest.mark.parametrize(
    ("x", "hits", "margin_mm", "doubt"),
    [(0, 1, 12.5, None), (12, 1, 0.5, "close"), (13, 0, 0.5, "close"), (14, 0, 1.5, None)],
)
def test_a_ruling_within_the_readings_error_is_close(x, hits, margin_mm, doubt):
    ruling = ruled(cross(x, 50), TOP)
    assert (len(ruling.hits), ruling.margin_mm, ruling.doubt) == (hits, pytest.approx(margin_mm), doubt)


def test_an_arrow_needs_a_wider_margin_than_an_x():
    margins = [ruled(mark, TOP) for mark in (cross(13.4, 50), arrow("s1", ((11.4, 50), (37, 50))))]
    assert [(each.margin_mm, each.doubt) for each in margins] == [
        (pytest.approx(0.9, abs=0.05), None),
        (pytest.approx(0.9, abs=0.05), "close"),
    ]


@pytest.mark.parametrize(
    ("confidence", "doubt"), [(0.55, "unclear_mark"), (0.72, "unclear_mark"), (0.8, None)]
)
def test_a_doubtful_mark_is_ruled_but_not_sure(confidence, doubt):
    ruling = ruled(cross(0, 50, confidence=confidence), TOP)
    assert (len(ruling.hits), ruling.doubt) == (1, doubt)


@pytest.mark.parametrize(
    ("doubts", "hits"), [({"confidence": 0.4}, 0), ({"struck": 0.4}, 1), ({"struck": 0.6}, 0)]
)
def test_a_target_that_may_not_stand_makes_only_the_marks_on_it_unsure(doubts, hits):
    target = replace(TOP, **doubts)
    assert (len(ruled(cross(0, 50), target).hits), ruled(cross(0, 50), target).doubt) == (
        hits,
        "unclear_target",
    )
    assert ruled(cross(80, 50), target).sure


def test_a_limb_that_may_not_be_there_is_not_sure():
    armless = replace(figure("n1", 0, -50), arms=())
    assert ruled(cross(10, 70), replace(TOP, other_shapes=(armless,))).doubt == "unclear_target"


def test_friendly_fire_is_named():
    shot = arrow("s2", ((20, 50), (55, 50)))
    assert ruling_text(ruled(shot, BOTTOM), {"s1": "bottom Knight"}) == (
        "Hits the bottom Knight on the head (friendly fire)"
    )


def test_an_army_crossed_out_has_lost():
    fallen = [soldier(f"s{i}", 30 * i - 90, 50, struck=1.0) for i in range(5)]
    found = verdict(TOP, *fallen)
    assert (found.outcome, found.text) == ("north", "Top won: all five bottom soldiers are crossed out.")


def test_a_written_nought_is_a_fallen_soldier():
    assert verdict(replace(TOP, life=0), BOTTOM).text == "Bottom won: no top soldier has any life left."


def test_written_lives_outrank_the_marks_and_the_difference_is_shown():
    found = verdict(TOP, BOTTOM, marks=[cross(0, 50), cross(60, -50)])
    assert found.text == "Unfinished, 5 life to 4: top is ahead."
    assert found.disagreements == ("The top Knight has 5 written, but the marks would leave him 4.",)
    assert [(tally.hits, tally.marks) for tally in found.tallies.values()] == [(1, 1), (1, 1)]


def test_an_unwritten_life_is_counted_with_the_attackers_damage():
    barbarian = soldier("s1", 20, 50, letter="B")
    assert verdict(replace(TOP, life=None), barbarian, marks=[cross(0, 50)]).tallies["north"].life == 3


def test_soldiers_with_no_letter_or_life_do_not_block_it():
    plain = [
        soldier(name, x, y, None, None) for name, x, y in [("n1", 0, -50), ("s1", 0, 50), ("s2", 50, 50)]
    ]
    assert verdict(*plain).text.startswith("Unfinished, 2 soldiers to 1: bottom is ahead.")


def test_paper_war_is_won_by_the_marks_alone():
    plain = [soldier("n1", 0, -50, None, None), soldier("s1", 60, 50, None, None)]
    found = verdict(*plain, marks=[cross(0, 50)], rules=PRESETS["paper-war"])
    assert found.text == "Bottom won: counting the marks, no top soldier has any life left."


def test_draws():
    assert verdict(replace(TOP, struck=1.0), replace(BOTTOM, struck=1.0)).outcome == "draw"
    assert verdict(soldier("n1", 0, -50, "M", 3), soldier("s1", 0, 50, "M", 3)).outcome == "draw"


def test_an_empty_half_cannot_be_told():
    found = verdict(TOP)
    assert (found.outcome, found.sure) == ("unknown", False)
    assert "no soldiers on the bottom half" in found.text


def test_a_mark_on_the_fallen_is_an_earlier_hit_and_counts_in_the_tally():
    fallen = replace(TOP, struck=1.0, life=1)
    ruling = ruled(cross(0, 50), fallen, BOTTOM)
    assert (ruling.hits, [hit.part for hit in ruling.earlier_hits]) == ((), ["head"])
    assert (
        ruling_text(ruling, {"n1": "crossed-out top Knight"}) == "Landed on the crossed-out top Knight's head"
    )
    tally = verdict(fallen, BOTTOM, marks=[cross(0, 50), cross(70, 100)]).tallies["south"]
    assert (tally.marks, tally.hits, tally.earlier_hits) == (2, 1, 1)


def test_an_arrow_never_lands_on_the_fallen_archer_who_shot_it():
    assert ruled(arrow(None, ((60, 50), (60, 25))), replace(BOTTOM, struck=1.0)).earlier_hits == ()


def test_the_ghosts_of_an_army_have_lost():
    paper = replace(sheet(BOTTOM), ghosts=(TOP, replace(BOTTOM, piece=figure("g", 61, 50)))).with_ghosts()
    found = verdict_on(paper, [ruled(cross(0, 50), *paper.pieces)], CLASSIC)
    assert (found.text, found.sure) == ("Bottom won: every top soldier is rubbed out.", True)
    assert (found.tallies["south"].hits, found.tallies["south"].crossed_out) == (1, 0)


def test_a_half_with_marks_and_no_soldiers_has_probably_lost():
    found = verdict(BOTTOM, marks=[cross(x, y) for x in (0, 20) for y in (-50, 50)])
    assert (found.outcome, found.sure) == ("south", False)


def struck(name, x, life, letter="K"):
    return soldier(name, x, -50, letter, life, struck=1.0)


@pytest.mark.parametrize(
    ("figures", "hit_xs", "fates"),
    [
        ([struck("a", 0, 5), soldier("b", 24, -50)], [], ["moved", "standing"]),
        ([struck("a", 0, 5), soldier("b", 24, -50, life=4)], [0], ["moved", "standing"]),
        ([struck("a", 0, 1), soldier("b", 24, -50)], [0], ["fell", "standing"]),
        ([struck("a", 0, 5), soldier("b", 60, -50)], [], ["fell", "standing"]),
        ([struck("a", 0, 3, "N"), soldier("b", 24, -50, life=3)], [], ["fell", "standing"]),
        ([struck("a", 0, 3), struck("b", 24, 3), struck("c", 48, 1)], [48], ["moved", "moved", "fell"]),
        ([struck("a", 0, 1, "A"), soldier("b", 24, -50, "A", 1)], [0], ["unknown", "standing"]),
    ],
)
def test_an_old_position_is_told_from_a_death(figures, hit_xs, fates):
    found = verdict(*figures, BOTTOM, marks=[cross(x, 50) for x in hit_xs])
    assert [found.fates[seen.piece.id] for seen in figures] == fates
    assert found.tallies["north"].old_positions == fates.count("moved")


def test_old_positions_are_not_counted_among_the_fallen():
    found = verdict(struck("a", 0, 3), struck("b", 24, 1), struck("c", -70, 0), BOTTOM, marks=[cross(24, 50)])
    assert found.text == "Bottom won: both top soldiers are crossed out."


def test_a_doubtful_soldier_makes_a_win_unsure_only_on_the_losing_side():
    doubtful = soldier("s2", 0, 90, struck=0.6)
    assert verdict(struck("a", 0, 0), BOTTOM, doubtful).sure
    assert not verdict(TOP, doubtful).sure
