"""Adding to a battle's log: what the players declare, tap in, or put right."""

from collections.abc import Sequence
from dataclasses import replace

from flask import abort
from sqlalchemy.orm import Session

from rules.battle import Action, FreshSheet, Move, SetLife, Strike, check
from rules.battle.legality import actor
from rules.record import Overrule, Record, TakeBack, preview_overrule
from rules.referee.paperwork import paperwork
from rules.robot import ROBOT_SIDE
from webapp import access
from webapp.play import robot, saving
from webapp.play.state import LatestUpdate, desk_of, keep_desk
from webapp.storage import battles, read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow, BattleStatus


def act(battle_id: str, version: int, item: Action | Overrule | TakeBack, *, allow: bool = False) -> None:
    """Raises IllegalAction or RecordError, and then nothing is stored."""
    with write_transaction() as session:
        battle_row = rows.for_update(session, BattleRow, battle_id, version)
        record = record_in_play(battle_row)
        if desk_of(battle_row).pending:
            abort(409, "A photo is waiting for an answer. Answer it or drop the photo first.")
        if battle_row.on_screen and (allow or isinstance(item, Strike | SetLife | Overrule | TakeBack)):
            abort(409, "On the screen nothing can be misread, so every turn stands. Play on.")
        if isinstance(item, TakeBack):
            record = robot.take_back_robot_turn(battle_row, record)
        elif not isinstance(item, Overrule):
            _require_own(record, item)
        after = record.add(item, allow=allow)
        save_turns(
            session, battle_row, after, _after_taking_back(record) if isinstance(item, TakeBack) else ()
        )


def preview(battle_id: str, overrule: Overrule) -> tuple[str, ...]:
    with read_transaction() as session:
        record = record_in_play(rows.find(session, BattleRow, battle_id))
    return preview_overrule(record, overrule)


def save_turns(session: Session, battle_row: BattleRow, record: Record, messages: Sequence[str] = ()) -> None:
    """Stores a record that has begun or grown, with any Robot's answer. Its new entries are the news."""
    before, desk = battles.record_of(battle_row), desk_of(battle_row)
    record = robot.with_robot_turn(battle_row, record, len(before.entries) if before else 0)
    news = LatestUpdate(0, len(record.entries), tuple(messages))
    if before and record.entries:
        empty_half = ROBOT_SIDE if battle_row.robot else None
        to_write = tuple(paperwork(before.battle, record.battle, empty_half)) if desk.photos else ()
        news = replace(news, after_turn=len(before.entries), paperwork=to_write)
    keep_desk(battle_row, replace(desk, news=news))
    saving.save_record(session, battle_row, record)


def record_in_play(battle_row: BattleRow) -> Record:
    require_armies(battle_row)
    return battles.record_of(battle_row) or abort(
        409, "This battle has no set-up. Photograph both armies first."
    )


def require_armies(battle_row: BattleRow) -> None:
    if battle_row.status == BattleStatus.SHOPPING:
        abort(409, "The armies are not bought yet. Go to the store first.")


def _require_own(record: Record, action: Action) -> None:
    fault = check(record.battle, action)
    # An action that nobody could carry out may name no side at all; the record says why.
    if (not fault or fault.allowable) and (side := actor(record.battle, action)):
        access.require_side(side)


def _after_taking_back(record: Record) -> list[str]:
    step = record.steps[-1]
    if isinstance(step.action, Move):
        return [f"{step.before.name_of(step.action.by)} stands where he was before, as the picture shows."]
    if isinstance(step.action, FreshSheet):
        return ["Go back to the old sheet."]
    return ["The pencil mark stays on the paper, but no longer counts."] if step.mark else []
