"""Checking a ledger that came from a file."""

from collections.abc import Sequence

from rules.campaign.accounts import Account, post
from rules.campaign.entries import (
    BattleResult,
    Entry,
    Handicap,
    Joined,
    LedgerError,
    Objection,
    Purchase,
    Reversal,
)
from rules.campaign.ledger import Campaign
from rules.campaign.store import MOST_MINES
from rules.house import MAX_SOLDIERS_A_SIDE, HouseRules

MOST_ENTRIES = 100_000
_MOST_POINTS = 1_000_000


def audited(rules: HouseRules, entries: Sequence[Entry]) -> Campaign:
    """Builds a campaign from entries that came from outside.

    Raises LedgerError unless each entry fits those before it. Amounts stand as they were paid.
    """
    if len(entries) > MOST_ENTRIES:
        raise LedgerError(Objection.MALFORMED, f"Its ledger has over {MOST_ENTRIES:,} entries.")
    Campaign.begin(rules, [entry.player for entry in entries if isinstance(entry, Joined)])
    accounts: dict[str, Account] = {}
    reversible: set[int] = set()
    for number, entry in enumerate(entries, 1):
        if not _fits(entry, rules, accounts, reversible):
            raise LedgerError(
                Objection.MALFORMED, f"Entry {number} of the ledger does not fit those before it."
            )
        if isinstance(entry, Purchase | BattleResult):
            reversible.add(number)
        elif isinstance(entry, Reversal):
            reversible.remove(entry.entry)
        post(accounts, entries, number)
    return Campaign(rules).extended(entries)


def _fits(entry: Entry, rules: HouseRules, accounts: dict[str, Account], reversible: set[int]) -> bool:
    match entry:
        case Joined():
            return _is_amount(entry.allowance)
        case Handicap():
            return entry.player in accounts and _is_amount(entry.allowance)
        case Purchase():
            sized = len(entry.soldiers) <= MAX_SOLDIERS_A_SIDE and 0 <= entry.mines <= MOST_MINES
            return (
                entry.player in accounts
                and _is_amount(entry.cost)
                and sized
                and all(map(rules.kind, entry.soldiers))
            )
        case BattleResult():
            shares_fit = all(
                share.player in accounts
                and _is_amount(share.allowance)
                and set(share.purchases) <= reversible
                for share in entry.shares
            )
            named = len(set(entry.players)) == 2 and entry.winner in (None, *entry.players)
            return shares_fit and named and _is_amount(entry.bonus)
        case Reversal():
            return entry.entry in reversible


def _is_amount(points: int) -> bool:
    return 0 <= points <= _MOST_POINTS
