"""Puts a read photo and the answers so far to the referee. Nothing here is stored."""

from dataclasses import dataclass
from functools import partial

from rules.record import Record
from rules.referee.carry import carry_over
from rules.referee.change import Change
from rules.referee.muster import Redraw, Terms, muster
from rules.referee.questions import Dialogue, Question, Topic, converse
from rules.referee.seen import Sheet
from rules.referee.tapped import referee_since
from rules.robot import ROBOT_SIDE
from rules.sheet import Side
from webapp.battles.desk import Desk, Pending, Purpose
from webapp.battles.playing import record_in_play
from webapp.robot.seat import opponent_in
from webapp.storage import battles
from webapp.storage.models import BattleRow


@dataclass(frozen=True)
class Verdict:
    """`record` is None if the photo adds nothing, and then it is not kept."""

    status: str
    record: Record | None = None
    messages: tuple[str, ...] = ()


def judge(battle: BattleRow, desk: Desk, pending: Pending) -> Verdict | Question:
    """Raises BadAnswer."""
    record, seen = battles.record_of(battle), pending.sighting.seen
    if isinstance(seen, Change):
        return _judge_turn(battle, desk, seen, pending)
    if record and pending.purpose is Purpose.FRESH_SHEET:
        agreed = carry_over(record, seen, pending.answers)
    else:
        agreed = converse(lambda dialogue: _muster(dialogue, battle, seen, pending), pending.answers)
    if isinstance(agreed, Redraw):
        return Verdict("redraw", messages=(agreed.message,))
    return Verdict("set_up", agreed, pending.notes) if isinstance(agreed, Record) else agreed


def _judge_turn(battle: BattleRow, desk: Desk, change: Change, pending: Pending) -> Verdict | Question:
    record, robot = record_in_play(battle), opponent_in(battle)
    last = desk.last_photo(record)
    outcome = referee_since(
        record, last.last_turn if last else 0, change, pending.answers, robot.answer if robot else None
    )
    if isinstance(outcome, Question):
        return outcome
    return Verdict(outcome.status, outcome.record if outcome.keeps_photo else None, outcome.messages)


def _muster(
    dialogue: Dialogue, battle: BattleRow, sheet: Sheet, pending: Pending
) -> Record | Redraw | Question:
    # The sheet is turned to suit the answer, so a player's side and seat key never change.
    text = f"{battle.south}, tap your half. {battle.north} gets the other."
    dialogue.ask(Topic.HALF, text, {"bottom": "The bottom half is mine", "top": "The top half is mine"})
    robot = opponent_in(battle)
    terms = Terms(
        battle.rules,
        battle.players,
        battle.starter,
        {side: battle.army(side) for side in Side} if battle.armies else None,
        midway=True if pending.purpose is Purpose.MIDWAY else None,
        robot=partial(robot.place, battle.rules, battle.army(ROBOT_SIDE)) if robot else None,
    )
    return muster(sheet, terms, pending.answers[1:])
