"""The image work on an uploaded photo. It runs outside any transaction."""

from dataclasses import dataclass, field

from rules.house import HouseRules
from rules.record import Record
from rules.referee.observed import Change, SeenSheet
from vision.battle_photo import fresh_reading, turned_round
from vision.change import Snapshot, compare_with_last, snapshot_of
from vision.decode import decode_page
from vision.page import Page, find_page
from vision.read.sheet import Reading, read_photo
from vision.stored_photo import photo_files
from webapp.play.state import PendingPhoto, Purpose, ReadPhoto, StoredPhoto


@dataclass
class Sighter:
    """Reads one upload, and gathers the `files` that go with it. Raises Unreadable."""

    content: bytes
    photos_numbered: int
    one_army: bool = False
    files: dict[str, bytes] = field(default_factory=dict)

    def set_up(self, purpose: Purpose, rules: HouseRules) -> PendingPhoto:
        reading = read_photo(decode_page(self.content), rules, one_army=self.one_army)
        either_way = (self._whole(reading), self._whole(turned_round(reading, rules)))
        return PendingPhoto(purpose, either_way, reading.advice)

    def fresh_sheet(self, record: Record) -> PendingPhoto:
        reading = fresh_reading(decode_page(self.content), record, one_army=self.one_army)
        return PendingPhoto(Purpose.FRESH_SHEET, (self._whole(reading),), reading.advice)

    def turn(self, record: Record, last_ink: bytes) -> PendingPhoto:
        last = Snapshot.from_bytes(last_ink)
        look = compare_with_last(find_page(decode_page(self.content)), last, record.battle)
        return PendingPhoto(Purpose.TURN, (self._sighting(look.page, look.snapshot, look.change),))

    def _whole(self, reading: Reading) -> ReadPhoto:
        return self._sighting(reading.page, snapshot_of(reading), reading.sheet)

    def _sighting(self, page: Page, snapshot: Snapshot, seen: SeenSheet | Change) -> ReadPhoto:
        self.photos_numbered += 1
        kept = photo_files(page)
        photo = StoredPhoto(self.photos_numbered, kept.framing, seen.error_mm)
        self.files |= zip(photo.files, (kept.crop_jpeg, kept.sheet_jpeg, snapshot.to_bytes()), strict=True)
        return ReadPhoto(photo, seen)
