"""One player's lines of the ledger, like a bank statement."""

from dataclasses import dataclass

from rules.campaign.accounts import Account, post
from rules.campaign.carry_over import lapsed_points
from rules.campaign.entries import Entry
from rules.campaign.ledger import Campaign


@dataclass(frozen=True)
class Line:
    """One line of a player's statement.

    `balance` is below zero while points are owed. The `change` counts any points that `lapsed`.
    """

    number: int
    entry: Entry
    change: int
    balance: int
    lapsed: int = 0


def statement(campaign: Campaign, player: str) -> list[Line]:
    """The ledger's entries that concern one player, each with the balance after it."""
    campaign.account(player)
    accounts: dict[str, Account] = {}
    lines: list[Line] = []
    own: dict[int, Entry] = {}
    balance = lapsed = 0
    for number, entry in enumerate(campaign.entries, 1):
        before = accounts.get(player)
        post(accounts, campaign.entries, number)
        if (after := accounts.get(player)) and after is not before:
            own[number] = entry
            newly_lapsed = lapsed_points(own, campaign.rules.most_carried_over)[player] - lapsed
            lapsed += newly_lapsed
            change = after.balance - lapsed - balance
            balance += change
            lines.append(Line(number, entry, change, balance, newly_lapsed))
    return lines
