"""How a mend's time grows with the marks added, and how much of it holds the write lock.

python -m tests.benchmarks.mending
"""

import random
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.webapp.play.paper import Paper
from webapp.app import create_app
from webapp.play import saving
from webapp.storage import write_transaction

_RUNS = 3


def time_a_mend(marks, seed):
    """Processor seconds for a mend's request, and for the longest write of it or its answers."""
    paper, dice, locked_s = Paper(), random.Random(seed), []

    @contextmanager
    def timed_transaction():
        began = time.process_time()
        with write_transaction() as session:
            yield session
        locked_s.append(time.process_time() - began)

    places = [(dice.uniform(-95, 95), dice.uniform(10, 135) * (-1) ** number) for number in range(marks)]
    with patch.object(saving, "write_transaction", timed_transaction):
        began = time.process_time()
        decision = paper.mend(add=places)
        first_s = time.process_time() - began
        while decision.status == "question":
            decision = paper.answer(paper.now.state.pending.question.answers[0].key)
    assert len(paper.now.record.steps) > 0.9 * marks
    return first_s, max(locked_s)


def main():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        with app.app_context():
            for marks in (30, 300):
                total_s, locked_s = map(
                    min, zip(*(time_a_mend(marks, seed) for seed in range(_RUNS)), strict=True)
                )
                print(f"{marks} marks: {total_s * 1000:.0f} ms; the lock is held {locked_s * 1000:.0f} ms")
        app.extensions["database"].close()


if __name__ == "__main__":
    main()
