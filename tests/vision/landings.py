"""Generated photos of bent sheets, and how far off their landings are read."""

import numpy as np

from rules.house import CLASSIC
from rules.sheet import Cross
from samples.generator import camera
from tests.vision.photos import SMALL_PHONE, played
from vision.decode import Photo
from vision.page.landing import mark_errors_mm
from vision.read.sheet import read_photo

SPOTS_MM = np.array([[x, y] for x in (-70, 0, 70) for y in (-80, -45, -20, 20, 45, 80)], float)


def bent_shot(seed, shape):
    battle = played(seed, 0)
    return battle.shot(
        SMALL_PHONE, camera.random_view(battle.camera_rng, battle.drawing.paper, SMALL_PHONE, 0, shape)
    )


def landings_mm(shot):
    """For a grid of marks: how far off each lands, and the error that is claimed for it."""
    page = read_photo(Photo(shot.pixels), CLASSIC).page
    wanted_px, true_mm = page.to_px(SPOTS_MM), SPOTS_MM.copy()
    for _ in range(5):
        at_px = shot.view.to_px(true_mm)
        slopes = np.stack([shot.view.to_px(true_mm + step) - at_px for step in np.eye(2)], axis=-1)
        true_mm += np.linalg.solve(slopes, (wanted_px - at_px)[..., None])[..., 0]
    off_px = page.to_px(SPOTS_MM * (1, -1)) - shot.view.to_px(true_mm * (1, -1))
    claimed_mm = mark_errors_mm(page, [Cross(tuple(spot)) for spot in SPOTS_MM])
    return np.array([np.linalg.norm(off_px, axis=1) / shot.px_per_mm, claimed_mm])
