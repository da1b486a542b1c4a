"""What a ledger adds up to for each player."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.campaign.entries import BattleResult, Entry, Handicap, Joined, Purchase, Reversal


@dataclass(frozen=True)
class Account:
    """One player's points and results.

    `purchases` are the numbers of the entries that make up the army for the next battle. `lapsed` is what
    was lost to the limit on points that carry over.
    """

    name: str
    allowance: int
    earned: int
    spent: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    purchases: tuple[int, ...] = ()
    lapsed: int = 0

    @property
    def balance(self) -> int:
        return self.earned - self.spent - self.lapsed

    @property
    def points(self) -> int:
        return max(0, self.balance)

    @property
    def owed(self) -> int:
        """Points spent out of a result that was then reversed. They come out of the next pay."""
        return max(0, -self.balance)


def post(accounts: dict[str, Account], entries: Sequence[Entry], number: int) -> None:
    """Brings the accounts up to date with one entry, counted from 1. It leaves `lapsed` as it is."""
    entry, sign = entries[number - 1], 1
    if isinstance(entry, Reversal):
        number, sign = entry.entry, -1
        entry = entries[number - 1]
    match entry:
        case Joined():
            accounts[entry.player] = Account(entry.player, entry.allowance, earned=entry.allowance)
        case Handicap():
            accounts[entry.player] = replace(accounts[entry.player], allowance=entry.allowance)
        case Purchase():
            buyer = accounts[entry.player]
            purchases = buyer.purchases if entry.battle else _toggled(buyer.purchases, (number,))
            accounts[entry.player] = replace(
                buyer, spent=buyer.spent + sign * entry.cost, purchases=purchases
            )
        case BattleResult():
            for share in entry.shares:
                old = accounts[share.player]
                won, drew = entry.winner == share.player, entry.winner is None
                accounts[share.player] = replace(
                    old,
                    earned=old.earned + sign * entry.pay(share),
                    wins=old.wins + sign * won,
                    draws=old.draws + sign * drew,
                    losses=old.losses + sign * (not won and not drew),
                    purchases=_toggled(old.purchases, share.purchases),
                )


def _toggled(in_hand: tuple[int, ...], purchases: tuple[int, ...]) -> tuple[int, ...]:
    """Buying puts a purchase in hand and a battle takes it out; reversing either does the opposite."""
    return tuple(sorted(set(in_hand) ^ set(purchases)))
