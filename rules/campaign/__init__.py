"""The store and the campaign, as a ledger."""

from rules.campaign.accounts import Account
from rules.campaign.entries import (
    Entry,
    Handicap,
    Joined,
    LedgerError,
    Objection,
    Outcome,
    Purchase,
    Reversal,
    Share,
)
from rules.campaign.ledger import Campaign
from rules.campaign.store import can_fight, cost_of

__all__ = [
    "Account",
    "Campaign",
    "Entry",
    "Handicap",
    "Joined",
    "LedgerError",
    "Objection",
    "Outcome",
    "Purchase",
    "Reversal",
    "Share",
    "can_fight",
    "cost_of",
]
