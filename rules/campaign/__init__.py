"""The store and the campaign, as a ledger."""

from rules.campaign.accounts import Account
from rules.campaign.entries import (
    BattleResult,
    Entry,
    Handicap,
    Joined,
    LedgerError,
    Objection,
    Purchase,
    Reversal,
    Share,
)
from rules.campaign.ledger import Campaign
from rules.campaign.store import can_fight, cost_of

__all__ = [
    "Account",
    "BattleResult",
    "Campaign",
    "Entry",
    "Handicap",
    "Joined",
    "LedgerError",
    "Objection",
    "Purchase",
    "Reversal",
    "Share",
    "can_fight",
    "cost_of",
]
