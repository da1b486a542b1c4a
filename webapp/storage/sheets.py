"""A campaign's finished sheets: those that wait in its pile, and those kept with their results."""

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from rules.campaign.sheets import SheetSummary
from webapp.storage.errors import Missing
from webapp.storage.models import Json, SheetRow


def add(session: Session, campaign_id: str, verdict: Json, summary: SheetSummary, picture: bytes) -> SheetRow:
    """Puts a sheet on the end of the pile."""
    last = session.scalar(select(func.max(SheetRow.number)).filter_by(campaign_id=campaign_id)) or 0
    row = SheetRow(
        campaign_id=campaign_id, number=last + 1, verdict=verdict, summary=summary, picture=picture
    )
    row.outcome = summary.outcome
    session.add(row)
    session.flush()
    return row


def find(session: Session, campaign_id: str, sheet_id: str) -> SheetRow:
    """One of a campaign's sheets. Raises Missing."""
    row = session.get(SheetRow, sheet_id)
    if row is None or row.campaign_id != campaign_id:
        raise Missing("sheet")
    return row


def all_in(session: Session, campaign_id: str) -> list[SheetRow]:
    """The newest last."""
    return list(session.scalars(_in(campaign_id)))


def waiting(session: Session, campaign_id: str) -> list[SheetRow]:
    """The pile, the newest last."""
    return list(session.scalars(_in(campaign_id).where(SheetRow.entry.is_(None))))


def count_waiting(session: Session, campaign_id: str) -> int:
    """How many of a campaign's sheets are not yet confirmed."""
    query = select(func.count(SheetRow.id)).filter_by(campaign_id=campaign_id, entry=None)
    return session.scalar(query) or 0


def by_entry(session: Session, campaign_id: str) -> dict[int, SheetRow]:
    """The confirmed sheets, by the number of the entry in which their result was first given."""
    return {row.entry: row for row in all_in(session, campaign_id) if row.entry}


def _in(campaign_id: str) -> Select[SheetRow]:
    return select(SheetRow).filter_by(campaign_id=campaign_id).order_by(SheetRow.number)
