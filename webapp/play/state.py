"""What is stored beside a battle's record, in `BattleRow.state`. Every field is stored by its name."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from rules.battle.placing import Placement, placement_at
from rules.campaign.store import MOST_MINES
from rules.house import MAX_SOLDIERS_A_SIDE, HouseRules
from rules.record import Record
from rules.referee.decide import Purpose, took_top_half
from rules.referee.observed import Change, SeenSheet
from rules.referee.questions import Question
from rules.sheet import Side
from vision.stored_photo import Framing
from webapp.play.errors import Conflict
from webapp.play.sender import Party
from webapp.storage.models import BattleRow, Json

_Length = Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)]
Place = tuple[_Length, _Length]  # in millimetres, in the fold frame

IS_DEMO = BattleRow.state[("desk", "demo_photos_shown")].as_integer().is_not(None)
# These lie at the top of the stored object, and the other fields under "desk".
_OUTER_FIELDS = ("placed", "robot_reasons")
# A photo is laid on the latest ink of its sheet, or on the one before if the latest is read again.
INKS_KEPT = 2


@dataclass(frozen=True)
class StoredPhoto:
    """A stored photo, and the log entries read from it: those after `after_turn`, up to `last_turn`."""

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
    def detail_file(self) -> str:
        """Stored only once the sheet's own picture has been made lighter."""
        return f"detail-{self.number}.jpg"

    @property
    def files(self) -> tuple[str, ...]:
        """Those of a new photo."""
        return self.crop_file, self.sheet_file, self.ink_file

    def shows(self, turn: int) -> bool:
        """Whether that entry was read from it."""
        return self.after_turn < turn <= self.last_turn


@dataclass(frozen=True)
class ReadPhoto:
    """A photo and what was read in it: a whole sheet, or what changed."""

    photo: StoredPhoto
    seen: SeenSheet | Change


@dataclass(frozen=True)
class PendingPhoto:
    """A photo that is read but not yet ruled on."""

    purpose: Purpose
    sightings: tuple[ReadPhoto, ...]  # as it was taken and, for a set-up, turned round
    notes: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    question: Question | None = None

    @property
    def read(self) -> ReadPhoto:
        """The photo, the way round that the players chose."""
        return self.sightings[-1 if took_top_half(self.purpose, self.answers) else 0]


@dataclass(frozen=True)
class LatestUpdate:
    """What the latest change brought: the entries after `after_turn`, and what the players must do."""

    after_turn: int = 0
    last_turn: int = 0
    messages: tuple[str, ...] = ()
    paperwork: tuple[str, ...] = ()


CorrectionKind = Literal["overrule", "mend", "take_back", "lives"]


@dataclass(frozen=True)
class Correction:
    """The log entries that one correction added, and what undoing it needs."""

    kind: CorrectionKind
    first_turn: int
    last_turn: int | None = None  # None while a question about it waits
    photos_before: tuple[StoredPhoto, ...] = ()  # the last ones before a mend, which may change them
    last_photo_number: int = 0  # any later photo is none of its doing
    record_before: str | None = None  # for a mend that sets the battle up again, and so starts a new log

    def photos_if_undone(self, photos: tuple[StoredPhoto, ...]) -> tuple[StoredPhoto, ...]:
        """What undoing it would leave of the battle's present `photos`."""
        if self.record_before:
            return self.photos_before
        if not self.photos_before:
            return photos
        earlier = (photo for photo in photos if photo.number < self.photos_before[0].number)
        later = (
            photo for photo in photos if self.last_turn is not None and photo.number > self.last_photo_number
        )
        return (*earlier, *self.photos_before, *later)


class Favour(StrEnum):
    """What one seat must ask for. The codes are public."""

    TIME = "time"
    DRAW = "draw"
    RESIGN = "resign"
    LIFE = "life"
    OVERRULE = "overrule"
    TAKE_BACK = "take_back"
    UNDO = "undo"
    MEND = "mend"
    ILLEGAL = "illegal"
    TAPPED_HIT = "tapped_hit"
    THEIR_TURN = "their_turn"
    SET_UP = "set_up"
    FRESH_SHEET = "fresh_sheet"
    ENDING = "ending"
    REMATCH = "rematch"


@dataclass(frozen=True)
class Request:
    """What a seat has asked for. It lapses when the battle is past `version`."""

    by: Side
    favour: Favour
    version: int
    details: tuple[str, ...] = ()  # what would come of it, in sentences
    photo_number: int | None = None  # of the sheet that it is about
    files: tuple[str, ...] = ()  # the attachments that only it needs
    refused: bool = False

    def asks(self, by: Side, favour: Favour) -> bool:
        return (self.by, self.favour) == (by, favour) and not self.refused


