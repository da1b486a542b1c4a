"""Stored campaigns and their ledgers."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import lru_cache

from pydantic import TypeAdapter
from pydantic_core import SchemaValidator
from sqlalchemy import Text, select, type_coerce
from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Campaign, Entry, Handicap, Joined, Purchase, Reversal
from rules.campaign.ranking import Rank, ranking
from rules.campaign.renaming import Renaming
from rules.campaign.rounds import Fixture, fixtures_of
from rules.house import HouseRules, rules_from_table, rules_to_table
from rules.record.bounded import first_fault_validator
from rules.robot import Level, level_of
from webapp.storage import rows
from webapp.storage.models import CampaignRow, Json, LedgerRow

_TAGS: dict[type, str] = {
    Joined: "joined",
    Handicap: "handicap",
    Purchase: "purchase",
    BattleResult: "outcome",
    Reversal: "reversal",
}
_READERS: dict[str, SchemaValidator] = {
    tag: first_fault_validator(TypeAdapter(kind)) for kind, tag in _TAGS.items()
}
_LINES_A_PAGE = 1000


@dataclass
class LoadedCampaign:
    """A campaign's row, with what its ledger adds up to."""

    row: CampaignRow
    campaign: Campaign

    @property
    def people(self) -> list[str]:
        """Every player but the Robot, in the order of joining."""
        return [account.name for account in self.campaign.accounts if not level_of(account.name)]

    @property
    def members(self) -> list[str]:
        """The people who have not retired."""
        return [name for name in self.people if name not in self.row.season.retired]

    @property
    def in_knock_out(self) -> bool:
        return bool(self.row.rounds and self.row.rounds[-1].seeds)

    def fixtures(self) -> list[Fixture]:
        return fixtures_of(self.campaign, self.row.rounds, [level.player for level in Level])

    def latest_fixtures(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures() if fixture.round == len(self.row.rounds)]

    def ranks(self) -> list[Rank]:
        return ranking(self.campaign, self.row.rounds, self.people, self.row.season.retired)


def tag_of(entry: Entry) -> str:
    """The name under which this type of entry is stored."""
    return _TAGS[type(entry)]


def entry_as_json(entry: Entry) -> Json:
    """An entry as it is stored, with its tag in `do`."""
    return {"do": tag_of(entry), **asdict(entry)}


def entry_from_json(stored: Json) -> Entry:
    """Reads a stored entry."""
    entry: Entry = _READERS[stored["do"]].validate_python(stored)
    return entry


def create(session: Session, name: str, campaign: Campaign) -> CampaignRow:
    """Adds a campaign, with the entries that it has so far."""
    row = rows.add(session, CampaignRow(name=name, rules_table=rules_to_table(campaign.rules)))
    _append(session, LoadedCampaign(row, campaign), 0)
    return row


def find(session: Session, campaign_id: str, *, binned_too: bool = False) -> LoadedCampaign:
    """Loads a campaign and its ledger. Raises Missing."""
    row = rows.find(session, CampaignRow, campaign_id, binned_too=binned_too)
    query = (
        select(type_coerce(LedgerRow.entry, Text))
        .where(LedgerRow.campaign_id == row.id)
        .order_by(LedgerRow.number)
    )
    return LoadedCampaign(row, _added_up(rules_from_table(row.rules_table), tuple(session.scalars(query))))


@contextmanager
def changing(session: Session, campaign_id: str, *, binned_too: bool = False) -> Iterator[LoadedCampaign]:
    """Stores the entries that `campaign` has gained by the end of the block. Do not nest it."""
    loaded = find(session, campaign_id, binned_too=binned_too)
    stored = len(loaded.campaign.entries)
    yield loaded
    _append(session, loaded, stored)
    loaded.row.touch()


def rename_player(session: Session, loaded: LoadedCampaign, renaming: Renaming) -> None:
    """Rewrites a name in the ledger, the rounds and the season. Nothing else ever changes a stored entry."""
    entries = [renaming.entry(entry) for entry in loaded.campaign.entries]
    for line in ledger_rows(session, loaded.row.id):
        if entries[line.number - 1] != loaded.campaign.entries[line.number - 1]:
            line.entry = entry_as_json(entries[line.number - 1])
    loaded.campaign = Campaign(loaded.campaign.rules).extended(entries)
    loaded.row.rounds = tuple(map(renaming.round, loaded.row.rounds))
    loaded.row.season = renaming.season(loaded.row.season)


def ledger_rows(session: Session, campaign_id: str) -> list[LedgerRow]:
    """A campaign's stored entries, in order."""
    return list(
        session.scalars(select(LedgerRow).filter_by(campaign_id=campaign_id).order_by(LedgerRow.number))
    )


def entry_times(session: Session, campaign_id: str) -> list[datetime]:
    """When each of a campaign's entries was made, in order."""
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
