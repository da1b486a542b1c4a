"""A battle as loaded from its row, and what it is ready for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from rules.record import Record
from webapp.play.errors import Conflict
from webapp.play.state import BattleState, PendingPhoto, Request, StoredPhoto, load_state
from webapp.storage import Stale, attachments, battles, read_transaction, rows
from webapp.storage.models import BattleRow, BattleStatus


@dataclass(frozen=True)
class StoredBattle:
    """A row with its state and record. To change it, replace those and call `save_battle`."""

    row: BattleRow
    state: BattleState
    record: Record | None  # None before the set-up
    new_files: Mapping[str, bytes] = field(default_factory=dict)  # of a photo that is not stored yet

    @classmethod
    def load(cls, battle_id: str, seen_version: int | None = None) -> Self:
        """Raises Missing, or Stale if the asker saw another version."""
        with read_transaction() as session:
            row = rows.find(session, BattleRow, battle_id)
            if seen_version not in (None, row.version):
                raise Stale("battle")
            return cls.of(row)

    @classmethod
    def of(cls, row: BattleRow) -> Self:
        return cls(row, load_state(row), battles.record_of(row))

    @property
    def photo(self) -> StoredPhoto | None:
        """The latest photo of the sheet in use."""
        return self.state.last_photo(self.record) if self.record else None

    @property
    def pending(self) -> PendingPhoto:
        """The photo that is not ruled on yet. Raises Conflict if there is none."""
        if self.state.pending is None:
            raise Conflict("No photo is waiting for an answer. Take the next photo.")
        return self.state.pending

    def with_pending(self, pending: PendingPhoto | None) -> Self:
        return replace(self, state=replace(self.state, pending=pending))

    @property
    def request(self) -> Request | None:
        """What a seat has asked for, or has just been refused, unless the battle has moved on since."""
        request = self.state.request
        return request if request and request.version == self.row.version else None

    def file(self, name: str) -> bytes:
        with read_transaction() as session:
            return self.new_files.get(name) or attachments.get(session, self.row.id, name)

    def record_in_play(self) -> Record:
        """The record. Raises Conflict before the set-up."""
        self.require_armies()
        if self.record is None:
            raise Conflict("This battle has no set-up. Photograph both armies first.")
        return self.record

    def require_armies(self) -> None:
        if self.row.status == BattleStatus.SHOPPING:
            raise Conflict("The armies are not bought yet. Go to the store first.")

    def require_photo_due(self) -> None:
        self.require_armies()
        if self.row.on_screen:
            raise Conflict(
                "This battle is played on the screen, so it takes no photos. Mark the sheet there."
            )
        if self.row.status == BattleStatus.FINISHED:
            raise Conflict("The battle is over. To go on with it, take the last turn back.")
