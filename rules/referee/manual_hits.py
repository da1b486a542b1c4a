"""New ink that has counted already: hits that were tapped in, and turns added by hand in the editor."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rules.battle import Attack, Shoot, Strike
from rules.house import Ability
from rules.record import Mend, Record, Step, VoidInk
from rules.referee.decision import Decision
from rules.referee.observed import BELIEVED, Change, SeenMark, SeenPiece
from rules.referee.questions import Dialogue, Question, Region, Topic, run_until_question
from rules.referee.turns import Robot, referee
from rules.sheet import Arrow, Mark, Point, Side, side_of, touches

# A mark that was added by hand is this near its ink at worst, and nearly always within the second.
_BY_HAND_MM, _CAREFULLY_BY_HAND_MM = 15.0, 4.0
# Nobody draws a new mark this near an old one on purpose.
_SAME_PLACE_MM = 1.0
# The middle of a dash is half an inch from its ends.
_SAME_INK_MM = 15.0


def referee_after_manual_hits(
    record: Record,
    last_photo_turn: int,
    change: Change,
    answers: Sequence[str] = (),
    robot: Robot | None = None,
) -> Decision | Question:
    """As `referee`, for a photo laid on one that was taken when the log had `last_photo_turn` entries."""

    def work(dialogue: Dialogue) -> Decision | Question:
        uncounted = _Matcher(dialogue, record, last_photo_turn, change, bool(robot)).uncounted()
        return referee(record, uncounted, dialogue.unused_answers, robot)

    return run_until_question(work, answers)


class _Matcher:
    """Pairs each turn that was entered by hand with its ink. Where the paper allows two readings, it asks."""

    def __init__(self, dialogue: Dialogue, record: Record, since: int, change: Change, robot: bool) -> None:
        self._dialogue, self._record, self._change, self._against_robot = dialogue, record, change, robot
        mends = (turn for turn, entry in record.in_force.items() if isinstance(entry.item, Mend))
        first_mend = min((turn for turn in mends if turn > since), default=math.inf)
        steps = [step for step in record.steps if step.turn > since]
        self._taps = [step for step in steps if isinstance(step.action, Strike)]
        self._added = [step for step in steps if step.turn > first_mend and step.mark]
        self._mended = first_mend < math.inf
        self._believed = [seen for seen in change.marks if seen.confidence >= BELIEVED]
        self._counted: list[SeenMark] = []

    def uncounted(self) -> Change:
        for step in self._added:
            self._match_added(step)
        for side in Side:
            self._match_taps(side)
        marks = tuple(seen for seen in self._change.marks if seen not in self._counted)
        drawn = tuple(seen for seen in self._change.drawn if not self._was_added(seen))
        known = [point for seen in self._counted for point in _points_of(seen.mark)]
        known += [seen.piece.centre for seen in self._change.drawn if seen not in drawn]
        unexplained = tuple(
            at
            for at in self._change.unexplained
            if all(math.dist(at, point) > _SAME_INK_MM for point in known)
        )
        return replace(self._change, marks=marks, drawn=drawn, unexplained=unexplained)

    def _left(self, side: Side | None) -> list[SeenMark]:
        return [seen for seen in self._believed if seen.mark.side is side and seen not in self._counted]

    def _was_added(self, seen: SeenPiece) -> bool:
        """Whether a new figure or mine is one that a mend has already put there."""
        alike = (piece for piece in self._record.battle.standing_pieces() if type(piece) is type(seen.piece))
        within_mm = self._record.rules.coin_mm / 2
        return self._mended and any(math.dist(piece.centre, seen.piece.centre) < within_mm for piece in alike)

    def _match_added(self, step: Step) -> None:
        assert step.mark
        added = step.mark
        alike = (seen for seen in self._left(added.side) if seen.noun == added.noun)
        for off_mm, seen in sorted(
            ((math.dist(seen.mark.tip, added.tip), seen) for seen in alike), key=lambda pair: pair[0]
        ):
            text, likely = f"Did you add this {seen.noun} by hand already?", off_mm < _CAREFULLY_BY_HAND_MM
            if off_mm < _SAME_PLACE_MM or (off_mm < _BY_HAND_MM and self._confirm(text, likely, seen)):
                self._counted.append(seen)
                return

    def _match_taps(self, side: Side) -> None:
        taps, left = [step for step in self._taps if step.ruling.side is side], self._left(side)
        for number, tap in enumerate(taps):
            # Marks beyond the turns that the side can have had must be tapped ones.
            surplus, unmatched = len(left) - self._most_new_turns(side), len(taps) - number
            redone, fitting = self._replaces_old_ink(tap), [seen for seen in left if _agrees(tap, seen)]
            evident = surplus >= unmatched or (_tapped_a_hit(tap) and not redone)
            if evident and 0 < len(fitting) <= unmatched:
                found = fitting[0]
            elif left and surplus >= unmatched >= len(left):
                found = left[0]
            else:
                likely = surplus > 0 or not (redone or self._is_all_that_is_new(tap))
                if (asked := self._ask_which(tap, left, likely)) is None:
                    continue
                found = asked
            left.remove(found)
            self._counted.append(found)

    def _ask_which(self, tap: Step, left: list[SeenMark], likely: bool) -> SeenMark | None:
        """Asks about the best fitting marks first. Those that are said to be new leave the list."""
        for seen in sorted(left, key=lambda seen: (not _agrees(tap, seen), not _is_his_sort(tap, seen))):
            if self._confirm(f"Did you tap this {seen.noun} in already?", likely, seen):
                return seen
            left.remove(seen)
        return None

    def _confirm(self, text: str, likely: bool, seen: SeenMark) -> bool:
        return self._dialogue.confirm(Topic.MARK, text, likely, Region(seen.at, 120))

    def _most_new_turns(self, side: Side) -> float:
        if self._against_robot:
            return math.inf
        drawn = sum(seen.piece.side is side.enemy for seen in self._change.drawn)
        return len(self._left(side.enemy)) + drawn + (self._record.battle.to_play is side)

    def _replaces_old_ink(self, tap: Step) -> bool:
        """Whether the tap follows a mark of its side that was taken back or refused, and may stand for it."""
        inked = (step.turn for step in self._record.steps if not isinstance(step.action, Strike))
        after = max((turn for turn in inked if turn < tap.turn), default=0)
        return any(
            side_of(entry.item.ink[0][0]) is tap.ruling.side
            if isinstance(entry.item, VoidInk)
            else isinstance(entry.item, Attack | Shoot)
            and entry.ruling
            and entry.ruling.side is tap.ruling.side
            for turn, entry in self._record.in_force.items()
            if after < turn < tap.turn
        )

    def _is_all_that_is_new(self, tap: Step) -> bool:
        """Whether, after a tapped miss and a turn with no ink, the photo has no other reason to be taken."""
        side, last = tap.ruling.side, self._record.steps[-1]
        other_ink = any(seen.mark.side is not side for seen in self._believed)
        return not (_tapped_a_hit(tap) or other_ink or self._against_robot or isinstance(last.action, Strike))


def _points_of(mark: Mark) -> list[Point]:
    return [point for dash in mark.dashes for point in dash] if isinstance(mark, Arrow) else [mark.at]


def _tapped_a_hit(tap: Step) -> bool:
    return isinstance(tap.action, Strike) and bool(tap.action.hits)


def _agrees(tap: Step, seen: SeenMark) -> bool:
    """Whether the fold gives this mark the hits that were tapped in."""
    assert isinstance(tap.action, Strike)
    hits = touches(seen.mark, tap.before.standing_pieces(), tap.before.rules.mark_sizes)
    return {hit.piece.id for hit in hits} == {hit.piece for hit in tap.action.hits or ()}


def _is_his_sort(tap: Step, seen: SeenMark) -> bool:
    assert isinstance(tap.action, Strike)
    return isinstance(seen.mark, Arrow) == (tap.before.soldier(tap.action.by).kind.action is Ability.SHOOT)
