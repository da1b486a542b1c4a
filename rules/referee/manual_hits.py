"""A photo that follows hits tapped in by hand. Their marks are new ink, but must not count twice."""

from collections.abc import Sequence
from dataclasses import replace

from rules.battle import Strike
from rules.record import Record
from rules.referee.decision import Decision
from rules.referee.observed import BELIEVED, Change, SeenMark
from rules.referee.questions import Dialogue, Question, Region, Topic, run_until_question
from rules.referee.turns import Robot, referee
from rules.sheet import Side


def referee_after_manual_hits(
    record: Record,
    last_seen_turn: int,
    change: Change,
    answers: Sequence[str] = (),
    robot: Robot | None = None,
) -> Decision | Question:
    """As `referee`, for a photo laid on one that was taken after `last_seen_turn`."""

    def work(dialogue: Dialogue) -> Decision | Question:
        counted = [mark for side in Side for mark in _counted(dialogue, record, last_seen_turn, change, side)]
        untold = replace(change, marks=tuple(mark for mark in change.marks if mark not in counted))
        return referee(record, untold, answers[len(dialogue.asked) :], robot)

    return run_until_question(work, answers)


def _counted(dialogue: Dialogue, record: Record, since: int, change: Change, side: Side) -> list[SeenMark]:
    """Asks only while the side has more new marks than it tapped in."""
    steps = (step for step in record.steps if step.turn > since and step.ruling.side is side)
    tapped = sum(isinstance(step.action, Strike) for step in steps)
    left = [seen for seen in change.marks if seen.mark.side is side and seen.confidence >= BELIEVED]
    counted: list[SeenMark] = []
    while 0 < tapped - len(counted) < len(left):
        seen = left.pop()
        likely = 2 * (tapped - len(counted)) > len(left)
        if dialogue.confirm(
            Topic.MARK, f"Did you tap this {seen.noun} in already?", likely, Region(seen.at, 120)
        ):
            counted.append(seen)
    return counted + left if tapped > len(counted) else counted
