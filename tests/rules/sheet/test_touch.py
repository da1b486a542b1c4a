import math
import random

import pytest

from rules.sheet import (
    Arrow,
    Cross,
    MarkSizes,
    Mine,
    Paper,
    Part,
    Side,
    fold,
    margin_mm,
    shapes,
    side_of,
    touches,
)
from tests.rules.battle.drawing import LETTER, fort, stick

SIZES = MarkSizes()
ENEMY = stick("n1", "knight", 0, -50).figure


def test_folding_lays_a_point_on_its_mirror_image_across_the_crease():
    assert fold((12, 34)) == (12, -34)
    assert (side_of((12, 34)), side_of((12, -34))) == (Side.SOUTH, Side.NORTH)


@pytest.mark.parametrize(("x", "margin"), [(11.025, 1), (14.025, 2)])
def test_the_margin_is_how_far_the_mark_is_from_another_ruling(x, margin):
    assert margin_mm(Cross((x, 50)), [ENEMY], SIZES) == pytest.approx(margin)


def test_where_limbs_do_not_count_they_are_neither_hits_nor_close_calls():
    on_the_foot, sizes = Cross((8, 90)), MarkSizes(limbs_count=False)
    assert [hit.part for hit in touches(on_the_foot, [ENEMY], SIZES)] == [Part.LEG]
    assert touches(on_the_foot, [ENEMY], sizes) == ()
    assert margin_mm(on_the_foot, [ENEMY], sizes) > 10


def test_the_quick_test_for_distant_pieces_never_hides_a_hit():
    chance = random.Random(1)
    pieces = [ENEMY, Mine("mine", (30, -60)), fort("fort", -35, -70)]
    hit_count = 0
    for _ in range(300):
        x, y = chance.uniform(-60, 45), chance.uniform(35, 95)
        dash = ((x, y), (x + chance.uniform(-9, 9), y + chance.uniform(-9, 9)))
        landing = shapes.lines([tuple(map(fold, dash))], SIZES.dash_radius_mm)
        exact = [piece for piece in pieces if any(landing.gap_mm(part) <= 0 for _, part in piece.targets)]
        assert [hit.piece for hit in touches(Arrow((dash,)), pieces, SIZES)] == exact
        hit_count += len(exact)
    assert hit_count > 100


@pytest.mark.parametrize(
    ("heading", "run"),
    [((1, 0), 108), ((0, -1), 32), ((0, 1), 108), ((0.5**0.5, 0.5**0.5), 108 * math.sqrt(2))],
)
def test_a_line_runs_to_the_edge_the_corner_or_the_crease(heading, run):
    assert Paper(LETTER).run_mm((0, 32), heading) == pytest.approx(run)


def test_a_line_that_never_meets_the_paper_does_not_run_on_to_the_crease():
    assert Paper(LETTER).run_mm((120, 32), (1, -1e-16)) == 0
