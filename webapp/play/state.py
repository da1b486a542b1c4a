"""What is stored beside a battle's record: its photos, the question in hand, and the latest news.

These fields are stored by name in `BattleRow.state`: add, but never rename.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

from flask import abort
from pydantic import TypeAdapter, ValidationError

from rules.record import Record
from rules.referee.observed import Change, SeenSheet
from rules.referee.questions import Question
from vision.stored_photo import Framing
from webapp.storage.models import BattleRow


class Purpose(StrEnum):
    SETUP = "setup"
    MIDWAY = "midway"
    TURN = "turn"
    FRESH_SHEET = "fresh_sheet"


@dataclass(frozen=True)
class StoredPhoto:
    """It added the record's entries after `after_turn`, up to `last_turn`."""

    number: int
    framing: Framing
    error_mm: float
    after_turn: int = 0
    last_turn: int = 0
    sheet_turn: int = 0  # the entry that carried the battle over to this sheet, or 0 for the first

    @property
    def crop_file(self) -> str:
        return f"photo-{self.number}.jpg"

    @property
    def sheet_file(self) -> str:
        return f"sheet-{self.number}.jpg"

    @property
    def ink_file(self) -> str:
        return f"ink-{self.number}.bin"

    @property
    def files(self) -> tuple[str, ...]:
        return self.crop_file, self.sheet_file, self.ink_file


@dataclass(frozen=True)
class ReadPhoto:
    """A photo and what was read in it: a whole sheet, or what changed."""

    photo: StoredPhoto
    seen: SeenSheet | Change


@dataclass(frozen=True)
class PendingPhoto:
    """A photo that is read but not yet ruled on. A set-up is sighted both ways round."""

    purpose: Purpose
    sightings: tuple[ReadPhoto, ...]
    notes: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    question: Question | None = None

    @property
    def sighting(self) -> ReadPhoto:
        turned = len(self.sightings) > 1 and self.answers[:1] == ("top",)
        return self.sightings[turned]


@dataclass(frozen=True)
class LatestUpdate:
    """What the latest change brought: the entries after `after_turn`, and what the players must do."""

    after_turn: int = 0
    last_turn: int = 0
    messages: tuple[str, ...] = ()
    paperwork: tuple[str, ...] = ()


@dataclass(frozen=True)
class PhotoState:
    format: Literal[1] = 1
    photos: tuple[StoredPhoto, ...] = ()
    photos_numbered: int = 0  # a number is never used twice, so browsers may keep the pictures
    pending: PendingPhoto | None = None
    news: LatestUpdate = LatestUpdate()
    demo_photos_shown: int | None = None  # None unless this is the demo battle

    def last_photo(self, record: Record) -> StoredPhoto | None:
        """Of the sheet that the record ends on, and no later than its end."""
        photos = (photo for photo in self.photos if photo.last_turn <= len(record.entries))
        return next((photo for photo in reversed([*photos]) if photo.sheet_turn == sheet_turn(record)), None)

    def photo_of(self, turn: int) -> StoredPhoto | None:
        """The photo that an entry was read from; 0 is the set-up."""
        if turn == 0:
            return next(iter(self.photos), None)
        return next((photo for photo in self.photos if photo.after_turn < turn <= photo.last_turn), None)


_DESK = TypeAdapter(PhotoState)


def sheet_turn(record: Record) -> int:
    earlier = record.steps[: len(record.steps) - len(record.steps_on_this_sheet)]
    return earlier[-1].turn if earlier else 0


def desk_of(battle_row: BattleRow) -> PhotoState:
    try:
        desk = _DESK.validate_python(battle_row.state.get("desk", {}))
    except ValidationError:
        abort(409, "This battle is damaged, or was saved by a newer Foldwar. Upgrade, or use a backup.")
    return desk if desk.pending is None or desk.pending.sightings else replace(desk, pending=None)


def keep_desk(battle_row: BattleRow, desk: PhotoState) -> None:
    battle_row.state = {**battle_row.state, "desk": _DESK.dump_python(desk, mode="json")}
