"""Each stage of the ink reader, on shapes whose truth is exact."""

from dataclasses import replace
from string import ascii_uppercase
from textwrap import wrap

import numpy as np
import pytest
import shapely

from rules.house import CLASSIC
from rules.referee.observed import BELIEVED
from tests.vision.read.shapes import Sketch
from vision.read.circles import find_circles, find_ghosts
from vision.read.crosses import Shape, find_crosses
from vision.read.forts import find_forts
from vision.read.ink import FULL_INK_LEVEL, PAPER_LEVEL, ink_map
from vision.read.limbs import find_figures
from vision.read.writing import read_writing

ROW = [(-55, 30), (-5, 30), (45, 30)]


def believed_circles(maps):
    found = [circle for circle in find_circles(maps) if circle.confidence >= BELIEVED]
    return sorted(found, key=lambda circle: (circle.centre[1] > 0, circle.centre[0]))


def written(sketch, rules=CLASSIC):
    maps = sketch.maps()
    heads = {str(number): head for number, head in enumerate(believed_circles(maps))}
    return [(each.letter, each.life) for each in read_writing(maps, heads, rules).values()]


def test_the_ink_map_evens_out_a_shadow_and_a_faint_pencil():
    sketch = Sketch()
    sketch.line((-60, -40), (60, -40), grey=40)
    sketch.line((-60, 40), (60, 40), grey=160)
    photo = sketch.photo()
    photo[:, :240] //= 2
    ink = ink_map(photo, 270)[..., 1]
    strokes = [int(ink[row - 2 : row + 2, column].max()) for row in (150, 390) for column in (120, 360)]
    assert strokes == pytest.approx([PAPER_LEVEL + FULL_INK_LEVEL] * 4, rel=0.25)
    assert np.median(ink[200:340, :220]) == pytest.approx(PAPER_LEVEL, abs=6)
    assert np.median(ink[200:340, 260:]) == pytest.approx(PAPER_LEVEL, abs=6)


@pytest.mark.parametrize("pen_mm", [0.4, 2.0])
def test_heads_and_mines_are_found_exactly_and_told_from_the_crossed_out(pen_mm):
    sketch = Sketch(pen_mm)
    sketch.soldier(ROW[0], "K")
    sketch.soldier(ROW[1], "N")
    sketch.cross(ROW[1], (10, 10))
    sketch.ring(ROW[2])
    sketch.dot(ROW[2])
    circles = believed_circles(sketch.maps())
    assert [(each.is_mine, each.struck > BELIEVED) for each in circles] == [
        (False, False),
        (False, True),
        (True, False),
    ]
    assert np.array([each.centre for each in circles]) == pytest.approx(np.array(ROW), abs=0.3)
    assert [each.radius_mm for each in circles] == pytest.approx([10] * 3, abs=0.3)


def test_a_rubbed_out_soldier_is_a_ghost_and_no_head():
    sketch = Sketch()
    for at, grey in zip(ROW, (70, 212, 70), strict=True):
        sketch.soldier(at, grey=grey)
    maps = sketch.maps()
    ghosts = [ghost for ghost in find_ghosts(maps, find_circles(maps)) if ghost.confidence >= BELIEVED]
    assert len(believed_circles(maps)) == 2
    assert [tuple(ghost.centre) for ghost in ghosts] == [pytest.approx(ROW[1], abs=1.5)]


def test_limbs_are_traced_and_go_to_their_own_heads():
    sketch = Sketch()
    for at in ((-15, 30), (15, 30)):
        sketch.soldier(at, "K")
    maps = sketch.maps()
    figures = find_figures(maps, dict(zip("ab", believed_circles(maps), strict=True)))
    for (figure, *_), x in zip(figures.values(), (-15, 15), strict=True):
        drawn = {
            figure.body: [(x, 40), (x, 58)],
            figure.arms: [(x - 11, 50), (x, 46), (x + 11, 50)],
            figure.legs: [(x - 8, 69), (x, 58), (x + 8, 69)],
        }
        for traced, line in drawn.items():
            assert shapely.MultiLineString(traced).hausdorff_distance(shapely.LineString(line)) < 1.3


