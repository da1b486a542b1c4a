"""A change that waits for agreement. It is worked out in full when it is asked for, and kept as a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from pydantic import BaseModel, ValidationError

from rules.record import differences, read_record, story, told_of, write_record
from rules.sheet import Side
from webapp.play.errors import Conflict
from webapp.play.favours import setup_faults
from webapp.play.state import Favour, Request, parse_state, state_json
from webapp.play.stored import StoredBattle
from webapp.storage.models import Json

_FILE = "proposal.json"
_DAMAGED = "What was asked for cannot be opened. Say no, and have it asked for again."


class Proposal(BaseModel):
    """The arguments of a `save_battle` that was put off."""

    record_json: str
    state: Json
    messages: tuple[str, ...] | None

    @classmethod
    def of(cls, changed: StoredBattle, messages: Sequence[str] | None) -> Self:
        assert changed.record
        return cls(
            record_json=write_record(changed.record),
            state=state_json(changed.state),
            messages=None if messages is None else tuple(messages),
        )

    @classmethod
    def waiting_in(cls, stored: StoredBattle) -> Self:
        try:
            return cls.model_validate_json(stored.file(_FILE))
        except ValidationError:
            raise Conflict(_DAMAGED) from None

    def applied_to(self, stored: StoredBattle) -> StoredBattle:
        try:
            return replace(stored, record=read_record(self.record_json), state=parse_state(self.state))
        except ValidationError:
            raise Conflict(_DAMAGED) from None


def with_request(
    before: StoredBattle, changed: StoredBattle, proposal: Proposal, seat: Side, favour: Favour
) -> StoredBattle:
    """The battle as it was, but for a request to make that change, which keeps the change's new files."""
    state = changed.state
    photo = state.pending.read.photo if state.pending else changed.photo
    request = Request(
        seat,
        favour,
        before.row.version + 1,
        _details(before, changed, seat),
        photo.number if photo and (favour is Favour.MEND or state.photos != before.state.photos) else None,
        (_FILE, *sorted(state.files - replace(before.state, request=None).files)),
    )
    return replace(
        before,
        state=replace(before.state, request=request, photos_numbered=state.photos_numbered),
        new_files={**changed.new_files, _FILE: proposal.model_dump_json().encode()},
    )


def _details(before: StoredBattle, changed: StoredBattle, seat: Side) -> tuple[str, ...]:
    """What would come of the change, in sentences."""
    old, new = before.record, changed.record
    assert new
    if old is None or not new.continues(old):
        return tuple(setup_faults(changed.row, new))
    name = changed.row.players.name(seat)
    told = [told_of(name, sentence) for entry in story(new)[len(old.entries) :] for sentence in entry]
    # A turn tells its own effects, but a correction does not.
    corrects = any(entry.ruling is None for entry in new.entries[len(old.entries) :])
    return (*told, *(differences(old.battle, new.battle) if corrects else ()))
