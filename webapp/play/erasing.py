"""Taking a player's name, or the photos, out of a stored battle."""

import json
from dataclasses import replace
from typing import Any

from sqlalchemy.orm import Session

from rules.campaign.renaming import Renaming
from rules.record import read_record, write_record
from webapp.play.state import load_state, state_json
from webapp.storage import attachments
from webapp.storage.models import BattleRow

# What lies under these keys names kinds and pieces, which a player's name may happen to match.
_NEVER_PEOPLE = ("rules", "kind", "id", "by", "piece", "target", "key", "remove")
# A whole record, which is renamed as one.
_RECORD = "record_before"
# Any other text with a space in it is a sentence. Text under these keys is one even without.
_ALWAYS_WORDS = ("label", "text", "message")


def rename_player(session: Session, battle_row: BattleRow, renaming: Renaming) -> None:
    """Rewrites the name in the row, in the record, and in every sentence that is stored with them."""
    side = battle_row.side_of(renaming.old)
    opponent = battle_row.players.name(side.enemy)
    battle_row.south, battle_row.north = renaming.name(battle_row.south), renaming.name(battle_row.north)

    def renamed(record_json: str) -> str:
        document = _reworded(json.loads(record_json), renaming, opponent)
        document["players"] = {"south": battle_row.south, "north": battle_row.north}
        return write_record(read_record(json.dumps(document)))

    before = load_state(battle_row)
    corrections = tuple(
        replace(each, record_before=each.record_before and renamed(each.record_before))
        for each in before.corrections
    )
    # A request lapses with any change, and what it proposes has the old name in it.
    state = replace(before, corrections=corrections, request=None)
    for name in before.files - state.files:
        attachments.remove(session, battle_row.id, name)
    battle_row.state = _reworded(state_json(state), renaming, opponent)
    battle_row.record_json = battle_row.record_json and renamed(battle_row.record_json)
    battle_row.touch()


def drop_photos(session: Session, battle_row: BattleRow) -> None:
    """Erases a battle's photos and keeps its log. Any next photo is taken as that of a fresh sheet."""
    if attachments.names(session, battle_row.id):
        attachments.remove_all(session, battle_row.id)
        battle_row.state = state_json(
            replace(load_state(battle_row), photos=(), pending=None, corrections=(), request=None)
        )
        battle_row.touch()


def _reworded(value: Any, renaming: Renaming, opponent: str, key: str = "") -> Any:  # noqa: ANN401 (JSON)
    if key in (*_NEVER_PEOPLE, _RECORD):
        return value
    if isinstance(value, dict):
        return {name: _reworded(inner, renaming, opponent, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_reworded(inner, renaming, opponent, key) for inner in value]
    if isinstance(value, str) and (" " in value or key in _ALWAYS_WORDS):
        return renaming.sentence(value, [opponent])
    return value
