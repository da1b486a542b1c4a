"""The photo that is to be mended in a battle, and what is read in it. Nothing here is stored."""

from dataclasses import dataclass, field, replace

from flask import abort

from rules.house import HouseRules
from rules.mending.battle import without_photo_turns
from rules.mending.editable import EditableBattle
from rules.mending.items import EditorItem
from rules.mending.sheet import things_on
from rules.record import Record
from rules.referee.observed import Change, SeenSheet
from rules.robot import ROBOT_SIDE
from vision.battle_photo import facing_the_battle, turned_round
from vision.change import Snapshot, compare_with_last
from vision.page import Page
from vision.read.sheet import Reading, read_page
from webapp.play import pictures
from webapp.play.actions import record_in_play
from webapp.play.sighting import Sighter
from webapp.play.state import PendingPhoto, Purpose, ReadPhoto, StoredPhoto
from webapp.play.view import BattleView


@dataclass(frozen=True)
class MendDraft:
    """`pending` is the photo as the referee would get it. If it was read just now, it comes with `files`."""

    pending: PendingPhoto
    record: Record | None
    rules: HouseRules
    against_robot: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    replaces: StoredPhoto | None = None

    @property
    def photo(self) -> StoredPhoto:
        return self.pending.sighting.photo

    @property
    def seen(self) -> SeenSheet | EditableBattle:
        seen = self.pending.sighting.seen
        if isinstance(seen, SeenSheet):
            return seen
        assert self.record
        # A photo that has not counted yet has added no entries.
        after_turn = self.photo.after_turn if self.photo.last_turn else len(self.record.entries)
        unseen = ROBOT_SIDE if self.against_robot else None
        return EditableBattle(self.record, seen, after_turn, unseen, read_again=bool(self.replaces))

    @property
    def things(self) -> list[EditorItem]:
        seen = self.seen
        return things_on(seen, self.rules) if isinstance(seen, SeenSheet) else seen.things


class VouchedSighter(Sighter):
    """Reads a page that the players vouch for, however it looks."""

    def armies(self, reading: Reading, purpose: Purpose, rules: HouseRules) -> PendingPhoto:
        return PendingPhoto(purpose, (self._whole(reading), self._whole(turned_round(reading, rules))))

    def carried_over(self, reading: Reading, record: Record) -> PendingPhoto:
        facing = facing_the_battle(reading, record, one_army=self.one_army)
        return PendingPhoto(Purpose.FRESH_SHEET, (self._whole(facing),))

    def laid_on(self, page: Page, last_ink: bytes, record: Record) -> PendingPhoto:
        last = Snapshot.from_bytes(last_ink)
        look = compare_with_last(page, last, record.battle, forced=True)
        trouble = look.trouble
        notes = (f"Nothing new could be read, so add it yourself. {trouble}",) if trouble else ()
        return PendingPhoto(Purpose.TURN, (self._sighting(look.page, look.snapshot, look.change),), notes)


def draft_from_stored(view: BattleView) -> MendDraft:
    """The photo that awaits an answer, or else the last one."""
    pending = view.desk.pending
    if pending is None:
        photo = view.photo or abort(409, "There is no photo to mend. Take one first.")
        pending = PendingPhoto(Purpose.TURN, (ReadPhoto(photo, Change(error_mm=photo.error_mm)),))
    return MendDraft(replace(pending, notes=()), view.record, view.row.rules, bool(view.row.robot))


def draft_with_new_corners(view: BattleView, page: Page) -> MendDraft:
    """The photo as it lies, with another map. Whatever it had added to the battle no longer stands."""
    old = draft_from_stored(view)
    if old.photo not in view.desk.photos:
        return draft_from_page(view, page, old.pending.purpose)
    record, photo = record_in_play(view.row), old.photo
    if photo == view.desk.photos[0] and not photo.sheet_turn:
        midway = any(recruit.life is not None for recruit in record.setup.soldiers)
        return draft_from_page(view, page, Purpose.MIDWAY if midway else Purpose.SETUP)
    others = replace(view.desk, photos=tuple(each for each in view.desk.photos if each != photo))
    began_a_sheet = all(each.sheet_turn != photo.sheet_turn for each in others.photos)
    before = BattleView(view.row, others, without_photo_turns(record, photo.after_turn, photo.last_turn))
    return replace(
        draft_from_page(before, page, Purpose.FRESH_SHEET if began_a_sheet else None), replaces=photo
    )


def draft_from_page(view: BattleView, page: Page, purpose: Purpose | None) -> MendDraft:
    record, rules, last = view.record, view.row.rules, view.photo
    sighter = VouchedSighter(b"", view.desk.photos_numbered, bool(view.row.robot))
    if record is None or purpose in (Purpose.SETUP, Purpose.MIDWAY):
        if record and record.begun:
            abort(409, "Turns have been played, so the set-up photo stands. Drag its pieces instead.")
        purpose = Purpose.MIDWAY if purpose is Purpose.MIDWAY else Purpose.SETUP
        pending = sighter.armies(read_page(page, rules, forced=True), purpose, rules)
    elif purpose is Purpose.FRESH_SHEET or last is None:
        pending = sighter.carried_over(read_page(page, rules, forced=True), record)
    else:
        pending = sighter.laid_on(page, pictures.stored(view.row.id, last.ink_file), record)
    return MendDraft(pending, record, rules, sighter.one_army, sighter.files)
