"""Taking a photo of a battle, and answering what the referee asks about it."""

from dataclasses import replace

from flask import abort
from sqlalchemy.orm import Session

from rules.record import Record
from rules.referee.questions import Question
from webapp.play.actions import require_armies, save_turns
from webapp.play.judging import Decision, judge
from webapp.play.sighting import Sighter
from webapp.play.state import (
    LatestUpdate,
    PendingPhoto,
    PhotoState,
    Purpose,
    StoredPhoto,
    desk_of,
    keep_desk,
    sheet_turn,
)
from webapp.process import ONE_PHOTO_AT_A_TIME
from webapp.storage import Stale, attachments, battles, read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow, BattleStatus

_ASKING = Decision("question")


def take_photo(battle_id: str, version: int, content: bytes, purpose: Purpose | None = None) -> Decision:
    """Raises Unreadable. A photo that is turned down, or shows nothing new, changes nothing."""
    with ONE_PHOTO_AT_A_TIME:
        # Looked up only now, so that the second of two taps is refused without being read.
        battle_row, desk, last_ink = _before_the_photo(battle_id, version)
        record, sighter = (
            battles.record_of(battle_row),
            Sighter(content, desk.photos_numbered, bool(battle_row.robot)),
        )
        pending = _read(sighter, battle_row, record, purpose, last_ink)
        verdict = judge(battle_row, desk, pending)
        if isinstance(verdict, Decision) and verdict.record is None and desk.pending is None:
            return verdict
        with write_transaction() as session:
            battle_row = rows.for_update(session, BattleRow, battle_id, version)
            desk = without_pending(session, battle_row, desk)
            for name, file in sighter.files.items():
                attachments.put(session, battle_id, name, file)
            desk = replace(desk, pending=pending, photos_numbered=sighter.photos_numbered)
            return store_decision(session, battle_row, desk, pending, verdict)


def answer(battle_id: str, version: int, key: str) -> Decision:
    with write_transaction() as session:
        battle_row = rows.for_update(session, BattleRow, battle_id, version)
        desk = desk_of(battle_row)
        pending = _pending(desk)
        pending = replace(pending, answers=(*pending.answers, key))
        return store_decision(session, battle_row, desk, pending, judge(battle_row, desk, pending))


def drop_photo(battle_id: str, version: int) -> Decision:
    with write_transaction() as session:
        battle_row = rows.for_update(session, BattleRow, battle_id, version)
        desk = desk_of(battle_row)
        _pending(desk)
        keep_desk(battle_row, without_pending(session, battle_row, desk))
    return Decision("dropped")


def _pending(desk: PhotoState) -> PendingPhoto:
    return desk.pending or abort(409, "No photo is waiting for an answer. Take the next photo.")


def _before_the_photo(battle_id: str, version: int) -> tuple[BattleRow, PhotoState, bytes | None]:
    with read_transaction() as session:
        battle_row = rows.find(session, BattleRow, battle_id)
        if battle_row.version != version:
            raise Stale("battle")
        require_armies(battle_row)
        if battle_row.on_screen:
            abort(409, "This battle is played on the screen, so it takes no photos. Mark the sheet there.")
        if battle_row.status == BattleStatus.FINISHED:
            abort(409, "The battle is over. To go on with it, take the last turn back.")
        record, desk = battles.record_of(battle_row), desk_of(battle_row)
        last = record and desk.last_photo(record)
        return battle_row, desk, attachments.get(session, battle_id, last.ink_file) if last else None


def _read(
    sighter: Sighter,
    battle_row: BattleRow,
    record: Record | None,
    purpose: Purpose | None,
    last_ink: bytes | None,
) -> PendingPhoto:
    if purpose in (Purpose.SETUP, Purpose.MIDWAY) or not (purpose or record):
        if record and record.begun:
            abort(409, "Turns have been played, so the set-up stands. Carry on, on a fresh sheet, instead.")
        return sighter.set_up(purpose or Purpose.SETUP, battle_row.rules)
    if record is None:
        abort(409, "The battle is not set up yet. Take a photo of both armies first.")
    if purpose is Purpose.FRESH_SHEET or last_ink is None:
        return sighter.fresh_sheet(record)
    return sighter.turn(record, last_ink)


def store_decision(
    session: Session,
    battle_row: BattleRow,
    desk: PhotoState,
    pending: PendingPhoto,
    verdict: Decision | Question,
) -> Decision:
    if isinstance(verdict, Question):
        keep_desk(battle_row, replace(desk, pending=replace(pending, question=verdict)))
        return _ASKING
    before = battles.record_of(battle_row)
    turns_before = len(before.entries) if before else 0
    if verdict.record is None:
        desk = without_pending(session, battle_row, desk)
        keep_desk(battle_row, replace(desk, news=LatestUpdate(turns_before, turns_before, verdict.messages)))
        return verdict
    # Mending can find one more turn in a photo that has counted already.
    again = pending.sighting.photo in desk.photos
    desk = replace(desk, photos=tuple(each for each in desk.photos if each != pending.sighting.photo))
    photo = replace(
        pending.sighting.photo,
        after_turn=pending.sighting.photo.after_turn if again else turns_before,
        last_turn=len(verdict.record.entries),
        sheet_turn=sheet_turn(verdict.record),
    )
    _remove(session, battle_row, [each.photo for each in pending.sightings if each is not pending.sighting])
    if not verdict.record.entries:
        _remove(session, battle_row, list(desk.photos))
        desk = replace(desk, photos=())
    # Only the latest ink of a sheet is laid on, and the one before it if that photo is read again.
    for old in [each for each in desk.photos if each.sheet_turn == photo.sheet_turn][-2:-1]:
        attachments.remove(session, battle_row.id, old.ink_file)
    keep_desk(battle_row, replace(desk, photos=(*desk.photos, photo), pending=None))
    save_turns(session, battle_row, verdict.record, verdict.messages)
    return verdict


def without_pending(session: Session, battle_row: BattleRow, desk: PhotoState) -> PhotoState:
    sightings = desk.pending.sightings if desk.pending else ()
    _remove(session, battle_row, [each.photo for each in sightings if each.photo not in desk.photos])
    return replace(desk, pending=None)


def _remove(session: Session, battle_row: BattleRow, photos: list[StoredPhoto]) -> None:
    for photo in photos:
        for name in photo.files:
            attachments.remove(session, battle_row.id, name)
