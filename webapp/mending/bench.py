"""The photo that is to be mended in a battle, and what is read in it. Nothing here is stored."""

from dataclasses import dataclass, field, replace

from flask import abort

from rules.house import HouseRules
from rules.record import Record
from rules.referee.change import Change
from rules.referee.mend_battle import unread
from rules.referee.mend_sheet import things_on
from rules.referee.seen import Sheet
from rules.referee.tabletop import Tabletop
from rules.referee.things import Thing
from rules.robot import ROBOT_SIDE
from vision.battle_photo import facing_the_battle, turned_round
from vision.change import Snapshot, compare_with_last
from vision.page import Page
from vision.read.sheet import Reading, read_page
from webapp.battles import pictures
from webapp.battles.desk import Pending, Photo, Purpose, Sighting
from webapp.battles.playing import record_in_play
from webapp.battles.scene import Scene
from webapp.battles.sighting import Sighter


@dataclass(frozen=True)
class Bench:
    """`pending` is the photo as the referee would get it. If it was read just now, it comes with `files`."""

    pending: Pending
    record: Record | None
    rules: HouseRules
    against_robot: bool = False
    files: dict[str, bytes] = field(default_factory=dict)
    replaces: Photo | None = None

    @property
    def photo(self) -> Photo:
        return self.pending.sighting.photo

    @property
    def seen(self) -> Sheet | Tabletop:
        seen = self.pending.sighting.seen
        if isinstance(seen, Sheet):
            return seen
        assert self.record
        # A photo that has not counted yet has added no entries.
        after_turn = self.photo.after_turn if self.photo.last_turn else len(self.record.entries)
        unseen = ROBOT_SIDE if self.against_robot else None
        return Tabletop(self.record, seen, after_turn, unseen, read_again=bool(self.replaces))

    @property
    def things(self) -> list[Thing]:
        seen = self.seen
        return things_on(seen, self.rules) if isinstance(seen, Sheet) else seen.things


class VouchedSighter(Sighter):
    """Reads a page that the players vouch for, however it looks."""

    def armies(self, reading: Reading, purpose: Purpose, rules: HouseRules) -> Pending:
        return Pending(purpose, (self._whole(reading), self._whole(turned_round(reading, rules))))

    def carried_over(self, reading: Reading, record: Record) -> Pending:
        facing = facing_the_battle(reading, record, one_army=self.one_army)
        return Pending(Purpose.FRESH_SHEET, (self._whole(facing),))

    def laid_on(self, page: Page, last_ink: bytes, record: Record) -> Pending:
        last = Snapshot.from_bytes(last_ink)
        look = compare_with_last(page, last, record.battle, forced=True)
        trouble = look.trouble
        notes = (f"Nothing new could be read, so add it yourself. {trouble}",) if trouble else ()
        return Pending(Purpose.TURN, (self._sighting(look.page, look.snapshot, look.change),), notes)


def as_it_lies(scene: Scene) -> Bench:
    """The photo that awaits an answer, or else the last one."""
    pending = scene.desk.pending
    if pending is None:
        photo = scene.photo or abort(409, "There is no photo to mend. Take one first.")
        pending = Pending(Purpose.TURN, (Sighting(photo, Change(error_mm=photo.error_mm)),))
    return Bench(replace(pending, notes=()), scene.record, scene.row.rules, bool(scene.row.robot))


def read_again(scene: Scene, page: Page) -> Bench:
    """The photo as it lies, with another map. Whatever it had added to the battle no longer stands."""
    old = as_it_lies(scene)
    if old.photo not in scene.desk.photos:
        return read_anew(scene, page, old.pending.purpose)
    record, photo = record_in_play(scene.row), old.photo
    if photo == scene.desk.photos[0] and not photo.sheet_turn:
        midway = any(recruit.life is not None for recruit in record.setup.soldiers)
        return read_anew(scene, page, Purpose.MIDWAY if midway else Purpose.SETUP)
    others = replace(scene.desk, photos=tuple(each for each in scene.desk.photos if each != photo))
    began_a_sheet = all(each.sheet_turn != photo.sheet_turn for each in others.photos)
    before = Scene(scene.row, others, unread(record, photo.after_turn, photo.last_turn))
    return replace(read_anew(before, page, Purpose.FRESH_SHEET if began_a_sheet else None), replaces=photo)


def read_anew(scene: Scene, page: Page, purpose: Purpose | None) -> Bench:
    record, rules, last = scene.record, scene.row.rules, scene.photo
    sighter = VouchedSighter(b"", scene.desk.photos_numbered, bool(scene.row.robot))
    if record is None or purpose in (Purpose.SETUP, Purpose.MIDWAY):
        if record and record.begun:
            abort(409, "Turns have been played, so the set-up photo stands. Drag its pieces instead.")
        purpose = Purpose.MIDWAY if purpose is Purpose.MIDWAY else Purpose.SETUP
        pending = sighter.armies(read_page(page, rules, forced=True), purpose, rules)
    elif purpose is Purpose.FRESH_SHEET or last is None:
        pending = sighter.carried_over(read_page(page, rules, forced=True), record)
    else:
        pending = sighter.laid_on(page, pictures.stored(scene.row.id, last.ink_file), record)
    return Bench(pending, record, rules, sighter.one_army, sighter.files)
