"""Stored battles and their records."""

from functools import lru_cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from rules.house import HouseRules, rules_to_table
from rules.record import Record, read_record
from webapp.storage import rows
from webapp.storage.models import BattleRow, Json

# A full club plays 15 battles at once.
_read_record = lru_cache(maxsize=32)(read_record)


def create(
    session: Session, south: str, north: str, rules: HouseRules, options: Json | None = None
) -> BattleRow:
    row = BattleRow(south=south, north=north, rules_table=rules_to_table(rules), options=options or {})
    return rows.add(session, row)


def record_of(battle: BattleRow) -> Record | None:
    """None before the set-up."""
    return _read_record(battle.record_json) if battle.record_json else None


def table_of(session: Session, battle_id: str) -> str | None:
    return session.scalar(select(BattleRow.table_id).where(BattleRow.id == battle_id))


def latest_at_table(session: Session, table_id: str) -> BattleRow | None:
    query = select(BattleRow).filter_by(table_id=table_id, deleted_at=None)
    return session.scalar(query.order_by(BattleRow.created_at.desc()).limit(1))
