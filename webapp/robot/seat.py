"""The Robot's seat at a stored battle. Its reasons lie under `robot_reasons` in the row's `state`."""

import hmac
import secrets

from rules.battle.legality import actor
from rules.record import Record, Step, TakeBack
from rules.robot import ROBOT_SIDE, Opponent
from webapp.storage.models import BattleRow

# Never stored, so no page, export or backup can hold it. Turns are stored as played, and need no seed.
_SECRET = secrets.token_bytes(32)


def opponent_in(battle: BattleRow) -> Opponent | None:
    seed = int.from_bytes(hmac.digest(_SECRET, battle.id.encode(), "sha256"))
    return Opponent(battle.robot, seed) if battle.robot else None


def answered(battle: BattleRow, record: Record, after_turn: int) -> Record:
    """The record with the Robot's turn, if one is due. Keeps its reasons for the turns after `after_turn`."""
    robot = opponent_in(battle)
    if robot is None:
        return record
    record = robot.answer(record)
    turns = (step for step in record.steps if step.turn > after_turn and _is_its_own(step))
    new = {str(step.turn): robot.reason_for(step) for step in turns}
    battle.state = {**battle.state, "robot_reasons": reasons_in(battle) | new}
    return record


def reasons_in(battle: BattleRow) -> dict[str, str]:
    """By the number of the turn."""
    stored = battle.state.get("robot_reasons")
    return stored if isinstance(stored, dict) else {}


def without_its_answer(battle: BattleRow, record: Record) -> Record:
    """Comes before a take-back. Taken back alone, the Robot's turn would at once be played again."""
    if battle.robot and len(record.steps) > 1 and _is_its_own(record.steps[-1]):
        return record.add(TakeBack())
    return record


def _is_its_own(step: Step) -> bool:
    return actor(step.before, step.action) is ROBOT_SIDE
