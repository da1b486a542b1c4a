"""Landings on photos of bent sheets, the errors that are claimed for them, and what would settle a call."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.house import CLASSIC
from rules.referee.observed import SeenMark
from rules.sheet import Cross, fold
from samples.generator import camera
from samples.generator.bending import SHAPES, Shape, springy_shape
from samples.generator.scenes import Style
from tests.vision.landings import bent_shot, landings_mm
from tests.vision.photos import SMALL_PHONE, played
from vision.decode import Photo
from vision.page.landing import usual_error_mm, way_to_settle
from vision.read.sheet import read_photo
from vision.report.scoring import score_reading


def test_marks_land_within_their_error_however_the_sheet_is_bent():
    shapes = [springy_shape(np.random.default_rng(number), name) for number, name in enumerate(SHAPES)]
    off_mm, claimed_mm = np.stack(
        [landings_mm(bent_shot(seed, shape)) for seed, shape in enumerate(shapes, 110)], axis=1
    )
    assert np.median(off_mm) < 1.1
    assert np.mean(off_mm <= claimed_mm) >= 0.9
    assert claimed_mm.mean() < 3


@pytest.fixture(scope="module")
def readings():
    """One sheet with freehand heads: smoothed and seen from above, then springy and seen from a slant."""
    battle = played(112, 0, style=Style(0, freehand=True))
    view = camera.random_view(battle.camera_rng, battle.drawing.paper, SMALL_PHONE, 0, Shape())
    springy = Shape(springs=((0.3, 0.2), (0.25, 0.35)), ripple_mm=1.0)
    views = (
        replace(
            view,
            rotation=cv2.Rodrigues(np.array([slant, 0, 0]))[0],
            shape=shape,
            distance_mm=view.distance_mm * 1.15,
        )
        for slant, shape in ((0.0, Shape()), (0.5, springy))
    )
    return [read_photo(Photo(battle.shot(SMALL_PHONE, each).pixels), CLASSIC) for each in views]


def scored_with_a_mark(reading, gap_mm):
    """The score with one X, which lands this far from the only soldier's head."""
    seen = reading.sheet.soldiers[0]
    head = replace(seen.piece, body=(), arms=(), legs=())
    at = fold((head.head[0] + head.radius_mm + CLASSIC.mark_sizes.cross_radius_mm + gap_mm, head.head[1]))
    sheet = replace(
        reading.sheet, pieces=(replace(seen, piece=head, other_shapes=()),), marks=(SeenMark(Cross(at), 1.0),)
    )
    return score_reading(replace(reading, sheet=sheet), None, CLASSIC).score


def asks_for_a_photo(score):
    return [note for note in score.notes if "cannot settle" in note]


def test_the_same_call_is_sure_from_above_and_close_from_a_slant(readings):
    above, slanted = (scored_with_a_mark(reading, 1.5) for reading in readings)
    assert above.marks[0].error_mm < 1.5 < slanted.marks[0].error_mm
    assert (above.marks[0].sure, asks_for_a_photo(above)) == (True, [])
    assert (slanted.marks[0].doubt, asks_for_a_photo(slanted)) == (
        "close",
        ["This photo cannot settle mark 1. Hold the camera straight above, and take another."],
    )


def test_no_other_photo_is_asked_for_when_the_ruling_is_clear(readings):
    score = scored_with_a_mark(readings[1], 12)
    assert (score.marks[0].sure, asks_for_a_photo(score)) == (True, [])


def test_from_above_the_sheet_is_to_blame_and_a_missing_crease_comes_first(readings):
    page = readings[0].page
    assert way_to_settle(page) == "Smooth the sheet flat"
    assert way_to_settle(replace(page, crease_seen=False)) == "Draw a line over the crease"


def test_a_doubtful_outline_widens_every_error(readings):
    page = readings[0].page
    assert usual_error_mm(replace(page, fit=replace(page.fit, outline_doubt_mm=6.0))) >= 6
