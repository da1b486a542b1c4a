"""Measures landings on generated sheets bent as real ones are: `python -m tests.benchmarks.folds`."""

import argparse

import numpy as np

from samples.generator.bending import SHAPES, springy_shape
from tests.vision.bent_battle import BentBattle
from tests.vision.landings import bent_shot, landings_mm
from vision.errors import Unreadable


def summary(errors_mm):
    return f"{np.median(errors_mm):.2f} mm at the median, {np.percentile(errors_mm, 95):.2f} for 19 in 20"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--count", type=int, default=10, help="photos of each shape, and half as many battles"
    )
    seeds = range(7000, 7000 + parser.parse_args().count)
    for number, name in enumerate(SHAPES):
        rng, found, refused = np.random.default_rng(number), [], 0
        for seed in seeds:
            try:
                found.append(landings_mm(bent_shot(seed + 100 * number, springy_shape(rng, name))))
            except Unreadable:
                refused += 1
        off_mm, claimed_mm = np.hstack(found)
        within = f"{np.mean(off_mm <= claimed_mm):.0%} within a mean claim of {claimed_mm.mean():.1f} mm"
        print(f"{name}: {summary(off_mm)}; {within}; {refused} refused", flush=True)
    turns = []
    for seed in seeds[::2]:
        battle = BentBattle(seed)
        turns += [battle.attack() for _ in range(3)]
    in_first_frame_mm, ruled_mm, _ = np.transpose(turns)
    print(
        f"{len(turns)} attacks after a badly bent set-up photo. By that photo: {summary(in_first_frame_mm)}"
    )
    print(f"As ruled: {summary(ruled_mm)}")


if __name__ == "__main__":
    main()
