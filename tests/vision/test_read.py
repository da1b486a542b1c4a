from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
import shapely

import foldwar
import samples.photos
from samples.generator.hands import tidy
from samples.generator.paper import Paper
from samples.generator.scenes import Style
from samples.generator.sets import Recipe, as_jpeg, sample
from samples.generator.truth import truth
from samples.grading import Grades
from tests.vision.photos import SMALL_PHONE, battle_photo, blank_sheet, jpeg_of, pixels_of, played
from vision.read.circles import Circle
from vision.read.scale import measure, paper_size_mm
from vision.read.tracing import traced


def graded(true, photo, **options):
    grades, score = Grades(), foldwar.score(photo, **options)
    grades.add(true, score.as_json())
    return grades, score


def test_a_tidy_sheet_is_read_whole():
    jpeg, true = battle_photo()
    grades, score = graded(true, jpeg)
    assert [grades.percent(figure) for figure in ("rulings", "pieces", "kinds", "lives")] == [100] * 4
    assert grades.landing_p95_mm < 1
    assert score.paper.scale_from == "coins"


def test_the_grader_counts_what_is_missed_invented_and_misruled():
    jpeg, true = battle_photo()
    read = foldwar.score(jpeg).as_json()
    crosses = [mark for mark in read["marks"] if mark["type"] == "cross" and mark["sure"] and mark["hits"]]
    crosses[0]["hits"] = []
    read["marks"].append(crosses[0] | {"px": [0, 0]})
    read["mines"] = []
    grades = Grades()
    grades.add(true, read)
    assert grades.counts["rulings"] - grades.counts["rulings right"] == grades.counts["sure_wrong"] == 2
    assert grades.counts["pieces"] - grades.counts["pieces right"] == len(true["mines"]) > 0


def test_a_mirrored_frame_and_a_small_dim_copy_tell_the_same_story():
    def story(photo):
        score = foldwar.score(photo)
        return sorted((each.kind, each.life) for each in score.soldiers if not each.crossed_out), len(
            score.marks
        )

    pixels = pixels_of(battle_photo()[0])
    chat_copy = cv2.resize(pixels // 3, None, fx=0.75, fy=0.75, interpolation=cv2.INTER_AREA)
    assert story(jpeg_of(pixels[:, ::-1])) == story(jpeg_of(chat_copy)) == story(battle_photo()[0])


def test_small_freehand_figures_go_by_the_paper_and_say_so():
    def small(hand):
        return replace(tidy(hand), head_radius_mm=5, kind_as="nothing", life_as="nothing")

    battle = played(22, 6, style=Style(0, freehand=True, habit=small))
    shot = battle.shot(SMALL_PHONE)
    grades, score = graded(truth(battle.drawing, shot), as_jpeg(shot))
    assert [grades.percent("rulings"), grades.percent("pieces")] == [100, 100]
    assert "without a coin" in score.notes[0]


def test_an_army_that_is_all_rubbed_out_is_not_standing():
    score = foldwar.score(Path(samples.photos.__file__).with_name("long-battle.jpg"))
    assert [each.side for each in score.soldiers if not each.crossed_out] == ["south", "south"]


def test_the_coins_measure_any_paper_unless_it_is_given():
    drawn = sample(Recipe(SMALL_PHONE, Style(1, habit=tidy), Paper(165, 300)), 2)
    assert foldwar.score(drawn.jpeg).paper.size_mm == pytest.approx((165, 300), rel=0.03)
    given = foldwar.score(drawn.jpeg, paper="176 x 320").paper
    assert (given.scale_from, given.size_mm) == ("given", pytest.approx((176, 320), rel=0.01))


@pytest.mark.parametrize(
    ("radius_mm", "source", "paper", "factor"),
    [(10.0, "coins", "a4", 1.0), (14.2, "coins", "a5", 0.706), (9.0, "paper", "a4", 1.0)],
)
def test_coins_that_fit_no_paper_of_that_shape_give_way_to_it(radius_mm, source, paper, factor):
    scale = measure((210, 297), [Circle(np.zeros(2), radius_mm, 0.005, 1.0, False, 0.0)] * 4, 19.05)
    assert (scale.source, scale.paper, scale.factor) == (source, paper, pytest.approx(factor, abs=0.01))


@pytest.mark.parametrize("text", ["a9", "8.5x11", "210", "10000x10000"])
def test_a_bad_paper_size_says_what_to_give(text):
    with pytest.raises(ValueError, match="such as 210x297"):
        paper_size_mm(text)


def test_a_blank_sheet_is_found_but_is_no_battle():
    with pytest.raises(foldwar.Unreadable, match="no battle") as raised:
        foldwar.score(blank_sheet())
    assert np.abs(np.sort(raised.value.corners, axis=0)[[0, -1]] - [[200, 150], [1050, 750]]).max() < 3


def test_tracing_recovers_a_forked_line():
    legs = shapely.MultiLineString([[(-8, 12), (0, 0), (8, 12)], [(0, 0), (0, -9)]])
    cells = np.stack(np.meshgrid(*[np.arange(-15, 15, 2 / 3)] * 2), axis=-1).reshape(-1, 2)
    inked = cells[shapely.distance(legs, shapely.points(cells)) < 0.55]
    assert shapely.MultiLineString(traced(inked, np.ones(len(inked)))).hausdorff_distance(legs) < 1


def test_tracing_keeps_a_limb_its_full_length():
    cells = np.stack(np.meshgrid(np.arange(0, 12.1, 2 / 3), [-1 / 3, 1 / 3]), axis=-1).reshape(-1, 2)
    (line,) = traced(cells, np.ones(len(cells)))
    assert shapely.LineString(line).length == pytest.approx(12, abs=0.4)
