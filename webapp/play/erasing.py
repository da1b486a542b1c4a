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
# Any other text with a space in it is a sentence. Text under these keys is one even without.
_ALWAYS_WORDS = ("label", "text", "message")


def rename_player(battle_row: BattleRow, renaming: Renaming) -> None:
    """Rewrites the name in the row, in the record, and in every sentence that is stored with them."""
    side = battle_row.side_of(renaming.old)
    opponent = battle_row.players.name(side.enemy)
    battle_row.south, battle_row.north = renaming.name(battle_row.south), renaming.name(battle_row.north)
    # A correction may hold a whole earlier record, with the old name in it.
    state = replace(load_state(battle_row), corrections=())
    battle_row.state = _reworded(state_json(state), renaming, opponent)
    if battle_row.record_json:
        document = _reworded(json.loads(battle_row.record_json), renaming, opponent)
        document["players"] = {"south": battle_row.south, "north": battle_row.north}
        battle_row.record_json = write_record(read_record(json.dumps(document)))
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
    if key in _NEVER_PEOPLE:
        return value
    if isinstance(value, dict):
        return {name: _reworded(inner, renaming, opponent, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_reworded(inner, renaming, opponent, key) for inner in value]
    if isinstance(value, str) and (" " in value or key in _ALWAYS_WORDS):
        return renaming.sentence(value, [opponent])
    return value
