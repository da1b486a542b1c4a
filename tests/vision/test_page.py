from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.house import CLASSIC
from samples.generator import camera
from samples.generator.paper import Paper
from samples.generator.scenes import Style
from samples.generator.sets import Recipe, sample
from tests.vision.photos import SMALL_PHONE, TIDY, battle_photo, jpeg_of, pixels_of, played
from vision.decode import Photo, decode_page
from vision.errors import Unreadable
from vision.page import find_page
from vision.page.outline.find import find_outline
from vision.page.quality import check_photo_quality
from vision.page.surround import without_surround
from vision.read.sheet import read_photo

SPOTS_MM = np.array([[x, y] for x in (-80, 0, 80) for y in (-90, -20, 20, 90)], float)


def worst_landing_mm(pixels, shot):
    """Folds a grid of spots in the found page, and compares with the true fold."""
    page = find_page(Photo(pixels))
    found_px = page.to_px(SPOTS_MM)
    fine_mm = np.stack(np.meshgrid(*[np.arange(-150, 150, 0.5)] * 2), axis=-1).reshape(-1, 2)
    fine_px = shot.view.to_px(fine_mm)
    true_mm = np.array([fine_mm[np.abs(fine_px - px).sum(axis=1).argmin()] for px in found_px])
    misses_px = page.to_px(SPOTS_MM * (1, -1)) - shot.view.to_px(true_mm * (1, -1))
    return np.linalg.norm(misses_px, axis=1).max() / shot.px_per_mm


@pytest.mark.parametrize(("quarter_turns", "fold"), [(0, 0.0), (1, 0.45), (2, -0.35), (3, 0.2)])
def test_landings_hold_any_way_up_with_the_fold_standing(quarter_turns, fold):
    battle = played(30 + quarter_turns, 0)
    view = camera.random_view(battle.camera_rng, battle.drawing.paper, SMALL_PHONE, quarter_turns)
    shot = battle.shot(
        SMALL_PHONE, replace(view, shape=replace(view.shape, fold=fold), distance_mm=view.distance_mm * 1.12)
    )
    assert worst_landing_mm(shot.pixels, shot) < 1


def test_a_scan_has_no_outline_to_find():
    shot = played(35, 0).shot(camera.SCANNER)
    assert worst_landing_mm(shot.pixels, shot) < 1


def test_lines_that_close_round_a_patch_of_a_scan_are_no_outline():
    scan = np.full((640, 495, 3), 245, np.uint8)
    cv2.rectangle(scan, (100, 100), (400, 500), (233, 233, 233), 4)
    assert find_outline(scan).is_frame


@pytest.mark.parametrize("square_px", [22, 29, 37])
def test_black_squares_in_a_scan_are_no_outline(square_px):
    scan = np.full((1730, 1220, 3), 255, np.uint8)
    scan[np.arange(1730) % square_px < 4] = scan[:, np.arange(1220) % square_px < 4] = 0
    assert find_outline(scan).is_frame


@pytest.mark.parametrize("device", [SMALL_PHONE, camera.SCANNER])
@pytest.mark.parametrize(("tone", "bars_px"), [(0, (500, 0)), (70, (120, 400)), (255, (90, 90))])
def test_a_screenshot_is_read_as_the_picture_in_it(device, tone, bars_px):
    picture = np.minimum(played(35, 0).shot(device).pixels, 245)
    above, beside = bars_px
    screen = cv2.copyMakeBorder(picture, above, above, beside, beside, cv2.BORDER_CONSTANT, value=[tone] * 3)
    cv2.putText(screen, "9:41", (40, 60), cv2.FONT_HERSHEY_SIMPLEX, 1.4, [255 - tone] * 3, 3)
    plain, framed = find_page(Photo(picture)), find_page(decode_page(jpeg_of(screen)))
    assert framed.photo.pixels.shape == pytest.approx(picture.shape, abs=2)
    assert framed.to_px(SPOTS_MM) - (beside, above) == pytest.approx(plain.to_px(SPOTS_MM), abs=4)


def test_the_duller_half_of_a_scan_is_not_a_picture_in_a_surround():
    scan = Photo(np.full((1100, 850, 3), 255, np.uint8))
    scan.pixels[560:] = 244
    assert without_surround(scan) is scan


def test_a_corner_out_of_the_frame():
    shot = played(36, 0).shot(SMALL_PHONE)
    right = int(shot.view.to_px(played(36, 0).drawing.paper.corners)[:, 0].max())
    assert worst_landing_mm(shot.pixels[:, : right - 30].copy(), shot) < 1.5


def test_a_side_out_of_the_frame_gets_advice_and_wide_margins():
    battle = played(36, 0)
    shot = battle.shot(SMALL_PHONE)
    right = int(np.sort(shot.view.to_px(battle.drawing.paper.corners)[:, 0])[2])
    whole, cut = (read_photo(Photo(shot.pixels[:, :end].copy()), CLASSIC) for end in (None, right - 20))
    assert whole.sheet.error_mm < 1.5 < 3 <= cut.sheet.error_mm
    assert ["out of the picture" in " ".join(each.notes) for each in (whole, cut)] == [False, True]


def test_a_sheet_on_a_mat_is_not_the_mat():
    scene = np.full((900, 1200, 3), 20, np.uint8)
    cv2.rectangle(scene, (80, 60), (1120, 840), (60, 130, 70), cv2.FILLED)
    cv2.rectangle(scene, (250, 200), (950, 700), (230, 230, 230), cv2.FILLED)
    page = find_page(Photo(scene))
    assert page.to_px(page.corners_mm).min(axis=0) == pytest.approx((250, 200), abs=3)


def test_a_fold_along_the_long_side():
    drawn = sample(Recipe(SMALL_PHONE, Style(2, habit=TIDY.habit), Paper(297, 210)), 1)
    west, east = find_page(decode_page(drawn.jpeg)).crease_mm
    assert east[0] - west[0] > 280


def test_a_table_alone_is_no_sheet():
    grain = np.random.default_rng(0).integers(40, 120, (60, 80, 3), np.uint8)
    with pytest.raises(Unreadable, match="no sheet of paper"):
        read_photo(Photo(cv2.resize(grain, (800, 600))), CLASSIC)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 4.5), "blurred"),
        (lambda pixels: cv2.resize(pixels, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), "too_far"),
        (lambda pixels: pixels // 12, "too_dark"),
    ],
)
def test_a_poor_photo_gets_advice(spoil, reason):
    pixels = pixels_of(battle_photo()[0])
    check_photo_quality(find_page(Photo(pixels)))
    with pytest.raises(Unreadable) as raised:
        check_photo_quality(find_page(Photo(spoil(pixels))))
    assert raised.value.reason == reason
