"""Undoing a correction: an overrule, a mend, a take-back or a change of lives, each as a whole."""

from dataclasses import replace

from rules.record import Record, Undo, read_record
from webapp.play.state import INKS_KEPT, Correction, CorrectionKind
from webapp.play.stored import StoredBattle

# A mend keeps the files of the photos that it changed, so only this many are remembered.
_MOST_CORRECTIONS = 10

NOUNS: dict[CorrectionKind, str] = {
    "overrule": "the overrule",
    "mend": "the mend",
    "take_back": "the take-back",
    "lives": "the change of lives",
}


def as_correction(changed: StoredBattle, kind: CorrectionKind) -> StoredBattle:
    """Marks all that `changed` adds to its row's log, with any question that follows, as one correction."""
    before = StoredBattle.of(changed.row)
    earlier = before.state.corrections
    if before.record is None or (earlier and earlier[-1].last_turn is None):
        return changed
    photos = before.state.photos[-INKS_KEPT:] if kind == "mend" else ()
    correction = Correction(kind, len(before.record.entries) + 1, photos_before=photos)
    if changed.state.pending and changed.state.pending.purpose.starts_battle:
        correction = replace(correction, record_before=before.row.record_json)
    return _with_corrections(changed, (*earlier, correction)[-_MOST_CORRECTIONS:])


def with_correction_ended(changed: StoredBattle, before: Record | None) -> StoredBattle:
    """Notes where the correction in hand ends, once no question waits. A new log forgets the rest."""
    state, record = changed.state, changed.record
    if state.pending or record is None:
        return changed
    new_log = before is not None and not record.continues(before)
    kept = [] if new_log else [old for old in state.corrections if old.last_turn is not None]
    latest = state.corrections[-1] if state.corrections else None
    if latest and latest.last_turn is None:
        took_effect = latest.record_before if new_log else len(record.entries) >= latest.first_turn
        if took_effect:
            kept.append(
                replace(latest, last_turn=len(record.entries), last_photo_number=state.photos_numbered)
            )
    return _with_corrections(changed, tuple(kept))


def to_undo(stored: StoredBattle) -> Correction | None:
    """The latest correction, if nothing has been played since."""
    if stored.record is None or not stored.state.corrections:
        return None
    latest = stored.state.corrections[-1]
    return latest if _is_after(latest, max(stored.record.in_force, default=0)) else None


def to_take_back(stored: StoredBattle) -> Correction | None:
    """The correction that *Take back* undoes, if one came after the last turn that stands."""
    last_step = stored.record.steps[-1].turn if stored.record and stored.record.steps else 0
    for correction in reversed(stored.state.corrections):
        # One life is one entry, which is taken back like any turn.
        one_life = correction.kind == "lives" and correction.first_turn == correction.last_turn
        if correction.kind != "take_back" and not one_life:
            return correction if _is_after(correction, last_step) else None
    return None


def undone(stored: StoredBattle, correction: Correction) -> StoredBattle:
    """The battle as it was before that correction, with the photos that it had then."""
    state, photos = stored.state, correction.photos_if_undone(stored.state.photos)
    corrections = state.corrections[: state.corrections.index(correction)]
    if correction.record_before:
        record = read_record(correction.record_before)
    else:
        record = stored.record_in_play().add(Undo(correction.first_turn))
    return replace(stored, record=record, state=replace(state, photos=photos, corrections=corrections))


def _is_after(correction: Correction, turn: int) -> bool:
    return correction.last_turn is not None and turn <= correction.last_turn


def _with_corrections(stored: StoredBattle, corrections: tuple[Correction, ...]) -> StoredBattle:
    return replace(stored, state=replace(stored.state, corrections=corrections))
