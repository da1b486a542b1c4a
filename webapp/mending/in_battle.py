"""Laying out a battle's photo for mending, and storing what the players make of it."""

from dataclasses import replace

from flask import abort
from sqlalchemy.orm import Session

from rules.house import HouseRules
from rules.mending.battle import mend_battle, paperwork_after_mending
from rules.mending.editable import EditableBattle
from rules.mending.items import EditorItem
from rules.mending.sheet import mend_sheet, turned
from rules.record import Record
from rules.referee.observed import SeenSheet
from vision.decode import decode_page
from vision.errors import Unreadable
from vision.read.sheet import Reading
from vision.stored_photo import load_photo
from webapp.mending.bodies import MendRequest
from webapp.mending.draft import (
    MendDraft,
    VouchedSighter,
    draft_from_page,
    draft_from_stored,
    draft_with_new_corners,
)
from webapp.mending.sketch import Framed, Picture, sketch_json
from webapp.play import photos, pictures, saving
from webapp.play.actions import record_in_play, require_armies, save_turns
from webapp.play.judging import Decision, judge
from webapp.play.starting import start_battle
from webapp.play.state import PendingPhoto, Purpose, ReadPhoto, desk_of, keep_desk
from webapp.play.view import BattleView
from webapp.process import ONE_PHOTO_AT_A_TIME
from webapp.storage import Stale, attachments, rows, write_transaction
from webapp.storage.models import BattleRow, Json


def sketch(battle_id: str, upload: bytes | None, purpose: Purpose | None, mending: MendRequest) -> Json:
    view = BattleView.load(battle_id)
    head = {"version": view.row.version}
    with ONE_PHOTO_AT_A_TIME:
        if upload is None:
            draft, kept = _kept_bench(view, mending), draft_from_stored(view).photo
            framed = Framed.kept(pictures.stored(battle_id, kept.crop_file), kept.framing)
        else:
            _require_a_photo_is_due(view.row)
            photo = decode_page(upload)
            try:
                page = mending.page_in(photo)
            except Unreadable as error:
                if error.reason != "no_sheet":
                    raise
                return head | sketch_json(Framed.whole(photo, None), None, (), view.row.rules)
            draft, framed = draft_from_page(view, page, purpose), Framed.whole(photo, page)
    name = draft.photo.sheet_file
    sheet = Picture(draft.files.get(name) or pictures.stored(battle_id, name), draft.photo.framing.bounds_mm)
    framed = replace(framed, points_px=mending.points_px or framed.points_px)
    head["under_way"] = isinstance(draft.seen, EditableBattle)
    return head | sketch_json(framed, sheet, draft.things, draft.rules, draft.pending.notes)


def mend(
    battle_id: str, version: int, upload: bytes | None, purpose: Purpose | None, mending: MendRequest
) -> Decision:
    """Raises Unreadable, BadMending or RecordError, and then nothing is stored."""
    with ONE_PHOTO_AT_A_TIME:
        view = BattleView.load(battle_id)
        if view.row.version != version:
            raise Stale("battle")
        if upload is None:
            draft = _kept_bench(view, mending)
        else:
            _require_a_photo_is_due(view.row)
            draft = draft_from_page(view, mending.page_in(decode_page(upload)), purpose)
    with write_transaction() as session:
        return _keep(session, rows.for_update(session, BattleRow, battle_id, version), draft, mending.things)


def go_on_as_battle(
    reading: Reading, rules: HouseRules, things: list[EditorItem] | None, names: tuple[str, str]
) -> str:
    """The id of a new battle, whose set-up photo is this one."""
    sighter = VouchedSighter(b"", 0)
    with ONE_PHOTO_AT_A_TIME:
        draft = MendDraft(sighter.armies(reading, Purpose.SETUP, rules), None, rules, files=sighter.files)
    with write_transaction() as session:
        battle_row = start_battle(session, *names, rules)
        _keep(session, battle_row, draft, things)
    return battle_row.id


