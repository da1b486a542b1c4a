"""Referees rendered battles that have habits and troubles: python -m tests.benchmarks.troubled_battles

Each battle has a pen or a kind of mark, a paper, something on the sheet, and a way of noting landings.
One photo in six shows no turn, and the fold springs up differently in every other one.
"""

import math
from collections import Counter
from dataclasses import replace

import click
import numpy as np

from rules.battle import Attack, mark_of
from rules.house import CLASSIC
from rules.referee.questions import Topic, likeliest
from rules.referee.setup import SetupOptions
from rules.sheet import fold, touches
from samples.generator import bending, camera, marks
from samples.generator.battle import PaperBattle
from samples.generator.drawing import Ink, Role
from samples.generator.habits import HABITS
from samples.generator.render import inked
from samples.generator.scenes import Style
from samples.generator.strokes import chance
from tests.benchmarks.half_empty import NEAR_MM, spot
from tests.vision.photos import SMALL_PHONE
from tests.vision.table import Table
from vision.decode import Photo
from vision.errors import Unreadable

HANDS = ("dots", "crayon", "triangles", "plus", "marker", "tiny-x", "circled-marks", "small-shapes")
PAPERS = (None, "dark-squares", "printed-behind", "dotted-paper", None, "isometric-paper", "coloured-paper")
ON_TOP = ("things-lying", "thin-shadows", "paper-clips", "things-lying", None)
NOTES = ("double", None, "ring")
PX_PER_MM = 5.0


class TroubledBattle(PaperBattle):
    def __init__(self, seed):
        self.troubles = [kinds[seed % len(kinds)] for kinds in (HANDS, PAPERS, ON_TOP, NOTES)]
        hand, paper, self._on_top, self._note = self.troubles
        rng = np.random.default_rng([seed, 2])
        style = Style(0, habit=lambda own: HABITS[hand].hand(rng, replace(own, kind_as="letter")))
        super().__init__(seed, CLASSIC, style)
        if paper:
            HABITS[paper].paper(rng, self._blank, PX_PER_MM)

    def note_landing(self, action):
        if not isinstance(action, Attack):
            return
        mark = self.drawing.inks[-1]
        if self._note == "ring":
            ring = marks.small_shape(self.rng, "ring", 2.5) + fold(action.at)
            self.drawing.inks.append(Ink([ring], mark.pen, Role.OTHER, mark.pressure))
        elif self._note == "double":
            double = [stroke * (1, -1) for stroke in mark.strokes]
            self.drawing.inks.append(Ink(double, replace(mark.pen, blur_mm=0.3), Role.OTHER, 0.3))

    def troubled_shot(self, quarter_turns=None):
        rng, paper = self.camera_rng, self.drawing.paper
        sheet = inked(np.random.default_rng(self._seed), self.drawing, self._blank, PX_PER_MM)
        if self._on_top:
            HABITS[self._on_top].on_top(rng, sheet, self.drawing, PX_PER_MM)
        shape = bending.springy_shape(rng) if chance(rng, 0.5) else None
        view = camera.random_view(rng, paper, SMALL_PHONE, quarter_turns, shape)
        return camera.shoot(rng, sheet, paper, SMALL_PHONE, view)


def photographed(seed, photos):
    """The troubles, the first shot, and each later one with its turn and the parts that it hits."""
    paper = TroubledBattle(seed)
    first, later = paper.troubled_shot(quarter_turns=0), []
    for number in range(1, photos + 1):
        paper.catch_up()
        before, action = paper.battle, paper.random_turn() if number % 6 else None
        mark = action and action.do in ("attack", "shoot") and mark_of(before, action)
        parts = (
            [hit.part for hit in touches(mark, before.standing_pieces(), CLASSIC.mark_sizes)] if mark else []
        )
        shot = paper.troubled_shot()
        paper.note_landing(action)
        later.append((shot, action, sorted(parts)))
    return paper.troubles, first, later


def assume(question, page):
    return likeliest(question)


def is_right(decision, page, shot, action, parts):
    if [turn.step.action.do for turn in decision.turns] != ([action.do] if action else []):
        return False
    if action is None:
        return True
    (turn,) = decision.turns
    away_px = math.dist(page.to_px([spot(turn.step.action)])[0], shot.view.to_px(spot(action))[0])
    read_parts = sorted(hit.part for hit in turn.ruling.hits) if turn.ruling else []
    return away_px < NEAR_MM * shot.px_per_mm and read_parts == parts


def watch(first, later):
    counts = Counter(photos=len(later))
    try:
        battle = Table.set_up(Photo(first.pixels), SetupOptions(CLASSIC, midway=False), None, assume)
    except Unreadable:
        return counts + Counter(refused=len(later))
    for shot, action, parts in later:
        try:
            decision = battle.look(Photo(shot.pixels), assume)
        except Unreadable:
            counts["refused"] += 1
            continue
        right = is_right(decision, battle.page, shot, action, parts)
        sure = not decision.asked and all(turn.ruling.sure for turn in decision.turns if turn.ruling)
        asked = any(question.topic is not Topic.RETAKE for question in decision.asked)
        counts.update(right=right, sure_wrong=sure and not right, asked_about_ink=asked)
    return counts


@click.command(context_settings={"show_default": True})
@click.option("--battles", default=8)
@click.option("--photos", default=9, help="After each set-up.")
@click.option("--seed", default=8000)
def main(battles, photos, seed):
    total = Counter()
    for own_seed in range(seed, seed + battles):
        troubles, first, later = photographed(own_seed, photos)
        counts = watch(first, later)
        total.update(counts)
        click.echo(f"{', '.join(filter(None, troubles))}: {dict(counts)}")
    click.echo(f"all: {dict(total)}")


if __name__ == "__main__":
    main()
