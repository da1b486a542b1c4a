"""Reads one photo of a battle: a whole sheet, or what is new on it."""

from dataclasses import dataclass, replace

from rules.house import HouseRules
from rules.record import Record
from rules.referee.decide import Purpose
from rules.referee.fresh_sheet import mismatch_score
from rules.referee.observed import Change, SeenSheet
from rules.referee.one_army import with_unseen_army
from rules.referee.turn_round import turned_round
from vision.change import Snapshot, compare_with_last, snapshot_of
from vision.change.align import page_turned_round
from vision.decode import Photo
from vision.page import Page, find_page
from vision.read.sheet import Reading, read_page


@dataclass(frozen=True)
class BattlePhoto:
    """A photo as read, in the battle's frame."""

    purpose: Purpose
    page: Page
    snapshot: Snapshot  # what the next photo is laid on, if this one is kept
    seen: SeenSheet | Change
    notes: tuple[str, ...] = ()  # for the players
    other_sheet: bool = False  # whether a forced photo seems not to be of this battle's sheet

    @classmethod
    def of_sheet(cls, reading: Reading, purpose: Purpose) -> "BattlePhoto":
        return cls(purpose, reading.page, snapshot_of(reading), reading.sheet, reading.advice)

    def turned_round(self) -> "BattlePhoto":
        """A whole sheet's photo with the other half as north. Nothing is read again."""
        assert isinstance(self.seen, SeenSheet)
        page = page_turned_round(self.page)
        snapshot = self.snapshot.turned_round(page.corners_mm)
        return replace(self, page=page, snapshot=snapshot, seen=turned_round(self.seen))


def read_battle_photo(
    source: Photo | Page,
    purpose: Purpose,
    rules: HouseRules,
    record: Record | None,
    last: Snapshot | None,
    *,
    paper_mm: tuple[float, float] | None = None,
    forced: bool = False,
    one_army: bool = False,
) -> BattlePhoto:
    """Reads a photo, or a page whose corners were placed by hand, for a `purpose` from `purpose_for`.

    Raises Unreadable. A photo that the players have `forced` is read however poor it is. With `one_army`,
    the Robot's half is bare paper.
    """
    if purpose is Purpose.TURN:
        assert record and last
        compared = compare_with_last(source, last, record, forced=forced)
        photo = BattlePhoto(purpose, compared.page, compared.snapshot, compared.change)
        note = f"Nothing new could be read, so add it yourself. {compared.trouble}"
        return replace(photo, notes=(note,), other_sheet=True) if compared.trouble else photo
    page = source if isinstance(source, Page) else find_page(source)
    paper_mm = paper_mm if purpose.starts_battle else None
    reading = read_page(page, rules, paper_mm, one_army=one_army, forced=forced)
    if purpose.starts_battle:
        return BattlePhoto.of_sheet(reading, purpose)
    assert record
    return _facing_the_battle(reading, record, one_army)


def _facing_the_battle(reading: Reading, record: Record, one_army: bool) -> BattlePhoto:
    """A fresh sheet, whichever way round fits the battle better."""
    photo = BattlePhoto.of_sheet(reading, Purpose.FRESH_SHEET)
    as_read, turned = (
        with_unseen_army(sheet, record.battle) if one_army else sheet
        for sheet in (reading.sheet, turned_round(reading.sheet))
    )
    if mismatch_score(record.battle, turned) < mismatch_score(record.battle, as_read):
        return replace(photo.turned_round(), seen=turned)
    return replace(photo, seen=as_read)
