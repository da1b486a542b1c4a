"""Laying out a battle's photo for mending, and storing what the players make of it."""

from dataclasses import replace

from rules.house import HouseRules
from rules.mending.battle import mend_battle
from rules.mending.editable import EditableBattle
from rules.mending.items import EditorItem
from rules.mending.sheet import mend_sheet
from rules.referee.decide import Purpose
from rules.referee.decision import Decision, PhotoStatus
from rules.referee.observed import SeenSheet
from rules.referee.turn_round import turned_round
from vision.battle_photo import BattlePhoto
from vision.decode import decode_page
from vision.errors import Unreadable
from vision.read.sheet import Reading
from vision.stored_photo import load_photo
from webapp.mending.bodies import MendRequest
from webapp.mending.draft import MendDraft, draft_from_page, draft_from_stored, draft_with_new_corners
from webapp.mending.sketch import Framed, Picture, empty_sketch, sketch_json
from webapp.play.corrections import as_correction
from webapp.play.errors import Invalid
from webapp.play.photos import decide_pending, save_decision, with_new_photo
from webapp.play.starting import start_battle
from webapp.play.state import PendingPhoto, ReadPhoto
from webapp.play.stored import StoredBattle
from webapp.process import ONE_PHOTO_AT_A_TIME
from webapp.storage import write_transaction
from webapp.storage.models import Json

_WHOSE_SHEET = "This looks like another sheet, and later photos would be compared with it. Is it yours?"


def sketch(battle_id: str, upload: bytes | None, purpose: Purpose | None, mending: MendRequest) -> Json:
    """Lays out an upload, or else the battle's latest photo, for the editor."""
    stored = StoredBattle.load(battle_id)
    head = {"version": stored.row.version}
    with ONE_PHOTO_AT_A_TIME:
        if upload is None:
            draft, kept = _stored_draft(stored, mending), draft_from_stored(stored).photo
            framed = Framed.kept(stored.file(kept.crop_file), kept.framing)
        else:
            stored.require_photo_due()
            photo = decode_page(upload)
            try:
                page = mending.page_in(photo)
            except Unreadable as error:
                return head | empty_sketch(error, photo, stored.row.rules)
            draft, framed = draft_from_page(stored, page, purpose), Framed.whole(photo, page)
    sheet = Picture(draft.stored.file(draft.photo.sheet_file), draft.photo.framing.bounds_mm)
    framed = replace(framed, points_px=mending.points_px or framed.points_px)
    head["under_way"] = isinstance(draft.seen, EditableBattle)
    return head | sketch_json(framed, sheet, draft.things, stored.row.rules, draft.stored.pending.notes)


def mend(
    battle_id: str, version: int, upload: bytes | None, purpose: Purpose | None, mending: MendRequest
) -> Decision:
    """Stores the players' corrections. Raises Unreadable, BadMending or RecordError, and stores nothing."""
    with ONE_PHOTO_AT_A_TIME:
        stored = StoredBattle.load(battle_id, version)
        if upload is None:
            draft = _stored_draft(stored, mending)
        else:
            stored.require_photo_due()
            draft = draft_from_page(stored, mending.page_in(decode_page(upload)), purpose)
    if draft.other_sheet and not mending.insist:
        raise Unreadable("other_sheet", _WHOSE_SHEET)
    return _save(draft, mending.things)


def go_on_as_battle(
    reading: Reading, rules: HouseRules, things: list[EditorItem] | None, names: tuple[str, str]
) -> str:
    """Starts a battle whose set-up photo is this one, and gives its id."""
    sheet = reading.sheet if things is None else mend_sheet(reading.sheet, things, rules)
    photo = replace(BattlePhoto.of_sheet(reading, Purpose.SETUP), seen=sheet)
    with write_transaction() as session:
        battle_id = start_battle(session, *names, rules).id
    with ONE_PHOTO_AT_A_TIME:
        _save(MendDraft(with_new_photo(StoredBattle.load(battle_id), photo)), None)
    return battle_id


def _stored_draft(stored: StoredBattle, mending: MendRequest) -> MendDraft:
    draft = draft_from_stored(stored)
    if mending.points_px is None:
        return draft
    photo = load_photo(stored.file(draft.photo.crop_file), draft.photo.framing)
    return draft_with_new_corners(stored, mending.page_in(photo))


def _save(draft: MendDraft, things: list[EditorItem] | None) -> Decision:
    seen, stored = draft.seen, as_correction(draft.stored, "mend")
    if isinstance(seen, SeenSheet):
        stored = stored if things is None else _with_sheet(stored, mend_sheet(seen, things, stored.row.rules))
    else:
        record, change = mend_battle(seen, seen.things if things is None else things)
        pending = PendingPhoto(Purpose.TURN, (ReadPhoto(draft.photo, change or seen.change),))
        stored = replace(stored, record=record).with_pending(pending)
        if change is None:
            # The photo is kept though it adds no turn, so that the next one does not find the same ink.
            return save_decision(stored, Decision(PhotoStatus.MENDED, record))
    decision = decide_pending(stored)
    if isinstance(decision, Decision) and decision.status is PhotoStatus.NOTHING_NEW:
        # What was added had been counted already.
        decision = Decision(PhotoStatus.MENDED, stored.record)
    if isinstance(decision, Decision) and not decision.keeps_photo:
        raise Invalid(f"That cannot be played. {' '.join(decision.messages)}")
    return save_decision(stored, decision)


def _with_sheet(stored: StoredBattle, sheet: SeenSheet) -> StoredBattle:
    """Gives the pending photo the mended sheet. Drops every answer but the choice of half."""
    old, turned = stored.pending, turned_round(sheet)
    sightings = tuple(replace(read, seen=sheet if read is old.read else turned) for read in old.sightings)
    answers = old.answers[:1] if old.purpose.starts_battle else ()
    return stored.with_pending(PendingPhoto(old.purpose, sightings, answers=answers))
