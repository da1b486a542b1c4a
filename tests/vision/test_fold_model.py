"""The fold model and its cues, on shapes that are known exactly."""

from dataclasses import replace

import numpy as np
import pytest

from samples.generator.bending import Shape
from samples.generator.camera import View
from vision.page.fold.bends import Kind, bends_for
from vision.page.fold.fit import Fit
from vision.page.fold.lines import CREASE, EDGES, STATIONS, Lines
from vision.page.fold.model import Parameter, Places
from vision.page.fold.printed_lines import find_printed_lines
from vision.page.fold.rings import find_rings
from vision.page.fold.solver import improved
from vision.page.fold.start import first_belief

HALF_SIDES_MM = np.array([105.0, 148.5])
SIZE_PX = (1500, 2000)
SPOTS_MM = np.array([[x, y] for x in (-70, 0, 70) for y in (25, 55, 85)], float)
HEADS_MM = np.array([[x, y] for x in (-60, 0, 60) for y in (-60, -20, 20, 60)], float)
CORNERS_MM = HALF_SIDES_MM * [[-1, -1], [1, -1], [1, 1], [-1, 1]]
# The camera stands over the west edge, which therefore looks straight however it is bent.
COSINE, SINE = np.cos(0.3), np.sin(0.3)
VIEW = View(
    SIZE_PX,
    np.array([[COSINE, 0, -SINE], [0, 1, 0], [SINE, 0, COSINE]]),
    350,
    1600,
    np.array(SIZE_PX) / 2,
    Shape(springs=((0.1, 0.3), (0.5, 0.3))),
)


def bent_model():
    model = first_belief(VIEW.to_px(CORNERS_MM), SIZE_PX, is_scan=False).model
    step = np.random.default_rng(0).normal(0, 0.5, len(model.parameters))
    step[: Parameter.CREASE_OFFSET] *= 0.03
    step[Parameter.CREASE_ANGLE] = 0.01
    return model.moved(step)


def test_the_slopes_are_those_of_the_projection():
    model, places = bent_model(), Places(np.random.default_rng(1).uniform(-1, 1, (20, 2)))
    at_px, slopes = model.px_by_parameter(places)
    assert at_px == pytest.approx(model.to_px(places), abs=1e-3)
    for number, step in enumerate(np.eye(len(model.parameters)) * 0.004):
        measured = (model.moved(step).to_px(places) - model.moved(-step).to_px(places)) / 0.008
        assert np.abs(slopes[..., number] - measured).max() < 0.05 + 0.05 * np.abs(measured).max(), number


def test_many_points_at_once_lie_where_each_does_alone():
    model = bent_model()
    points_mm = np.random.default_rng(2).uniform(-100, 100, (50, 2))
    assert model.to_mm(model.places(points_mm)) == pytest.approx(points_mm, abs=0.01)
    assert model.mm_to_px(points_mm) == pytest.approx(model.to_px(model.places(points_mm)), abs=0.15)


def test_a_steep_fold_does_not_stretch_the_paper():
    model = first_belief(VIEW.to_px(CORNERS_MM), SIZE_PX, is_scan=False).model
    step = np.zeros(len(model.parameters))
    step[Parameter.BENDS + np.flatnonzero(model.bends.kinds == Kind.FOLD)[-1]] = 1.5
    line = Places(np.column_stack([np.full(401, 0.3), np.linspace(-1, 1, 401)]))
    in_space_mm = model.moved(step).in_space_mm(line)
    assert np.ptp(in_space_mm[:, 2]) > 6
    flat_mm = np.ptp(model.to_mm(line)[:, 1])
    assert np.linalg.norm(np.diff(in_space_mm, axis=0), axis=1).sum() == pytest.approx(flat_mm, abs=0.1)


def test_a_dome_is_not_a_shape_that_paper_takes():
    bends = bends_for(0.3)
    fold, waves = np.zeros((2, len(bends.kinds)))
    fold[0], waves[-3:] = 2, 3
    assert np.linalg.norm(bends.bent(fold).stretch) < 1e-5 < 3e-4 < np.linalg.norm(bends.bent(waves).stretch)


@pytest.fixture(scope="module")
def by_edges():
    cues = tuple(
        Lines(
            places,
            VIEW.to_px(places.shares * HALF_SIDES_MM).reshape(-1, STATIONS, 2),
            np.ones((len(places.shares) // STATIONS, STATIONS)),
            4.5,
            0.15,
        )
        for places in (EDGES, CREASE)
    )
    belief = replace(first_belief(VIEW.to_px(CORNERS_MM), SIZE_PX, is_scan=False), standard_shape=True)
    for least_mm in (5, 2, 1, 0.5, 0, 0):
        belief = improved(belief, cues, least_mm)
    return Fit(belief, cues, 0.0, 1.0)


def true_mm(model, points_mm):
    """Where on the real sheet the ink lies that the model puts at these points."""
    wanted_px, found_mm = model.mm_to_px(points_mm).reshape(-1, 2), points_mm.reshape(-1, 2).copy()
    for _ in range(12):
        found_mm += (wanted_px - VIEW.to_px(found_mm)) / 4.8
    return found_mm.reshape(points_mm.shape)


def worst_landing_mm(fit):
    marks_mm, landings_mm = (true_mm(fit.model, SPOTS_MM * (1, sign)) for sign in (1, -1))
    return np.linalg.norm(marks_mm * (1, -1) - landings_mm, axis=1).max()


def rings_on(model, radii_mm):
    def darkness(points_mm):
        apart_mm = np.linalg.norm(true_mm(model, points_mm)[..., None, :] - HEADS_MM, axis=-1)
        return np.exp(-(((apart_mm - radii_mm) / 0.35) ** 2)).max(axis=-1)

    centres_mm = 2 * HEADS_MM - true_mm(model, HEADS_MM)
    return find_rings(model, darkness, [(centre, 10.0) for centre in centres_mm])


def test_traced_rings_show_a_bend_that_the_edges_hide(by_edges):
    better = by_edges.with_cues([rings_on(by_edges.model, 10.0)])
    assert worst_landing_mm(better) < 0.6 * worst_landing_mm(by_edges)


def test_heads_of_many_sizes_are_no_cue(by_edges):
    rings = rings_on(by_edges.model, np.random.default_rng(3).uniform(9, 11, len(HEADS_MM)))
    assert by_edges.with_cues([rings]) is by_edges


def test_printed_squares_show_it_too(by_edges):
    def darkness(points_mm):
        return np.exp(-(((true_mm(by_edges.model, points_mm) % 5 - 2.5) / 0.35) ** 2)).max(axis=-1)

    better = by_edges.with_cues([find_printed_lines(by_edges.model, darkness, axis) for axis in (0, 1)])
    assert worst_landing_mm(better) < min(0.3, 0.3 * worst_landing_mm(by_edges))


def test_plain_paper_has_no_printed_lines(by_edges):
    def darkness(points_mm):
        return np.random.default_rng(4).normal(0, 1, points_mm.shape[:-1])

    assert find_printed_lines(by_edges.model, darkness, 1) is None
