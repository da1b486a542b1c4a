"""Small generated photos in hard settings, and how far an outline or a crease misses their truth."""

from dataclasses import replace

import numpy as np

from samples.generator import camera
from samples.generator.handwriting import Handwriting
from samples.generator.paper import blank
from samples.generator.render import inked
from samples.generator.scenes import Style, random_scene
from samples.generator.settings import shoot_in

SMALL_CAMERA = replace(camera.PHONE, size_px=(1200, 900))
_PX_PER_MM = 3.5


def photo_in(setting, seed, crease_drawn=True):
    """A shot of a battle, and its paper."""
    rng = np.random.default_rng(seed)
    drawing = random_scene(rng, Style(3, crease_drawn=crease_drawn), Handwriting())
    paper = drawing.paper
    sheet = inked(rng, drawing, blank(rng, paper, _PX_PER_MM), _PX_PER_MM)
    view = camera.random_view(rng, paper, SMALL_CAMERA)
    return shoot_in(rng, setting, sheet, paper, SMALL_CAMERA, view), paper


def worst_miss_px(found_px, true_px):
    return np.linalg.norm(np.asarray(true_px)[:, None] - found_px, axis=-1).min(axis=1).max()


def corner_miss_mm(outline, shot, paper):
    return worst_miss_px(outline.corners_px, shot.view.to_px(paper.corners)) / shot.px_per_mm


def crease_miss_mm(crease, shot):
    true_px = shot.view.to_px(np.linspace((-200, 0), (200, 0), 4000))
    return worst_miss_px(true_px, crease.ends_px) / shot.px_per_mm
