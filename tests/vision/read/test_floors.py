"""Small seeded sets with a floor, so that a loss in reading fails. `make bench` gives the real figures."""

from dataclasses import replace

import pytest

import foldwar
from samples.generator.hands import tidy
from samples.generator.scenes import Style
from samples.generator.sets import SETS, Recipe, sample
from samples.grading import Grades
from tests.vision.photos import SMALL_PHONE


def graded(recipes):
    grades = Grades()
    for seed, recipe in enumerate(recipes, 300):
        drawn = sample(recipe, seed)
        grades.add(drawn.truth, foldwar.score(drawn.jpeg).as_json())
    return grades


def test_messy_sheets_keep_their_floor():
    grades = graded([replace(SETS["messy"], device=SMALL_PHONE)] * 4)
    assert grades.counts["rulings"] >= 90
    assert grades.percent("rulings") >= 76
    assert grades.percent("pieces") >= 93
    assert grades.counts["sure_wrong"] <= 2


@pytest.mark.parametrize(
    "habits",
    [("paper-war",), ("crayon", "doodles", "torn-out"), ("printed-behind", "spiral-wire", "ringed-landings")],
    ids="+".join,
)
def test_habits_keep_their_floor(habits):
    # A tidy hand would undo the habits of the hand, so it is used only with the others.
    style = Style(5, habit=tidy if "printed-behind" in habits else None)
    grades = graded([Recipe(SMALL_PHONE, style, habits=habits)] * 2)
    assert grades.percent("rulings") >= 75
    assert grades.percent("pieces") >= 93
    assert grades.counts["sure_wrong"] + grades.counts["made_up"] <= 1