def test_a_known_dash_is_no_limb_but_a_limb_that_it_crosses_stays():
    sketch = Sketch()
    sketch.soldier((0, 30), "K")
    maps = sketch.maps()
    heads = {"a": believed_circles(maps)[0]}

    def legs_reach(dash):
        return shapely.MultiLineString(find_figures(maps, heads, [dash])["a"][0].legs).bounds[::2]

    assert legs_reach(((-12, 64), (12, 64))) == pytest.approx((-8, 8), abs=1.3)
    assert legs_reach(((0, 58), (15, 78.6))) == pytest.approx((-8, 0), abs=1.5)


@pytest.mark.parametrize(
    ("draw", "shape"),
    [
        (Sketch.cross, Shape.CROSS),
        (lambda sketch, at: sketch.cross(at, (1.3, 1.3)), Shape.CROSS),
        (Sketch.dot, Shape.DOT),
        (lambda sketch, at: sketch.ring(at, 2.5), Shape.OTHER),
    ],
)
def test_marks_are_found_at_their_middles_and_a_name_is_none(draw, shape):
    sketch, marks = Sketch(), [(-20, 20), (10, 60), (50, 25)]
    sketch.soldier((-55, 30), "K", "5")
    sketch.write("MAXT", (35, 75))
    for at in marks:
        draw(sketch, at)
    found = sorted(
        (each for each in find_crosses(sketch.maps()) if each.chance > 0.5), key=lambda each: each.at[0]
    )
    assert [each.shape for each in found] == [shape] * 3
    assert np.array([each.at for each in found]) == pytest.approx(np.array(marks), abs=0.5)


def test_a_fort_is_outlined_and_can_be_crossed_out():
    sketch, box = Sketch(), np.array([(-22, -13), (22, -13), (22, 13), (-22, 13), (-22, -13)])
    for y in (-45, 45):
        sketch.line(*(np.add(box, (20, y))))
        sketch.soldier((-45, y - 15), "K")
    sketch.cross((20, 45), (22, 13))
    forts = sorted(find_forts(sketch.maps()), key=lambda fort: fort.outline[0][1])
    assert [(fort.confidence > BELIEVED, fort.struck > BELIEVED) for fort in forts] == [
        (True, False),
        (True, True),
    ]
    assert (
        shapely.LinearRing(forts[0].outline).hausdorff_distance(shapely.LineString(np.add(box, (20, -45))))
        < 1.5
    )


def test_letters_and_lives_of_one_or_two_digits_are_read():
    sketch = Sketch()
    for at, letter, life in zip(ROW, "KNA", ("12", "3", "20"), strict=True):
        sketch.soldier(at, letter, life)
    assert written(sketch) == [("K", 12), ("N", 3), ("A", 20)]


def test_nothing_is_read_where_nothing_is_written():
    sketch = Sketch()
    for at in ROW:
        sketch.soldier(at)
        sketch.cross(np.add(at, (17, -6)))
    assert written(sketch) == [(None, None)] * 3


# An X in a head is too like an attack to be read surely.
@pytest.mark.parametrize("letters", wrap(ascii_uppercase.replace("X", ""), 4))
def test_an_invented_soldier_may_have_any_other_capital(letters):
    invented = (replace(CLASSIC.kinds[0], name=f"sir {each.lower()}", letter=each) for each in letters)
    rules = replace(
        CLASSIC, kinds=(*CLASSIC.kinds, *(kind for kind in invented if kind.letter not in "KNAB"))
    )
    sketch = Sketch()
    for number, letter in enumerate(letters):
        sketch.soldier((-66 + 38 * number, 30), letter, "4")
    assert [letter for letter, _ in written(sketch, rules)] == list(letters)


def test_a_letter_that_is_no_kind_s_is_not_taken_for_one():
    sketch = Sketch()
    for at, letter in zip(ROW, "KFN", strict=True):
        sketch.soldier(at, letter, "3")
    assert [letter for letter, _ in written(sketch)] == ["K", "F", "N"]
