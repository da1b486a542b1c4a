"""Turns read on full and on half-empty sheets: python -m tests.benchmarks.half_empty [SHEETS]"""

import math
import sys
from collections import Counter
from functools import partial

import numpy as np

from rules.battle import Move, Pass, Shoot, SoldierSetup, play
from rules.battle.placing import Placement
from rules.house import CLASSIC
from rules.record import Record
from rules.referee.questions import answer_all, likeliest
from rules.referee.setup import SetupOptions, start_from_sheet
from rules.referee.turns import referee
from rules.sheet import Side
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.scenes import Style
from vision.change import compare_with_last, snapshot_of
from vision.decode import Photo
from vision.errors import Unreadable
from vision.read.sheet import read_photo

SHEETS, TURNS = 10, 5
FIRST_SEED = 7000
NEAR_MM = 3.0
ANY_HAND = Style(0)


def passed(record):
    """The north has an army but only passes, so that both sheets show just the same turns."""
    return record.add(Pass()) if record.battle.to_play is Side.NORTH else record


def spot(action):
    if isinstance(action, Shoot):
        return action.dashes[0][-1]
    return action.to if isinstance(action, Move) else action.at


class Watcher:
    """Referees one battle from its photos, taking the likeliest answer to each question."""

    def __init__(self, seed, north_empty, style, device):
        self.paper, self.north_empty = PaperBattle(seed, CLASSIC, style), north_empty
        self.shoot = partial(self.paper.shot, device, north_empty=north_empty)
        self.counts, self.record = Counter(), None
        upright = camera.random_view(self.paper.camera_rng, self.paper.drawing.paper, device, quarter_turns=0)
        try:
            self._set_up(read_photo(Photo(self.shoot(upright).pixels), CLASSIC, one_army=north_empty))
        except Unreadable:
            self.counts["photos refused"] += 1

    def _set_up(self, reading):
        truth = self.paper.battle
        north = Placement(
            Side.NORTH, tuple(SoldierSetup(own.figure, own.kind.name) for own in truth.living(Side.NORTH))
        )
        terms = SetupOptions(CLASSIC, midway=False, robot=(lambda _: north) if self.north_empty else None)
        record = answer_all(partial(start_from_sheet, reading.sheet, terms), likeliest)
        if isinstance(record, Record):
            self.record, self.last = record, snapshot_of(reading)
            self.counts["armies whole"] += len(record.battle.living(Side.SOUTH)) == len(CLASSIC.soldiers)

    def turn(self):
        if self.paper.battle.to_play is Side.NORTH:
            self.paper.battle = play(self.paper.battle, Pass()).battle
        drawn = None if self.paper.battle.result else self.paper.random_turn()
        self.counts["turns"] += bool(drawn)
        if drawn and self.record:
            try:
                self._read(drawn, self.shoot())
            except Unreadable:
                self.counts["photos refused"] += 1

    def _read(self, drawn, shot):
        record = passed(self.record)
        look = compare_with_last(Photo(shot.pixels), self.last, record)
        robot = passed if self.north_empty else None
        outcome = answer_all(partial(referee, record, look.change, robot=robot), likeliest)
        if outcome.keeps_photo:
            self.record, self.last = outcome.record, look.snapshot
        self.counts["asked"] += bool(outcome.asked)
        self.counts["warned"] += bool(outcome.messages)
        read = [turn.step.action for turn in outcome.turns]
        if [action.do for action in read] == [drawn.do]:
            read_px, drawn_px = look.page.to_px(np.array([spot(read[0])])), shot.view.to_px(spot(drawn))
            self.counts["read right"] += math.dist(read_px[0], drawn_px[0]) < NEAR_MM * shot.px_per_mm


def watch(seed, north_empty, turns=TURNS, style=ANY_HAND, device=camera.PHONE):
    watcher = Watcher(seed, north_empty, style, device)
    for _ in range(turns):
        watcher.turn()
    return watcher.counts


def main(sheets=SHEETS):
    totals = {"full": Counter(), "half-empty": Counter()}
    for done in range(1, int(sheets) + 1):
        for name, counts in totals.items():
            counts.update(watch(FIRST_SEED + done, north_empty=name != "full"))
            figures = ("turns", "read right", "asked", "warned", "photos refused", "armies whole")
            print(
                f"{done} sheets, {name}:", ", ".join(f"{each} {counts[each]}" for each in figures), flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:2])
