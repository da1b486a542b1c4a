"""The outline and the crease, on drawn shapes and in generated settings."""

import cv2
import numpy as np
import pytest

from rules.house import CLASSIC
from samples.generator import camera, tables
from samples.generator.settings import Setting
from tests.vision.photos import SMALL_PHONE, played
from tests.vision.settings import corner_miss_mm, crease_miss_mm, photo_in, worst_miss_px
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import find_page
from vision.page.chains import STATIONS, at_stations, best_chains
from vision.page.crease.find import find_crease
from vision.page.landing import usual_error_mm
from vision.page.one_battle import find_battle_crease
from vision.page.outline import clues
from vision.page.outline.find import Outline, find_outline
from vision.page.outline.sides import straight_sides
from vision.read.sheet import read_photo
from vision.report.scoring import score_photo

# An A4 sheet at 3 px/mm, in a photo 900 wide and 1200 high.
CORNERS = np.array([[135, 150], [765, 150], [765, 1041], [135, 1041]], float)
SQUARE_ON = Outline(straight_sides(CORNERS), np.ones((4, 41)), 1.0)
HEADS = [(250, 300), (450, 420), (640, 280), (260, 880), (440, 760), (650, 900)]


def drawn_sheet(rim=CORNERS, heads=HEADS):
    scene = np.full((1200, 900, 3), (50, 80, 120), np.uint8)
    cv2.fillPoly(scene, [np.rint(rim).astype(np.int32)], (225, 225, 225), cv2.LINE_AA)
    for x, y in heads:
        cv2.circle(scene, (x, y), 30, (60, 60, 60), 2, cv2.LINE_AA)
        cv2.line(scene, (x, y + 30), (x, y + 90), (60, 60, 60), 2)
    return scene


def darken(scene, rows, columns, share):
    scene[rows, columns] = scene[rows, columns] * share


@pytest.mark.parametrize(
    ("setting", "seed"),
    [
        (Setting("white"), 1),
        (Setting("checked"), 2),
        (Setting("wood", pile=True), 3),
        (Setting("mottled", wire=True), 4),
        (Setting("wood", shade=True), 5),
        (Setting("cloth", coloured_light=True), 8),
    ],
)
def test_the_sheet_and_its_crease_are_found_in_a_hard_setting(setting, seed):
    shot, paper = photo_in(setting, seed)
    crease = find_battle_crease(shot.pixels)
    assert corner_miss_mm(crease.outline, shot, paper) < 4
    assert crease_miss_mm(crease, shot) < 1


def test_sides_follow_edges_that_bend_steeply_at_the_crease():
    rim = straight_sides(CORNERS).reshape(-1, 2)
    rim[:, 0] += 45 * np.exp(-np.abs(rim[:, 1] - 595) / 110)
    outline = find_outline(drawn_sheet(rim))
    off_px = [
        cv2.pointPolygonTest(rim.astype(np.float32), at, True) for at in outline.sides_px.reshape(-1, 2)
    ]
    assert np.abs(off_px).max() < 2.5 * 3
    assert outline.doubt_mm == 0


def test_a_chain_bridges_a_gap_and_passes_a_stronger_speck():
    strength = np.zeros((1, STATIONS, 41), np.float32)
    rows = 10 + np.arange(STATIONS) // 2
    strength[0, np.arange(STATIONS), rows] = 0.6
    strength[0, 16:22], strength[0, 18, 2] = 0, 1
    assert np.abs(at_stations(best_chains(strength, 0.06)[0]) - rows).max() <= 1


def test_the_ink_and_the_crease_speak_against_half_a_sheet():
    half = CORNERS * (1, 0.5) + (0, 75)
    whole_and_half, line = np.array([CORNERS, half]), np.array([[140.0, 595], [760, 595]])
    ink = np.repeat(np.array(HEADS, float), 200, axis=0)
    assert clues.ink_cost(whole_and_half, ink) == pytest.approx([0, 0.2], abs=0.01)
    assert clues.crease_cost(whole_and_half, line) == pytest.approx([0, 0.2], abs=0.01)
    narrow = straight_sides(CORNERS * (0.8, 1))
    assert clues.crease_ends_cost(SQUARE_ON.sides_px, line) == 0 < clues.crease_ends_cost(narrow, line)


def test_an_outline_with_a_side_that_does_not_show_is_doubted():
    scene = drawn_sheet()
    cv2.line(scene, (140, 595), (760, 595), (60, 60, 60), 2)
    clear = find_page(Photo(scene.copy()))
    scene[:, 760:] = 225
    assert usual_error_mm(clear) < 2 < 4 < usual_error_mm(find_page(Photo(scene)))


def test_a_crease_is_not_trusted_as_the_edge_of_a_sheet_that_is_cut_off():
    scene = drawn_sheet()
    darken(scene, slice(595, 1041), slice(135, 765), 0.85)
    outline = find_outline(scene[:720])
    assert outline.doubt_mm > 10 or outline.corners_px[:, 1].max() > 715


