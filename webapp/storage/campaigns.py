"""Stored campaigns and their ledgers."""

from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from rules.campaign import Campaign, Entry, Handicap, Joined, Outcome, Purchase, Reversal
from rules.house import rules_from_table, rules_to_table
from webapp.storage import rows
from webapp.storage.models import CampaignRow, Json, LedgerRow

_TAGS: dict[type, str] = {
    Joined: "joined",
    Handicap: "handicap",
    Purchase: "purchase",
    Outcome: "outcome",
    Reversal: "reversal",
}
_READERS: dict[str, TypeAdapter[Any]] = {tag: TypeAdapter(kind) for kind, tag in _TAGS.items()}


def entry_as_json(entry: Entry) -> Json:
    return {"do": _TAGS[type(entry)], **asdict(entry)}


def entry_from_json(stored: Json) -> Entry:
    entry: Entry = _READERS[stored["do"]].validate_python(stored)
    return entry


def create(session: Session, name: str, campaign: Campaign) -> CampaignRow:
    row = rows.add(session, CampaignRow(name=name, rules_table=rules_to_table(campaign.rules), version=0))
    save(session, row, campaign)
    return row


def load(session: Session, row: CampaignRow) -> Campaign:
    stored = session.scalars(select(LedgerRow.entry).filter_by(campaign_id=row.id).order_by(LedgerRow.number))
    return Campaign(rules_from_table(row.rules_table)).extended(map(entry_from_json, stored))


def save(session: Session, row: CampaignRow, campaign: Campaign) -> None:
    """Appends the entries that are not stored yet."""
    stored = session.scalar(select(func.max(LedgerRow.number)).filter_by(campaign_id=row.id)) or 0
    for number, entry in enumerate(campaign.entries[stored:], stored + 1):
        session.add(LedgerRow(campaign_id=row.id, number=number, entry=entry_as_json(entry)))
    row.touch()
