"""Stored campaigns and their ledgers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import select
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


@dataclass
class Held:
    """A campaign's row, with what its ledger adds up to."""

    row: CampaignRow
    campaign: Campaign


def tag_of(entry: Entry) -> str:
    return _TAGS[type(entry)]


def entry_as_json(entry: Entry) -> Json:
    return {"do": tag_of(entry), **asdict(entry)}


def entry_from_json(stored: Json) -> Entry:
    entry: Entry = _READERS[stored["do"]].validate_python(stored)
    return entry


def create(session: Session, name: str, campaign: Campaign) -> CampaignRow:
    row = rows.add(session, CampaignRow(name=name, rules_table=rules_to_table(campaign.rules)))
    _append(session, Held(row, campaign), 0)
    return row


def find(session: Session, campaign_id: str) -> Held:
    row = rows.find(session, CampaignRow, campaign_id)
    stored = session.scalars(select(LedgerRow.entry).filter_by(campaign_id=row.id).order_by(LedgerRow.number))
    return Held(row, Campaign(rules_from_table(row.rules_table)).extended(map(entry_from_json, stored)))


@contextmanager
def changing(session: Session, campaign_id: str) -> Iterator[Held]:
    """Stores the entries that `campaign` has gained by the end of the block. Do not nest it."""
    held = find(session, campaign_id)
    stored = len(held.campaign.entries)
    yield held
    _append(session, held, stored)
    held.row.touch()


def ledger_rows(session: Session, campaign_id: str) -> list[LedgerRow]:
    return list(
        session.scalars(select(LedgerRow).filter_by(campaign_id=campaign_id).order_by(LedgerRow.number))
    )


def entry_times(session: Session, campaign_id: str) -> list[datetime]:
    return list(
        session.scalars(select(LedgerRow.at).filter_by(campaign_id=campaign_id).order_by(LedgerRow.number))
    )


def _append(session: Session, held: Held, stored: int) -> None:
    for number, entry in enumerate(held.campaign.entries[stored:], stored + 1):
        session.add(LedgerRow(campaign_id=held.row.id, number=number, entry=entry_as_json(entry)))