@pytest.mark.parametrize("ruled", [False, True])
def test_a_bare_crease_is_placed_by_its_shading(ruled):
    scene = drawn_sheet()
    darken(scene, slice(610, 1041), slice(135, 765), 0.96)
    if ruled:
        darken(scene, slice(166, 1041, 24), slice(135, 765), 0.8)
    crease = find_crease(scene, SQUARE_ON)
    assert crease.seen
    assert not crease.drawn
    assert crease.ends_px == pytest.approx(np.array([[135, 609.5], [765, 609.5]]), abs=1)


@pytest.mark.parametrize(
    ("heads", "ends"),
    [
        ([(450, 250), (430, 420), (470, 760), (445, 900)], [[135, 595], [765, 595]]),
        ([(200, 590), (330, 540), (560, 600), (690, 530)], [[450, 150], [450, 1041]]),
    ],
)
def test_the_armies_say_which_of_two_bare_creases_counts(heads, ends):
    scene = drawn_sheet(heads=heads)
    darken(scene, slice(595, 1041), slice(135, 765), 0.95)
    darken(scene, slice(150, 1041), slice(450, 765), 0.95)
    assert worst_miss_px(find_crease(scene, SQUARE_ON).ends_px, ends) < 2


def test_a_crease_that_does_not_show_is_the_middle_with_a_wide_error():
    crease = find_crease(drawn_sheet(), SQUARE_ON)
    assert not crease.seen
    assert crease.error_mm >= 3
    assert crease.ends_px[:, 1] == pytest.approx(595.5, abs=1)


def test_a_line_that_bows_is_followed_to_its_ends():
    scene, columns = drawn_sheet(), np.arange(140, 761)
    line = np.column_stack([columns, 595 + 14 * np.sin((columns - 135) / 130)])
    cv2.polylines(scene, [np.rint(line).astype(np.int32)], False, (60, 60, 60), 2, cv2.LINE_AA)
    assert find_crease(scene, SQUARE_ON).ends_px[:, 1] == pytest.approx(line[[0, -1], 1], abs=3)


def scan_of(seed):
    battle = played(seed, 0)
    return battle.shot(
        camera.SCANNER, camera.random_view(battle.camera_rng, battle.drawing.paper, camera.SCANNER, 0)
    )


@pytest.mark.parametrize("gap_px", [0, 60])
def test_two_battles_in_one_photo_are_refused(gap_px):
    scene = np.full((1100, 1500, 3), (50, 80, 120), np.uint8)
    for seed, left, top in ((35, 100, 100), (36, 700 + gap_px, 125)):
        scene[top : top + 840, left : left + 600] = cv2.resize(scan_of(seed).pixels, (600, 840)) * 0.9
    with pytest.raises(Unreadable, match="two battles"):
        find_page(Photo(scene))


def test_a_larger_blank_sheet_beside_the_battle_is_left_out():
    scene = np.full((1100, 1500, 3), (50, 80, 120), np.uint8)
    scene[100:1000, 60:700] = 225
    scene[125:965, 800:1400] = cv2.resize(scan_of(35).pixels, (600, 840)) * 0.9
    assert find_battle_crease(scene).corners_px[0] == pytest.approx((800, 125), abs=5)


def test_a_slanted_photo_that_is_all_paper_is_not_trusted_as_a_scan():
    scan = scan_of(35).pixels[10:-10, 10:-10]
    slant = np.array([[1, 0.08, 0], [0, 1.12, 0], [0, 0.00013, 1]])
    slanted = cv2.warpPerspective(scan, slant, scan.shape[1::-1], borderValue=(255, 255, 255))
    straight, doubted = (read_photo(Photo(each), CLASSIC) for each in (scan, slanted))
    assert straight.sheet.error_mm < 1.5 < 10 < doubted.sheet.error_mm
    assert "edges do not show" in " ".join(doubted.notes)


@pytest.mark.parametrize("table", tables.TABLES)
def test_a_table_with_no_paper_is_no_sheet(table):
    rng = np.random.default_rng(7)
    pixels = cv2.convertScaleAbs(tables.TABLES[table](rng, (600, 800), 2.0), alpha=150)
    with pytest.raises(Unreadable) as raised:
        read_photo(Photo(pixels), CLASSIC)
    assert raised.value.reason == "no_sheet"


def test_glare_gets_a_warning_and_no_sure_ruling_where_it_lies():
    shot = played(21, 6).shot(SMALL_PHONE)
    clean = score_photo(Photo(shot.pixels), None, CLASSIC, None).score
    target = next(mark for mark in clean.marks if mark.type == "cross" and mark.sure)
    scene = shot.pixels / np.float32(255)
    tables.add_flash(scene, np.array(target.lands_px), 11 * shot.px_per_mm)
    burnt = score_photo(Photo(cv2.convertScaleAbs(scene, alpha=255)), None, CLASSIC, None).score
    assert ["Glare" in " ".join(each.notes) for each in (clean, burnt)] == [False, True]
    assert not burnt.verdict.sure
    assert [mark.sure for mark in burnt.marks if mark.px and np.allclose(mark.px, target.px, atol=9)] == [
        False
    ]
    assert any(mark.sure for mark in burnt.marks)
