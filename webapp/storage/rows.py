"""Finding a campaign, battle or side game, to read it or to change it."""

from typing import TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session

from webapp.storage.errors import Missing, Stale
from webapp.storage.models import BattleRow, CampaignRow, SideGameRow

Row = TypeVar("Row", BattleRow, CampaignRow, SideGameRow)

_THINGS = {BattleRow: "battle", CampaignRow: "campaign", SideGameRow: "game"}


def find(session: Session, table: type[Row], row_id: str, *, binned_too: bool = False) -> Row:
    """The row with that id. Raises Missing, for one in the bin too unless `binned_too`."""
    row = session.get(table, row_id)
    if row is None or (row.deleted_at and not binned_too):
        raise Missing(_THINGS[table])
    return row


def for_update(session: Session, table: type[Row], row_id: str, seen_version: int | None) -> Row:
    """The row, one version on. Raises Stale if the writer saw another version; None does not check."""
    row = find(session, table, row_id)
    if seen_version not in (None, row.version):
        raise Stale(_THINGS[table])
    row.touch()
    return row


def add(session: Session, row: Row) -> Row:
    """The row, with its id and other defaults filled in."""
    session.add(row)
    session.flush()
    return row


def latest(session: Session, table: type[Row], limit: int | None = None) -> list[Row]:
    """Those not in the bin, the last changed first."""
    query = select(table).where(table.deleted_at.is_(None)).order_by(table.updated_at.desc()).limit(limit)
    return list(session.scalars(query))


def binned(session: Session, table: type[Row]) -> list[Row]:
    """The rows in the bin, the last deleted first."""
    query = select(table).where(table.deleted_at.is_not(None)).order_by(table.deleted_at.desc())
    return list(session.scalars(query))
