"""Taking a player's name, or the photos, out of a stored battle."""

import json
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy.orm import Session

from rules.campaign.renaming import Renaming
from rules.record import read_record, write_record
from webapp.play.state import load_state, state_json
from webapp.storage import attachments
from webapp.storage.models import BattleRow, Json

# What lies under these keys names kinds and pieces, which a player's name may happen to match.
_NEVER_PEOPLE = ("rules", "kind", "id", "by", "piece", "target", "key", "remove")
# A whole record, which is renamed as one.
_RECORD = "record_before"
# Any other text with a space in it is a sentence. Text under these keys is one even without.
_ALWAYS_WORDS = ("label", "text", "message")


@dataclass(frozen=True)
class RenamedBattle:
    """What a battle at that `version` becomes under a new name."""

    version: int
    names: dict[str, str]  # by side
    state: Json
    record_json: str | None
    unneeded_files: set[str]


def renamed(battle_row: BattleRow, renaming: Renaming) -> RenamedBattle:
    """Works out the record and every stored sentence with the new name. It changes nothing."""
    opponent = battle_row.players.name(battle_row.side_of(renaming.old).enemy)
    names = {"south": renaming.name(battle_row.south), "north": renaming.name(battle_row.north)}

    def record(old_json: str | None) -> str | None:
        if not old_json:
            return None
        document = _reworded(json.loads(old_json), renaming, opponent) | {"players": names}
        return write_record(read_record(json.dumps(document)))

    before = load_state(battle_row)
    corrections = tuple(
        replace(each, record_before=record(each.record_before)) for each in before.corrections
    )
    # A request lapses with any change, and what it proposes has the old name in it.
    state = replace(before, corrections=corrections, request=None)
    reworded = _reworded(state_json(state), renaming, opponent)
    return RenamedBattle(
        battle_row.version, names, reworded, record(battle_row.record_json), before.files - state.files
    )


def rename_player(
    session: Session, battle_row: BattleRow, renaming: Renaming, planned: RenamedBattle | None = None
) -> None:
    """Stores the battle under the new name: as `planned`, unless it has changed since."""
    new = planned if planned and planned.version == battle_row.version else renamed(battle_row, renaming)
    for name in new.unneeded_files:
        attachments.remove(session, battle_row.id, name)
    battle_row.south, battle_row.north = new.names["south"], new.names["north"]
    battle_row.state, battle_row.record_json = new.state, new.record_json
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
