"""Draws fresh sheets, grades the reader on them, and times it: `make bench`.

Every photo is rendered by the project's own generator, with its built-in script.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import click
import cv2
from rich.console import Console
from rich.table import Table

import foldwar
from rules.house import CLASSIC
from rules.referee.questions import likeliest
from rules.referee.setup import SetupOptions
from samples.generator import camera
from samples.generator.battle import PaperBattle
from samples.generator.habits import HABITS
from samples.generator.scenes import Style
from samples.generator.sets import SETS, sample
from samples.grading import Grades
from tests.vision import table as battle_table
from vision.decode import Photo

FIGURES = ("rulings", "pieces", "kinds", "lives", "sure_wrong", "asks")
STAGES = {
    "decode": "vision.decode.images._photo",
    "outline and crease": "vision.page.page.find_battle_crease",
    "fold": "vision.page.page.fit_fold",
    "flatten": "vision.read.sheet.flat_ink",
    "ink network": "vision.read.sheet.ink_maps",
    "pieces and marks": "vision.read.sheet.read_sheet",
    "rulings": "vision.report.scoring.score_reading",
}
# Not `ru_maxrss`, which a child inherits from the large process that drew the sheets.
_PEAK_MEMORY = """
import re, sys
from foldwar.cli import main
try:
    main(["score", "--json", *sys.argv[1:]])
finally:
    print(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1], file=sys.stderr)
"""


def accuracy(kinds, count, seed):
    table = Table(
        "set", *FIGURES, "made_up", "landing p95 mm", "marks", title=f"Accuracy in %, {count} photos a set"
    )
    for kind in kinds:
        grades = Grades()
        for each in range(seed, seed + count):
            drawn = sample(SETS[kind], each)
            try:
                grades.add(drawn.truth, foldwar.score(drawn.jpeg).as_json())
            except foldwar.Unreadable:
                grades.add(drawn.truth, {})
        shown = [
            "-" if each is None else f"{each:.1f}"
            for each in (*map(grades.percent, (*FIGURES, "made_up")), grades.landing_p95_mm)
        ]
        table.add_row(kind, *shown, str(grades.counts["rulings"]))
    return table


def battles(count, seed, turns=12):
    """A turn is right if it is the same kind of action and leaves the same lives."""

    def lives(battle):
        return sorted((each.side, each.life, each.lame) for each in battle.soldiers)

    def assume(question, page):
        return likeliest(question)

    rules, tally = replace(CLASSIC, mines=1), Counter()
    for each in range(seed, seed + count):
        paper = PaperBattle(each, rules, Style(0, habit=lambda hand: replace(hand, kind_as="letter")))
        view = camera.random_view(paper.camera_rng, paper.drawing.paper, camera.PHONE, quarter_turns=0)
        table = battle_table.Table(SetupOptions(rules))
        table.play(Photo(paper.shot(camera.PHONE, view).pixels), assume)
        for _ in range(turns):
            drawn, in_step = paper.random_turn(), None
            try:
                outcome = table.play(Photo(paper.shot().pixels), assume)
                in_step = [turn.step.action.do for turn in outcome.turns] == [drawn.do] * bool(drawn)
                tally["asked"] += bool(outcome.asked)
            except foldwar.Unreadable:
                tally["turned down"] += 1
            tally["right"] += bool(in_step)
        tally["ends"] += lives(table.record.battle) == lives(paper.battle)
    return (
        f"Battles: {tally['right']} of {count * turns} turns read as the right action, "
        f"{tally['asked']} with a question, {tally['turned down']} photos turned down; "
        f"{tally['ends']} of {count} end with every life right."
    )


def timed(seconds, stage, function):
    def run(*arguments):
        started = time.perf_counter()
        try:
            return function(*arguments)
        finally:
            seconds[stage] += time.perf_counter() - started

    return run


def time_by_stage(files):
    foldwar.score(files[0])
    rounds = []
    for file in files * 3:
        seconds = Counter()
        timed(seconds, "cv2.imread", cv2.imread)(str(file))
        with ExitStack() as patches:
            for stage, name in STAGES.items():
                module, _, function = name.rpartition(".")
                patches.enter_context(
                    patch(name, timed(seconds, stage, getattr(sys.modules[module], function)))
                )
            timed(seconds, "whole photo", foldwar.score)(file)
        rounds.append(seconds)
    table = Table("stage", "ms", "full decodes", title="A 12-megapixel photo on one core (medians)")
    for stage in ("cv2.imread", *STAGES, "whole photo"):
        ratio = statistics.median(each[stage] / each["cv2.imread"] for each in rounds)
        table.add_row(
            stage, f"{1000 * statistics.median(each[stage] for each in rounds):.0f}", f"{ratio:.2f}"
        )
    return table


def batches(files):
    table = Table("photos", "cores", "seconds", "peak MB", title="`foldwar score`, start-up included")
    every_core = os.sched_getaffinity(0)
    for repeats, cores in ((1, {min(every_core)}), (10, {min(every_core)}), (10, every_core)):
        started = time.perf_counter()
        os.sched_setaffinity(0, cores)
        done = subprocess.run(
            [sys.executable, "-c", _PEAK_MEMORY, *files * repeats], capture_output=True, check=True
        )
        os.sched_setaffinity(0, every_core)
        scored = [json.loads(line) for line in done.stdout.splitlines()]
        peak_mb = int(done.stderr) / 1024
        table.add_row(
            str(len(scored)), str(len(cores)), f"{time.perf_counter() - started:.1f}", f"{peak_mb:.0f}"
        )
    return table


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice([*SETS, "battles", "speed"]))
@click.option("--count", default=8, help="Photos in each set.")
@click.option("--seed", default=100)
def main(parts, count, seed):
    """With no PARTS, everything but the single habits."""
    parts, console = (
        parts or (*(kind for kind in SETS if kind not in ("12mp", *HABITS)), "battles", "speed"),
        Console(width=120),
    )
    cv2.setNumThreads(1)
    if kinds := [part for part in parts if part in SETS]:
        console.print(accuracy(kinds, count, seed))
    if "battles" in parts:
        console.print(battles(max(1, count // 2), seed))
    if "speed" in parts:
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.jpg") for number in range(4)]
            for number, file in enumerate(files):
                file.write_bytes(sample(SETS["12mp"], seed + number).jpeg)
            console.print(time_by_stage(files))
            console.print(batches(files) if hasattr(os, "sched_setaffinity") else "Peak memory needs Linux.")


if __name__ == "__main__":
    main()
