"""How fast the rules play and replay: python -m tests.benchmarks.rules_speed"""

import random
import time
from dataclasses import replace
from statistics import median

from rules.battle import SetLife, check, play, start
from rules.house import CLASSIC
from rules.record import Entry, Record, read_record, write_record
from tests.rules.battle.random_play import legal_actions, random_action, random_setup

REPEATS = 5


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def reading_seconds(short_text, long_text):
    """Taken in turns, over equal spans of work, so that a busy spell falls on both alike."""
    short, long = [], []
    for _ in range(REPEATS):
        short.append(seconds(lambda: [read_record(short_text) for _ in range(10)]) / 10)
        long.append(seconds(lambda: read_record(long_text)))
    return median(short), median(long)


def classic_setup(seed):
    return random_setup(random.Random(seed), CLASSIC.soldiers)


def turns_a_second():
    games = [legal_actions(random.Random(seed), classic_setup(seed), CLASSIC, 200) for seed in range(25)]

    def play_all():
        for seed, actions in enumerate(games):
            battle = start(classic_setup(seed), CLASSIC)
            for action in actions:
                battle = play(battle, action).battle

    return sum(map(len, games)) / median(seconds(play_all) for _ in range(REPEATS))


def long_record():
    """A soldier who is nearly destroyed has his life set again, so both armies last for 5,000 turns."""
    chance = random.Random(0)
    record = Record.begin(classic_setup(0), CLASSIC)
    while len(record.entries) < 5000:
        battle = record.battle
        weakest = min(battle.soldiers, key=lambda soldier: soldier.life)
        action = SetLife(weakest.id, 3) if weakest.life < 2 else random_action(chance, battle)
        if check(battle, action) is None:
            record = record.add(action)
    return record


def main():
    print(f"five a side, with mines and forts: {turns_a_second():,.0f} turns a second")
    record = long_record()
    unruled = replace(record, entries=tuple(Entry(entry.item) for entry in record.entries))
    for name, whole in (("rulings stored", record), ("ruled afresh", unruled)):
        texts = (write_record(replace(whole, entries=whole.entries[:turns])) for turns in (500, 5000))
        short, long = reading_seconds(*texts)
        print(
            f"reading, {name}: 500 turns {short * 1e3:.0f} ms, 5,000 {long * 1e3:.0f} ms, x{long / short:.1f}"
        )


if __name__ == "__main__":
    main()
