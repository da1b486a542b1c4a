"""The Robot's seat at a stored battle. Its reasons lie under `robot_reasons` in the row's `state`."""

import hmac
import secrets

from rules.battle.legality import actor
from rules.record import Record, Step, TakeBack
from rules.robot import ROBOT_SIDE, Opponent
from webapp.storage.models import BattleRow

# Never stored, so no page, export or backup can hold it. Turns are stored as played, and need no seed.
_SECRET = secrets.token_bytes(32)


def opponent_in(battle_row: BattleRow) -> Opponent | None:
    seed = int.from_bytes(hmac.digest(_SECRET, battle_row.id.encode(), "sha256"))
    return Opponent(battle_row.robot, seed) if battle_row.robot else None


def with_robot_turn(battle_row: BattleRow, record: Record, after_turn: int) -> Record:
    """The record with the Robot's turn, if one is due. Keeps its reasons for the turns after `after_turn`."""
    robot = opponent_in(battle_row)
    if robot is None:
        return record
    record = robot.answer(record)
    turns = (step for step in record.steps if step.turn > after_turn and _is_its_own(step))
    new = {str(step.turn): robot.reason_for(step) for step in turns}
    battle_row.state = {**battle_row.state, "robot_reasons": reasons_in(battle_row) | new}
    return record


def reasons_in(battle_row: BattleRow) -> dict[str, str]:
    """By the number of the turn."""
    stored = battle_row.state.get("robot_reasons")
    return stored if isinstance(stored, dict) else {}


def take_back_robot_turn(battle_row: BattleRow, record: Record) -> Record:
    """Comes before a take-back. Taken back alone, the Robot's turn would at once be played again."""
    if battle_row.robot and len(record.steps) > 1 and _is_its_own(record.steps[-1]):
        return record.add(TakeBack())
    return record


def _is_its_own(step: Step) -> bool:
    return actor(step.before, step.action) is ROBOT_SIDE
