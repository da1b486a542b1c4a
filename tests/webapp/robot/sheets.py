"""Photos of a sheet with two Knights on one half, and nothing on the other."""

from dataclasses import replace
from functools import cache

import numpy as np

from rules.house import CLASSIC, rules_to_table
from rules.sheet import Side
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.sets import as_jpeg
from samples.generator.strokes import heading
from tests.vision.photos import SMALL_PHONE, TIDY

# Whatever the Robot hits, both Knights can still make the marks that were drawn beforehand.
RULES = replace(CLASSIC, soldiers=("knight", "knight"), limbs_count=False)
NEW_BATTLE = {"south": "Ann", "robot": "hard", "rules": rules_to_table(RULES)}


@cache
def photos():
    """The set-up, and then one, two and three X marks. The army is at the bottom of the first."""
    paper = PaperBattle(40, RULES, TIDY)
    upright = camera.random_view(paper.camera_rng, paper.drawing.paper, SMALL_PHONE, quarter_turns=0)
    shots = [paper.shot(SMALL_PHONE, upright, north_empty=True)]
    for by in ("s1", "s2", "s1"):
        ring = (
            paper.battle.soldier(by).figure.head + heading(angle) * 45 for angle in np.arange(0, 6.2, 0.1)
        )
        spot = max(
            (at for at in ring if paper.halves[Side.SOUTH].fits(at, 12)), key=paper.drawing.clearance_mm
        )
        paper.attack(by, tuple(spot.tolist()), counts=False)
        shots.append(paper.shot(SMALL_PHONE, north_empty=True))
    return [as_jpeg(shot) for shot in shots]
