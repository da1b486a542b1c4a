"""Puts a read photo and the answers so far to the referee. Nothing here is stored."""

from dataclasses import dataclass
from functools import partial

from rules.record import Record
from rules.referee.fresh_sheet import carry_over
from rules.referee.manual_hits import referee_after_manual_hits
from rules.referee.observed import Change, SeenSheet
from rules.referee.questions import Dialogue, Question, Topic, run_until_question
from rules.referee.setup import MustRedraw, SetupOptions, start_from_sheet
from rules.robot import ROBOT_SIDE
from rules.sheet import Side
from webapp.play.actions import record_in_play
from webapp.play.robot import opponent_in
from webapp.play.state import PendingPhoto, PhotoState, Purpose
from webapp.storage import battles
from webapp.storage.models import BattleRow


@dataclass(frozen=True)
class Decision:
    """`record` is None if the photo adds nothing, and then it is not kept."""

    status: str
    record: Record | None = None
    messages: tuple[str, ...] = ()


def judge(battle_row: BattleRow, desk: PhotoState, pending: PendingPhoto) -> Decision | Question:
    """Raises BadAnswer."""
    record, seen = battles.record_of(battle_row), pending.sighting.seen
    if isinstance(seen, Change):
        return _judge_turn(battle_row, desk, seen, pending)
    if record and pending.purpose is Purpose.FRESH_SHEET:
        agreed = carry_over(record, seen, pending.answers)
    else:
        agreed = run_until_question(
            lambda dialogue: _muster(dialogue, battle_row, seen, pending), pending.answers
        )
    if isinstance(agreed, MustRedraw):
        return Decision("redraw", messages=(agreed.message,))
    return Decision("set_up", agreed, pending.notes) if isinstance(agreed, Record) else agreed


def _judge_turn(
    battle_row: BattleRow, desk: PhotoState, change: Change, pending: PendingPhoto
) -> Decision | Question:
    record, robot = record_in_play(battle_row), opponent_in(battle_row)
    last = desk.last_photo(record)
    outcome = referee_after_manual_hits(
        record, last.last_turn if last else 0, change, pending.answers, robot.answer if robot else None
    )
    if isinstance(outcome, Question):
        return outcome
    return Decision(outcome.status, outcome.record if outcome.keeps_photo else None, outcome.messages)


def _muster(
    dialogue: Dialogue, battle_row: BattleRow, sheet: SeenSheet, pending: PendingPhoto
) -> Record | MustRedraw | Question:
    # The sheet is turned to suit the answer, so a player's side and seat key never change.
    text = f"{battle_row.south}, tap your half. {battle_row.north} gets the other."
    dialogue.ask(Topic.HALF, text, {"bottom": "The bottom half is mine", "top": "The top half is mine"})
    robot = opponent_in(battle_row)
    terms = SetupOptions(
        battle_row.rules,
        battle_row.players,
        battle_row.starter,
        {side: battle_row.army(side) for side in Side} if battle_row.armies else None,
        midway=True if pending.purpose is Purpose.MIDWAY else None,
        robot=partial(robot.place, battle_row.rules, battle_row.army(ROBOT_SIDE)) if robot else None,
    )
    return start_from_sheet(sheet, terms, pending.answers[1:])
