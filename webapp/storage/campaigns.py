"""Stored campaigns and their ledgers."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Text, select, type_coerce
from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Campaign, Entry, Handicap, Joined, Purchase, Reversal
from rules.house import HouseRules, rules_from_table, rules_to_table
from webapp.storage import rows
from webapp.storage.models import CampaignRow, Json, LedgerRow

_TAGS: dict[type, str] = {
    Joined: "joined",
    Handicap: "handicap",
    Purchase: "purchase",
    BattleResult: "outcome",
    Reversal: "reversal",
}
_READERS: dict[str, TypeAdapter[Any]] = {tag: TypeAdapter(kind) for kind, tag in _TAGS.items()}
_LINES_A_PAGE = 1000


@dataclass
class LoadedCampaign:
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
    _append(session, LoadedCampaign(row, campaign), 0)
    return row


def find(session: Session, campaign_id: str) -> LoadedCampaign:
    row = rows.find(session, CampaignRow, campaign_id)
    query = (
        select(type_coerce(LedgerRow.entry, Text))
        .where(LedgerRow.campaign_id == row.id)
        .order_by(LedgerRow.number)
    )
    return LoadedCampaign(row, _added_up(rules_from_table(row.rules_table), tuple(session.scalars(query))))


@contextmanager
def changing(session: Session, campaign_id: str) -> Iterator[LoadedCampaign]:
    """Stores the entries that `campaign` has gained by the end of the block. Do not nest it."""
    loaded = find(session, campaign_id)
    stored = len(loaded.campaign.entries)
    yield loaded
    _append(session, loaded, stored)
    loaded.row.touch()


def ledger_rows(session: Session, campaign_id: str) -> list[LedgerRow]:
    return list(
        session.scalars(select(LedgerRow).filter_by(campaign_id=campaign_id).order_by(LedgerRow.number))
    )


def entry_times(session: Session, campaign_id: str) -> list[datetime]:
    return list(
        session.scalars(select(LedgerRow.at).filter_by(campaign_id=campaign_id).order_by(LedgerRow.number))
    )


@lru_cache(maxsize=64)
def _added_up(rules: HouseRules, lines: tuple[str, ...]) -> Campaign:
    """A long ledger is added up a page at a time, so that a new entry costs only the last page.

    The cache goes by the entries' own text, so a write that failed or a restored backup cannot mislead it.
    """
    if not lines:
        return Campaign(rules)
    earlier = (len(lines) - 1) // _LINES_A_PAGE * _LINES_A_PAGE
    entries = (entry_from_json(json.loads(line)) for line in lines[earlier:])
    return _added_up(rules, lines[:earlier]).extended(entries)


def _append(session: Session, loaded: LoadedCampaign, stored: int) -> None:
    for number, entry in enumerate(loaded.campaign.entries[stored:], stored + 1):
        session.add(LedgerRow(campaign_id=loaded.row.id, number=number, entry=entry_as_json(entry)))
