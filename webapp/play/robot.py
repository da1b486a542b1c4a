"""The Robot's seat at a stored battle."""

import hmac
import secrets
from dataclasses import replace

from rules.battle.legality import actor
from rules.record import Record, Step, TakeBack
from rules.robot import ROBOT_SIDE, Opponent
from webapp.play.stored import StoredBattle
from webapp.storage.models import BattleRow

# Never stored, so no page, export or backup can hold it. Turns are stored as played, and need no seed.
_SECRET = secrets.token_bytes(32)


def opponent_in(battle_row: BattleRow) -> Opponent | None:
    """The battle's Robot, if it has one."""
    seed = int.from_bytes(hmac.digest(_SECRET, battle_row.id.encode(), "sha256"))
    return Opponent(battle_row.robot, seed) if battle_row.robot else None


def with_robot_turn(stored: StoredBattle, after_turn: int) -> StoredBattle:
    """Adds the Robot's turn, if one is due, and its reasons for its turns after `after_turn`."""
    robot = opponent_in(stored.row)
    if robot is None or stored.record is None:
        return stored
    record = robot.answer(stored.record)
    turns = (step for step in record.steps if step.turn > after_turn and _is_its_own(step))
    reasons = stored.state.robot_reasons | {str(step.turn): robot.reason_for(step) for step in turns}
    return replace(stored, record=record, state=replace(stored.state, robot_reasons=reasons))


def take_back_robot_turn(battle_row: BattleRow, record: Record) -> Record:
    """Takes back the Robot's answer, ahead of the turn it answered. Alone, it would be played again."""
    if battle_row.robot and len(record.steps) > 1 and _is_its_own(record.steps[-1]):
        return record.add(TakeBack())
    return record


def _is_its_own(step: Step) -> bool:
    return actor(step.before, step.action) is ROBOT_SIDE
