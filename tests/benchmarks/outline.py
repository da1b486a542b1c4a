"""Grades the outline and the crease alone, on rendered sheets in hard settings. Part of `make bench`."""

import statistics
import time
from collections import defaultdict

import click
import cv2
import numpy as np

from samples.generator.settings import random_setting
from tests.vision.settings import corner_miss_mm, crease_miss_mm, photo_in
from vision.errors import Unreadable
from vision.page.one_battle import find_battle_crease

RIGHT_CORNER_MM, WRONG_CORNER_MM, RIGHT_CREASE_MM = 4, 8, 1


def graded(seed):
    """The kinds that one photo counts under, and its results."""
    setting, drawn = random_setting(np.random.default_rng(seed)), seed % 3 > 0
    shot, paper = photo_in(setting, seed, crease_drawn=drawn)
    started = time.process_time()
    try:
        crease = find_battle_crease(shot.pixels)
    except Unreadable:
        crease = None
    seconds = time.process_time() - started
    miss_mm = corner_miss_mm(crease.outline, shot, paper) if crease else np.inf
    undoubted = bool(crease) and miss_mm > WRONG_CORNER_MM and not crease.outline.doubt_mm
    crease_right = bool(crease) and crease_miss_mm(crease, shot) < RIGHT_CREASE_MM
    kinds = ["all", setting.table, *(name for name, value in vars(setting).items() if value is True)]
    kinds += ["no pile"] * (not setting.pile) + ["drawn crease" if drawn else "bare crease"]
    return kinds, (miss_mm < RIGHT_CORNER_MM, undoubted, crease_right, seconds)


@click.command()
@click.option("--count", default=100, show_default=True)
@click.option("--seed", default=5000, show_default=True)
def main(count, seed):
    cv2.setNumThreads(1)
    by_kind = defaultdict(list)
    for kinds, results in map(graded, range(seed, seed + count)):
        for kind in kinds:
            by_kind[kind].append(results)
    click.echo(f"{'':16}photos  corners right  wrong, no doubt  crease right  median ms")
    for kind, results in sorted(by_kind.items()):
        right, undoubted, creases, seconds = zip(*results, strict=True)
        counts = f"{len(results):6}{sum(right):15}{sum(undoubted):17}{sum(creases):14}"
        click.echo(f"{kind:16}{counts}{1000 * statistics.median(seconds):11.0f}")


if __name__ == "__main__":
    main()
