"""The game as evidence. Every suspect here looks like a mark; only the rest of the sheet tells them apart."""

import numpy as np
import pytest

from rules.house import CLASSIC
from rules.referee.observed import BELIEVED, CERTAIN, SeenPiece
from rules.sheet import Figure
from vision.read.comrades import weigh_soldiers
from vision.read.crosses import Shape, Suspect
from vision.read.evidence import Game, weigh_marks

PENCIL, PALE, RED = (0.6, 0.6, 0.6), (0.18, 0.18, 0.18), (0.8, 0.8, 0.15)
HEADS = np.array([(-60.0, 70), (-60, -70), (-20, 60), (-20, -60)])
CORNERS = np.array([(-105.0, -148), (105, -148), (105, 148), (-105, 148)])
GAME = Game(HEADS, HEADS, np.array([PENCIL] * 4), CORNERS, 1.0, CLASSIC)
SPOTS = [(-40, 30), (0, 45), (-70, 110), (20, 90)]


def confidences(*marks, log_odds=3.0):
    """Each mark is a place, a shape and a pen."""
    suspects = [Suspect(np.array(at, float), shape, log_odds) for at, shape, _ in marks]
    return [
        each.seen.confidence for each in weigh_marks(suspects, np.array([pen for *_, pen in marks]), GAME)
    ]


def played(shape=Shape.CROSS, pen=PENCIL):
    return [(at, shape, pen) for at in SPOTS]


@pytest.mark.parametrize(
    ("shape", "pen"), [(Shape.CROSS, PENCIL), (Shape.DOT, PENCIL), (Shape.OTHER, PENCIL), (Shape.CROSS, RED)]
)
def test_any_one_kind_of_mark_in_any_one_pen_is_trusted(shape, pen):
    assert min(confidences(*played(shape, pen))) >= CERTAIN


@pytest.mark.parametrize(
    "stray",
    [
        pytest.param(((-10, 100), Shape.CROSS, PALE), id="print that shows through"),
        pytest.param(((-10, 100), Shape.CROSS, RED), id="a teacher's red pen"),
        pytest.param(((-10, 100), Shape.DOT, PENCIL), id="a blot among X marks"),
        pytest.param(((0, -45), Shape.OTHER, PENCIL), id="a ring round a landing"),
        pytest.param(((0, -45), Shape.DOT, PENCIL), id="a dot on a landing"),
    ],
)
def test_what_breaks_the_player_s_habits_is_no_mark(stray):
    *marks, other = confidences(*played(), stray)
    assert other < BELIEVED < CERTAIN <= min(marks)


def test_a_rubbed_dot_s_double_is_no_mark_but_an_answer_on_the_same_spot_is():
    landing = (0.5, -44)
    assert confidences(*played(Shape.DOT), (landing, Shape.DOT, (0.4, 0.4, 0.4)))[-1] < BELIEVED
    assert min(confidences(*played(Shape.DOT), (landing, Shape.DOT, PENCIL))) >= CERTAIN


def test_a_pencil_x_is_no_double_of_a_darker_pen_s_x():
    assert confidences(*played(pen=(0.95, 0.95, 0.95)), ((0.5, -44), Shape.CROSS, PENCIL))[-1] >= CERTAIN


def test_a_mark_out_of_everyone_s_reach_is_a_question():
    near, far = (confidences(*played(), ((x, 120), Shape.CROSS, PENCIL), log_odds=2)[-1] for x in (10, 85))
    assert BELIEVED <= far < CERTAIN <= near


def test_an_even_row_along_an_edge_is_a_wire_and_an_uneven_one_is_not():
    def row(*places_mm):
        return confidences(*(((-98, y), Shape.CROSS, PENCIL) for y in places_mm))

    assert max(row(20, 28.5, 45.5, 54, 79.5, 88)) < BELIEVED
    assert min(row(20, 31, 48.5, 55, 83, 96.5)) >= CERTAIN


def test_a_doodled_sun_is_unlike_the_army_but_a_soldier_with_no_life_written_is_not():
    def soldier(x, radius_mm=10, limbs=(((0, 0), (0, 9)),), **writing):
        return SeenPiece(Figure(f"s{x}", (x, 50), radius_mm, limbs, limbs, limbs), 0.95, **writing)

    army = [soldier(x, letter="K", life=5) for x in (0, 30, 60)]
    *soldiers, sun = weigh_soldiers([*army, soldier(-30, letter="N"), soldier(-60, 5, ())])
    assert sun.confidence < BELIEVED < CERTAIN <= min(each.confidence for each in soldiers)
