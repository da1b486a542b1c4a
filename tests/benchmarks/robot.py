"""How the Robot's levels compare, and how fast it answers: python -m tests.benchmarks.robot"""

import time
from collections import Counter
from dataclasses import replace
from statistics import mean, median

from rules.battle import Result, play, start
from rules.battle.secret_placing import SecretPlacements
from rules.house import CLASSIC, PRESETS
from rules.record import read_record, write_record
from rules.robot import Level, choose_turn, match, place_army
from rules.sheet import A4, Side

GAMES_A_SIDE = 100
PAIRS = ((Level.HARD, Level.EASY), (Level.NORMAL, Level.EASY), (Level.HARD, Level.NORMAL))
EVERYTHING = PRESETS["everything"]
CROWD = replace(EVERYTHING, soldiers=(EVERYTHING.soldiers * 7)[:40], mines=40)
SHORT_SIGHTED = tuple(replace(kind, reach_mm=1.0) for kind in CROWD.kinds)
# The rules, the battles for each level, and the most turns of each that are timed.
TIMED = {
    "classic": (CLASSIC, 5, 200),
    "everything": (EVERYTHING, 5, 200),
    "40 a side": (CROWD, 1, 60),
    "40 Archers a side": (replace(CROWD, soldiers=("archer",) * 40), 1, 30),
    "40 a side, 1 mm of reach": (replace(CROWD, kinds=SHORT_SIGHTED), 1, 60),
}


def match_up(strong, weak):
    tally = Counter()
    for seed, (south, north) in enumerate(((strong, weak), (weak, strong))):
        winners = {Result.SOUTH: south, Result.NORTH: north, Result.DRAW: "draws"}
        for duel in match(CLASSIC, south, north, GAMES_A_SIDE, seed):
            record = read_record(write_record(duel.record()).encode())
            tally[winners[record.battle.result]] += 1
            tally["refusals"] += len(record.refused)
    return tally


def timed(work, *args):
    began = time.process_time()
    return work(*args), (time.process_time() - began) * 1e3


def answer_times_ms(rules, battles, turns):
    for level in Level:
        for seed in range(battles):
            placed = [timed(place_army, rules, A4, side, rules.army, level, seed) for side in Side]
            yield from (took_ms for _, took_ms in placed)
            battle = start(SecretPlacements(tuple(army for army, _ in placed)).setup(A4, Side.SOUTH), rules)
            while not battle.result and battle.turns_played < turns:
                choice, took_ms = timed(choose_turn, battle, battle.to_play, level, seed)
                battle = play(battle, choice.action).battle
                yield took_ms


def print_lengths():
    for preset in ("starter", "sudden-death"):
        turns = [
            len(duel.actions) for duel in match(PRESETS[preset], Level.EASY, Level.EASY, GAMES_A_SIDE, 0)
        ]
        print(f"{preset}: median {median(turns)} turns, mean {mean(turns):.1f}, {min(turns)} to {max(turns)}")


def main():
    print_lengths()
    for name, trial in TIMED.items():
        times_ms = list(answer_times_ms(*trial))
        print(
            f"{name}: {len(times_ms)} timed, median {median(times_ms):.1f} ms, slowest {max(times_ms):.0f} ms"
        )
    for strong, weak in PAIRS:
        tally = match_up(strong, weak)
        print(", ".join(f"{what} {tally[what]}" for what in (strong, weak, "draws", "refusals")))


if __name__ == "__main__":
    main()
