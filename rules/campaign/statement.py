"""One player's lines of the ledger, like a bank statement."""

from dataclasses import dataclass

from rules.campaign.accounts import Account, post
from rules.campaign.entries import Entry
from rules.campaign.ledger import Campaign


@dataclass(frozen=True)
class Line:
    """`balance` is below zero while points are owed."""

    number: int
    entry: Entry
    change: int
    balance: int


def statement(campaign: Campaign, player: str) -> list[Line]:
    campaign.account(player)
    accounts: dict[str, Account] = {}
    lines: list[Line] = []
    for number, entry in enumerate(campaign.entries, 1):
        before = accounts.get(player)
        post(accounts, campaign.entries, number)
        if (after := accounts.get(player)) and after is not before:
            balance = after.earned - after.spent
            lines.append(Line(number, entry, balance - (lines[-1].balance if lines else 0), balance))
    return lines