@dataclass(frozen=True)
class Author:
    """Who sent an entry of the log, and who agreed to it if that was needed."""

    by: Party
    agreed_by: Party | None = None


class PlacedSoldier(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: str
    at: Place


class PlacedArmy(BaseModel):
    """An army placed on the screen, as it is sent and as it waits for the other."""

    model_config = PlacedSoldier.model_config

    version: int
    soldiers: Annotated[tuple[PlacedSoldier, ...], Field(max_length=MAX_SOLDIERS_A_SIDE)]
    mines: Annotated[tuple[Place, ...], Field(max_length=MOST_MINES)] = ()
    fort: Place | None = None

    def placement(self, rules: HouseRules, side: Side) -> Placement:
        soldiers = ((soldier.kind, soldier.at) for soldier in self.soldiers)
        return placement_at(rules, side, soldiers, self.mines, self.fort)


@dataclass(frozen=True)
class BattleState:
    """A battle's photos and its work in hand."""

    format: Literal[1] = 1
    photos: tuple[StoredPhoto, ...] = ()
    photos_numbered: int = 0  # a number is never used twice, so browsers may keep the pictures
    pending: PendingPhoto | None = None
    news: LatestUpdate = LatestUpdate()
    corrections: tuple[Correction, ...] = ()  # those that can still be undone, the latest last
    request: Request | None = None  # it may have lapsed: ask `StoredBattle.request`
    authors: dict[int, Author] = field(default_factory=dict)  # by turn, where fair play holds
    demo_photos_shown: int | None = None  # None unless this is the demo battle
    placed: dict[Side, PlacedArmy] = field(default_factory=dict)  # secret until both armies are placed
    robot_reasons: dict[str, str] = field(default_factory=dict)  # by the number of the turn

    @property
    def files(self) -> set[str]:
        """The attachments that are still needed. A save removes those that leave this set."""
        names = set(self.request.files if self.request else ())
        for read in self.pending.sightings if self.pending else ():
            names.update(read.photo.files)
        photos = self.photos
        names |= _files_of(photos)
        for correction in reversed(self.corrections):
            if correction.photos_before:
                photos = correction.photos_if_undone(photos)
                names |= _files_of(photos)
        return names

    def last_photo(self, record: Record) -> StoredPhoto | None:
        """The latest photo of the sheet that the record ends on, and no later than its end."""
        photos = [photo for photo in self.photos if photo.last_turn <= len(record.entries)]
        return next((photo for photo in reversed(photos) if photo.sheet_turn == record.sheet_turn), None)

    def photo_of(self, turn: int) -> StoredPhoto | None:
        """The photo that an entry was read from; 0 is the set-up."""
        if turn == 0:
            return next(iter(self.photos), None)
        return next((photo for photo in self.photos if photo.shows(turn)), None)


def _files_of(photos: tuple[StoredPhoto, ...]) -> set[str]:
    """Every photo's flat sheet, and all that is needed to read each sheet's latest photos again."""
    names: set[str] = set()
    later: Counter[int] = Counter()
    for photo in reversed(photos):
        names |= {photo.sheet_file, photo.detail_file}
        if later[photo.sheet_turn] < INKS_KEPT:
            names.update(photo.files)
        later[photo.sheet_turn] += 1
    return names


_STATE = TypeAdapter(BattleState)


def parse_state(stored: Json) -> BattleState:
    """Reads a stored state. Raises ValidationError if any of it is damaged."""
    desk, outer = stored.get("desk", {}), {key: stored.get(key, {}) for key in _OUTER_FIELDS}
    return _STATE.validate_python(desk | outer if isinstance(desk, dict) else desk)


def load_state(battle_row: BattleRow) -> BattleState:
    """Reads a row's state. A damaged army or reason is left out; damaged photos raise Conflict."""
    for left_out in ((), ("placed",), ("robot_reasons",), _OUTER_FIELDS):
        try:
            state = parse_state({key: part for key, part in battle_row.state.items() if key not in left_out})
        except ValidationError:
            continue
        return state if state.pending is None or state.pending.sightings else replace(state, pending=None)
    raise Conflict("This battle is damaged, or was saved by a newer Foldwar. Upgrade, or use a backup.")


def state_json(state: BattleState) -> Json:
    """The state as it is stored."""
    desk: Json = _STATE.dump_python(state, mode="json")
    outer = {key: desk.pop(key) for key in _OUTER_FIELDS}
    return {"desk": desk, **outer}
