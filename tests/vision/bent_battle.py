"""A generated battle whose set-up photo is its worst, for a test and a benchmark."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules.house import CLASSIC
from rules.referee.questions import likeliest
from rules.referee.setup import SetupOptions
from rules.sheet import fold
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.bending import Shape
from samples.generator.strokes import heading
from tests.vision.photos import SMALL_PHONE, TIDY
from tests.vision.table import Table
from vision.decode import Photo

RULES = replace(CLASSIC, soldiers=("knight", "ninja"))


@dataclass(frozen=True)
class Bulging(Shape):
    """The middle of the south half stands up, which none of the sheet's edges shows."""

    def in_space_mm(self, points_mm):
        x, y = np.clip(points_mm / (105, 135), (-1, 0), 1).T
        moved = super().in_space_mm(points_mm)
        moved[:, 2] -= 12 * np.cos(np.pi * x / 2) * np.sin(np.pi * y)
        return moved


def assume(question, page):
    return likeliest(question)


class BentBattle:
    def __init__(self, seed):
        self.paper = PaperBattle(seed, RULES, TIDY)
        view = self.view(Bulging(springs=((0.2, 0.2), (0.2, 0.2))))
        slanted = replace(
            view, rotation=cv2.Rodrigues(np.array([0.45, 0, 0]))[0], distance_mm=view.distance_mm * 1.15
        )
        self.table = Table.set_up(
            Photo(self.paper.shot(SMALL_PHONE, slanted).pixels), SetupOptions(RULES), None, assume
        )

    def view(self, shape=None):
        return camera.random_view(self.paper.camera_rng, self.paper.drawing.paper, SMALL_PHONE, 0, shape)

    def attack(self, shape=None):
        """Plays an X near an enemy. Gives its error in the set-up's frame, as ruled, and as claimed."""
        battle = self.paper.battle
        side = battle.to_play or battle.soldiers[0].side
        half = self.paper.halves[side]
        by, _, at = min(
            (
                (by, target, at)
                for by in battle.soldiers
                for target in battle.soldiers
                for angle in np.arange(0, 6.28, 0.3)
                if by.side is side is not target.side
                and half.fits(at := by.figure.head + heading(angle) * 60, 8)
                and self.paper.drawing.clearance_mm(at) > 8
            ),
            key=lambda choice: np.hypot(*(choice[2] - fold(choice[1].figure.head))),
        )
        self.paper.attack(by.id, tuple(at.tolist()))
        shot = self.paper.shot(SMALL_PHONE, self.view(shape))
        (turn,) = self.table.look(Photo(shot.pixels), assume).turns
        page, ruled_mm = self.table.page, np.array([turn.ruling.mark.at])
        landings_px = page.to_px(np.vstack([page.frame.unshifted_mm(ruled_mm), ruled_mm]) * (1, -1))
        off_mm = np.linalg.norm(landings_px - shot.view.to_px(fold(at)), axis=1) / shot.px_per_mm
        return (*off_mm.tolist(), turn.ruling.error_mm)
