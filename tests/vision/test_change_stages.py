"""Each stage of comparing two photos, on drawn shapes."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.battle import Attack, Setup, SoldierSetup
from rules.house import CLASSIC
from rules.record import Record
from rules.referee.observed import BELIEVED
from rules.sheet import Figure, Side
from tests.vision.drawn_sheet import BLUE, HEADS_MM, PAPER, TABLE, DrawnSheet, to_px, unbent_mm
from vision.change import Snapshot, compare_with_last
from vision.change.align import align
from vision.change.bend import Matches, fit_shifts
from vision.change.difference import difference
from vision.decode import Photo

MARK = (-20.0, 30.0)
PENCIL_CASE = [(-90, 110), (20, 125), (19, 132), (-91, 117)]


@pytest.fixture(scope="module")
def last():
    return DrawnSheet().snapshot()


@pytest.fixture(scope="module")
def record(last):
    soldiers = [
        SoldierSetup(Figure(f"k{n}", (float(x), float(y))), "knight") for n, (x, y) in enumerate(HEADS_MM)
    ]
    outline = tuple(map(tuple, last.corners_mm.tolist()))
    return Record.begin(
        Setup(outline, tuple(soldiers), first=Side.SOUTH), replace(CLASSIC, soldiers=("knight",) * 3)
    )


def mm_of(mask, sheet):
    return sheet.to_mm(np.argwhere(mask)[:, ::-1])


def assert_only_the_mark_is_new(changed):
    new_mm = mm_of(changed.new, changed.ink)
    assert changed.fault is None
    on_the_mark = np.abs(new_mm - MARK).max(axis=1) < 6
    assert on_the_mark.sum() > 60
    assert (~on_the_mark).sum() < 9  # a square millimetre


def test_a_smooth_shift_is_recovered_despite_stray_matches():
    rng = np.random.default_rng(0)
    at_mm = rng.uniform(-100, 100, (120, 2))
    shifts_mm = 6 * np.sin(at_mm / 70) + rng.normal(0, 0.1, (120, 2))
    shifts_mm[:12] += rng.choice([-5, 5], (12, 2))
    nodes_mm = np.stack(np.meshgrid(*[np.arange(-72.0, 73, 6)] * 2), axis=-1)
    fitted_mm, believed = fit_shifts(Matches(at_mm, shifts_mm, np.full((120, 2), 0.2)), 4.5, nodes_mm)
    assert np.percentile(np.abs(fitted_mm - 6 * np.sin(nodes_mm / 70)), 95) < 0.4
    assert believed[:12].max() < 0.1 < np.percentile(believed[12:], 5)


@pytest.mark.parametrize("squared", [False, True], ids=["plain", "squared"])
def test_a_sheet_that_is_turned_round_and_bent_by_ten_millimetres_is_laid_on_the_last(squared):
    last, photo = DrawnSheet(squared).snapshot(), DrawnSheet(squared).cross(MARK).photo(bend_mm=10)
    aligned = align(Photo(cv2.rotate(photo.pixels, cv2.ROTATE_180)), last)
    true_mm = np.array([MARK, *HEADS_MM]) * last.corners_mm[2] / (105, 148)
    seen_mm = (np.subtract(photo.pixels.shape[1::-1], 1) - aligned.page.to_px(true_mm) - to_px((0, 0))) / 3.5
    assert np.abs(unbent_mm(seen_mm, 10) - [MARK, *HEADS_MM]).max() < 1
    assert_only_the_mark_is_new(difference(aligned, last))


def test_a_sheet_with_no_outline_to_see_is_found_by_its_ink(last):
    photo = DrawnSheet(table=PAPER).cross(MARK).photo()
    widened = cv2.copyMakeBorder(photo.pixels, 0, 0, 300, 0, cv2.BORDER_REFLECT)
    widened[:, :300] = widened[:, 300:310].mean(axis=(0, 1))
    assert_only_the_mark_is_new(difference(align(Photo(widened), last), last))


def test_a_pencil_and_coins_are_hidden_and_a_shadow_is_not(last):
    coins = {(60, -110): (50, 90, 170), (40, 30): (150, 150, 150)}
    sheet = (
        DrawnSheet().cross(MARK).patch(PENCIL_CASE, (30, 190, 230)).line([(19, 128), (27, 129)], width_mm=2)
    )
    for at, colour in coins.items():
        sheet.spot(at, 10, colour)
    sheet.shadow([(-130, 20), (-5, 15), (-5, 42), (-130, 47)])
    changed = difference(align(sheet.photo(), last), last)
    assert_only_the_mark_is_new(changed)
    hidden_mm = mm_of(changed.hidden, changed.ink)
    assert all(np.hypot(*(hidden_mm - at).T).min() < 1 for at in (*coins, (-35, 121)))


def test_a_blurred_photo_does_not_make_the_next_one_look_new():
    last = DrawnSheet().snapshot(blur_mm=0.65)
    changed = difference(align(DrawnSheet().cross(MARK).photo(), last), last)
    assert_only_the_mark_is_new(changed)
    assert changed.is_better


def test_a_first_photo_that_cut_off_a_soldier_invents_no_move_and_says_so(record):
    cropped = DrawnSheet().patch([(-130, -160), (-75, -160), (-75, 160), (-130, 160)], TABLE).snapshot()
    change = compare_with_last(DrawnSheet().cross(MARK).photo(), cropped, record).change
    assert (change.drawn, sum(seen.confidence >= BELIEVED for seen in change.marks)) == ((), 1)
    assert "cut off a strip" in change.notes[0]


def believed_marks(sheet, last, record):
    marks = compare_with_last(sheet.photo(), last, record).change.marks
    return [seen for seen in sorted(marks, key=lambda seen: -seen.confidence) if seen.confidence >= BELIEVED]


def test_a_dot_is_a_mark_and_its_rubbed_double_is_not(last, record):
    sheet = DrawnSheet().spot(MARK, 2, (60, 60, 60)).spot((-19.5, -30), 2, (180, 180, 180))
    (dot,) = believed_marks(sheet, last, record)
    assert math.dist(dot.at, MARK) < 1


def test_an_x_in_another_pen_is_less_believed(last, record):
    own, other = believed_marks(DrawnSheet().cross(MARK).cross((45, 30), BLUE), last, record)
    assert math.dist(own.at, MARK) < 1
    assert other.confidence < 0.7 * own.confidence


def triangle(sheet, x, y):
    return sheet.line([(x - 3, y + 2), (x + 3, y + 2), (x, y - 3), (x - 3, y + 2)])


def test_an_unknown_kind_of_mark_is_asked_about_once_and_then_known(last, record):
    first = compare_with_last(triangle(DrawnSheet(), *MARK).photo(), last, record)
    (at,) = first.change.unexplained
    assert math.dist(at, MARK) < 1.5
    twice = triangle(triangle(DrawnSheet(), *MARK), 45, 30)
    (second,) = believed_marks(twice, first.snapshot, record.add(Attack("k3", at)))
    assert math.dist(second.at, (45, 30)) < 1.5


def test_a_soldier_under_a_white_eraser_is_neither_rubbed_out_nor_new_afterwards(last, record):
    rim = np.array([(-8, 56), (30, 56), (30, 84), (-8, 84), (-8, 56)])
    covered = (
        DrawnSheet().cross(MARK).patch(rim + 1.2, (150, 150, 150)).patch(rim, PAPER).line(rim, (170,) * 3)
    )
    first = compare_with_last(covered.photo(), last, record)
    assert max(first.change.erased.values()) < BELIEVED
    stored = Snapshot.from_bytes(first.snapshot.to_bytes())
    second = compare_with_last(DrawnSheet().cross(MARK).photo(), stored, record).change
    assert (second.drawn, [seen for seen in second.marks if seen.confidence >= BELIEVED]) == ((), [])
