"""The photo that is to be mended in a battle, and what is read in it. Nothing here is stored."""

from dataclasses import dataclass, replace

from rules.mending.battle import without_photo_turns
from rules.mending.editable import EditableBattle
from rules.mending.items import EditorItem
from rules.mending.sheet import things_on
from rules.referee.decide import Purpose
from rules.referee.observed import Change, SeenSheet
from rules.robot import ROBOT_SIDE
from vision.page import Page
from webapp.play.errors import Conflict
from webapp.play.photos import read_photo, with_new_photo
from webapp.play.state import PendingPhoto, ReadPhoto, StoredPhoto
from webapp.play.stored import StoredBattle


@dataclass(frozen=True)
class MendDraft:
    """A battle whose pending photo is the one to mend."""

    stored: StoredBattle
    read_again: bool = False  # whether the turns first read from this photo have been dropped
    other_sheet: bool = False  # whether it seems not to be of this battle's sheet

    @property
    def photo(self) -> StoredPhoto:
        return self.stored.pending.read.photo

    @property
    def seen(self) -> SeenSheet | EditableBattle:
        seen = self.stored.pending.read.seen
        if isinstance(seen, SeenSheet):
            return seen
        record = self.stored.record_in_play()
        # A photo that has not counted yet has added no entries.
        after_turn = self.photo.after_turn if self.photo.last_turn else len(record.entries)
        unseen = ROBOT_SIDE if self.stored.row.robot else None
        return EditableBattle(record, seen, after_turn, unseen, self.read_again)

    @property
    def things(self) -> list[EditorItem]:
        seen = self.seen
        return things_on(seen, self.stored.row.rules) if isinstance(seen, SeenSheet) else seen.things


def draft_from_stored(stored: StoredBattle) -> MendDraft:
    """The photo that awaits an answer, or else the last one."""
    if stored.state.pending:
        return MendDraft(stored.with_pending(replace(stored.state.pending, notes=())))
    if stored.photo is None:
        raise Conflict("There is no photo to mend. Take one first.")
    read = ReadPhoto(stored.photo, Change(error_mm=stored.photo.error_mm))
    return MendDraft(stored.with_pending(PendingPhoto(Purpose.TURN, (read,))))


def draft_from_page(stored: StoredBattle, page: Page, asked: Purpose | None) -> MendDraft:
    """Reads a page that the players vouch for, however it looks."""
    asked = asked if stored.record or asked is Purpose.MIDWAY else None
    photo = read_photo(stored, page, asked, forced=True)
    return MendDraft(with_new_photo(stored, photo), other_sheet=photo.other_sheet)


def draft_with_new_corners(stored: StoredBattle, page: Page) -> MendDraft:
    """Reads the stored photo again with new corners, dropping the turns read from it."""
    old, photos = draft_from_stored(stored), stored.state.photos
    if old.photo not in photos:
        return draft_from_page(stored, page, old.stored.pending.purpose)
    record, photo = stored.record_in_play(), old.photo
    if photo == photos[0] and not photo.sheet_turn:
        midway = any(soldier.life is not None for soldier in record.setup.soldiers)
        return draft_from_page(stored, page, Purpose.MIDWAY if midway else Purpose.SETUP)
    others = tuple(other for other in photos if other != photo)
    began_a_sheet = all(other.sheet_turn != photo.sheet_turn for other in others)
    record = without_photo_turns(record, photo.after_turn, photo.last_turn)
    before = replace(stored, state=replace(stored.state, photos=others), record=record)
    draft = draft_from_page(before, page, Purpose.FRESH_SHEET if began_a_sheet else None)
    return replace(draft, read_again=True)
