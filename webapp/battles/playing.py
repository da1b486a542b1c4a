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
from webapp.battles.desk import News, desk_of, keep_desk
from webapp.campaigns import payouts
from webapp.robot import seat
from webapp.storage import battles, reading, rows, writing
from webapp.storage.models import BattleRow, Status


def act(battle_id: str, version: int, deed: Action | Overrule | TakeBack, *, allow: bool = False) -> None:
    """Raises IllegalAction or RecordError, and then nothing is stored."""
    with writing() as session:
        battle = rows.change(session, BattleRow, battle_id, version)
        record = record_in_play(battle)
        if desk_of(battle).pending:
            abort(409, "A photo is waiting for an answer. Answer it or drop the photo first.")
        if battle.on_screen and (allow or isinstance(deed, Strike | SetLife | Overrule | TakeBack)):
            abort(409, "On the screen nothing can be misread, so every turn stands. Play on.")
        if isinstance(deed, TakeBack):
            record = seat.without_its_answer(battle, record)
        elif not isinstance(deed, Overrule):
            _require_own(record, deed)
        after = record.add(deed, allow=allow)
        keep_turns(session, battle, after, _after_taking_back(record) if isinstance(deed, TakeBack) else ())


def preview(battle_id: str, overrule: Overrule) -> tuple[str, ...]:
    with reading() as session:
        record = record_in_play(rows.find(session, BattleRow, battle_id))
    return preview_overrule(record, overrule)


def keep_turns(session: Session, battle: BattleRow, record: Record, messages: Sequence[str] = ()) -> None:
    """Stores a record that has begun or grown, with any Robot's answer. Its new entries are the news."""
    before, desk = battles.record_of(battle), desk_of(battle)
    record = seat.answered(battle, record, len(before.entries) if before else 0)
    news = News(0, len(record.entries), tuple(messages))
    if before and record.entries:
        empty_half = ROBOT_SIDE if battle.robot else None
        to_write = tuple(paperwork(before.battle, record.battle, empty_half)) if desk.photos else ()
        news = replace(news, after_turn=len(before.entries), paperwork=to_write)
    keep_desk(battle, replace(desk, news=news))
    payouts.keep_record(session, battle, record)


def record_in_play(battle: BattleRow) -> Record:
    require_armies(battle)
    return battles.record_of(battle) or abort(409, "This battle has no set-up. Photograph both armies first.")


def require_armies(battle: BattleRow) -> None:
    if battle.status == Status.SHOPPING:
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
