"""Cutting a drawn soldier out of the sheet."""

import cv2
import numpy as np
import pytest

from rules.sheet import Figure
from vision.page import FlatSheet
from vision.report.portrait import HEIGHT_PX, WIDTH_PX, cut_out

RED, GREEN, BLACK, RULING = (0, 0, 220), (0, 170, 0), (30, 30, 30), (235, 190, 170)


def drawn(down):
    """A soldier with a red sword on ruled paper, beside a green digit. His feet are `down` from his head."""
    sheet = FlatSheet(np.full((1000, 1000, 3), 255, np.uint8), 5.0, (500, 0))
    head, down = np.array([0.0, 100.0]), np.array(down)
    across = down[::-1]

    def line(colour, *offsets):
        points = [head + along * down + aside * across for along, aside in offsets]
        cv2.polylines(sheet.pixels, [np.rint(sheet.to_px(points)).astype(np.int32)], False, colour, 3)
        return tuple(tuple(point.tolist()) for point in points)

    sheet.pixels[::40] = RULING
    cv2.circle(sheet.pixels, (500, 500), 48, BLACK, 3)
    body, arms = line(BLACK, (9.5, 0), (40, 0)), line(BLACK, (22, -12), (22, 12))
    line(RED, (22, 12), (22, 22))
    line(GREEN, (-4, -15), (4, -15))
    return sheet, Figure("s1", (0.0, 100.0), 9.5, (body,), (arms,))


@pytest.mark.parametrize("down", [(0, 1), (0, -1), (1, 0), (-1, 0)])
def test_he_stands_upright_with_his_sword_and_without_his_digit_or_the_ruling(down):
    portrait = cut_out(*drawn(down), comrades=())
    blue, green, red, alpha = np.moveaxis(portrait.astype(int), 2, 0)
    assert alpha.shape == (HEIGHT_PX, WIDTH_PX)
    assert ((red > 150) & (green < 90) & (alpha > 0)).sum() > 50
    assert not ((green > 120) & (red < 90) & (blue < 90)).any()
    rows = np.flatnonzero(alpha.any(axis=1))
    head_width, foot_width = ((alpha[row] > 0).sum() for row in (rows[0] + 50, rows[-1] - 30))
    assert head_width > 2 * foot_width


def test_a_soldier_off_the_picture_gets_a_blank_sticker():
    sheet, figure = drawn((0, 1))
    assert cut_out(sheet, figure.shifted_to((900, 900)), ())[..., 3].any()
