"""Setting several lives at once."""

from collections.abc import Mapping

from rules.battle import SetLife
from rules.record.log import Record


def with_lives(record: Record, lives: Mapping[str, int]) -> Record:
    """Sets each life, by piece's id, that differs from the record's. Raises IllegalAction."""
    battle = record.battle
    now = {soldier.id: soldier.life for soldier in battle.soldiers}
    now |= {state.fort.id: state.life for state in battle.forts}
    # The highest first, so that the battle does not end on the way to a result that is no end.
    for piece_id in sorted(lives, key=lambda piece_id: -lives[piece_id]):
        if lives[piece_id] != now.get(piece_id):
            record = record.add(SetLife(piece_id, lives[piece_id]))
    return record
