import cv2
import numpy as np
import pytest

from rules.house import CLASSIC
from rules.referee.observed import BELIEVED
from rules.sheet import Paper
from vision.page import FlatSheet
from vision.read.arrows import find_arrows
from vision.read.circles import Circle
from vision.read.ink import PAPER_LEVEL, PX_PER_MM
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps

PAPER = Paper(((-100, -100), (100, -100), (100, 100), (-100, 100)))


def believed(start_x, from_a_head, chance, inked_mm=0, **options):
    """The dash counts of the arrows found, given dashes of this chance that run to the right edge.

    The ink map has a stroke of `inked_mm` from the start of each.
    """
    grey = np.full((600, 600), PAPER_LEVEL, np.uint8)
    maps = NetworkMaps(
        np.zeros((len(Layer), 300, 300), np.float32), FlatSheet(grey, PX_PER_MM, (300, 300)), grey
    )
    for x in np.arange(start_x, 100, CLASSIC.dash_mm + CLASSIC.gap_mm):
        ends = np.rint(maps.to_cells([(x, 50), (x + CLASSIC.dash_mm, 50)])).astype(int)
        cv2.line(maps.layers[Layer.DASH], *ends.tolist(), chance, 2)
        if inked_mm:
            ends = np.rint(maps.flat.to_px([(x, 50), (x + inked_mm, 50)])).astype(int)
            cv2.line(grey, *ends.tolist(), 150, 2)
    heads = {"s1": Circle(np.array([start_x, 50.0]), 10, 0, 1, False, 0)} if from_a_head else {}
    arrows = find_arrows(maps, heads, PAPER, CLASSIC, **options)
    return [len(each.mark.dashes) for each in arrows if each.confidence >= BELIEVED]


@pytest.mark.parametrize(("from_a_head", "faint"), [(True, 0.47), (False, 0.65)])
def test_one_faint_dash_is_no_arrow_but_a_row_of_them_is(from_a_head, faint):
    assert believed(-40, from_a_head, faint) == [3]
    assert believed(60, from_a_head, faint) == []
    assert believed(60, from_a_head, 0.9) == [1]


def test_one_faint_dash_of_new_ink_is_an_arrow():
    assert believed(60, True, 0.47, as_far_as_drawn=True) == [1]


def test_a_row_of_inch_long_strokes_from_a_head_is_an_arrow_though_the_network_barely_sees_it():
    assert believed(-40, True, 0.1, inked_mm=CLASSIC.dash_mm) == [3]
    assert believed(-40, True, 0.1, inked_mm=CLASSIC.dash_mm / 2) == []
    assert believed(60, True, 0.1, inked_mm=CLASSIC.dash_mm) == []