def _kept_bench(view: BattleView, mending: MendRequest) -> MendDraft:
    draft = draft_from_stored(view)
    if mending.points_px is None:
        return draft
    photo = load_photo(pictures.stored(view.row.id, draft.photo.crop_file), draft.photo.framing)
    return draft_with_new_corners(view, mending.page_in(photo))


def _require_a_photo_is_due(battle_row: BattleRow) -> None:
    require_armies(battle_row)
    if battle_row.on_screen or battle_row.result:
        abort(409, "This battle takes no more photos. Mend the last one, or take the last turn back.")


def _keep(
    session: Session, battle_row: BattleRow, draft: MendDraft, things: list[EditorItem] | None
) -> Decision:
    if draft.files:
        _keep_files(session, battle_row, draft)
    seen = draft.seen
    if isinstance(seen, EditableBattle):
        return _keep_turns(session, battle_row, draft, seen, seen.things if things is None else things)
    if draft.replaces:
        saving.save_record(session, battle_row, draft.record)
    return _referee(
        session, battle_row, draft.pending if things is None else _with_sheet(draft, seen, things)
    )


def _keep_files(session: Session, battle_row: BattleRow, draft: MendDraft) -> None:
    desk = photos.without_pending(session, battle_row, desk_of(battle_row))
    for name in draft.replaces.files if draft.replaces else ():
        attachments.remove(session, battle_row.id, name)
    for name, file in draft.files.items():
        attachments.put(session, battle_row.id, name, file)
    others = tuple(photo for photo in desk.photos if photo != draft.replaces)
    keep_desk(
        battle_row, replace(desk, photos=others, photos_numbered=draft.pending.sightings[-1].photo.number)
    )


def _with_sheet(draft: MendDraft, seen: SeenSheet, things: list[EditorItem]) -> PendingPhoto:
    """Whose half is whose is the one answer that still holds."""
    pending, sheet = draft.pending, mend_sheet(seen, things, draft.rules)
    sightings = (
        replace(each, seen=sheet if each is pending.sighting else turned(sheet)) for each in pending.sightings
    )
    answers = () if pending.purpose is Purpose.FRESH_SHEET else pending.answers[:1]
    return PendingPhoto(pending.purpose, tuple(sightings), answers=answers)


def _keep_turns(
    session: Session, battle_row: BattleRow, draft: MendDraft, table: EditableBattle, things: list[EditorItem]
) -> Decision:
    before = record_in_play(battle_row)
    record, change = mend_battle(table, things)
    # The referee judges by the stored record.
    saving.save_record(session, battle_row, record)
    desk, verdict = replace(desk_of(battle_row), pending=None), Decision("mended", record)
    pending = PendingPhoto(Purpose.TURN, (ReadPhoto(draft.photo, change or table.change),))
    if change:
        verdict = _referee(session, battle_row, pending)
    elif draft.photo in desk.photos:
        keep_desk(battle_row, desk)
        save_turns(session, battle_row, record)
    else:
        # It is kept though it adds no turn, so that the next photo does not find the same ink again.
        photos.store_decision(session, battle_row, desk, pending, verdict)
    _tell_from(battle_row, before, table)
    return verdict


def _referee(session: Session, battle_row: BattleRow, pending: PendingPhoto) -> Decision:
    desk = replace(desk_of(battle_row), pending=pending)
    verdict = judge(battle_row, desk, pending)
    if isinstance(verdict, Decision) and verdict.record is None:
        abort(422, f"That cannot be played. {' '.join(verdict.messages)}")
    return photos.store_decision(session, battle_row, desk, pending, verdict)


def _tell_from(battle_row: BattleRow, before: Record, table: EditableBattle) -> None:
    desk, after = desk_of(battle_row), record_in_play(battle_row)
    news = replace(
        desk.news,
        after_turn=len(before.entries),
        last_turn=len(after.entries),
        paperwork=paperwork_after_mending(before.battle, after.battle, table.unseen),
    )
    keep_desk(battle_row, replace(desk, news=news))
