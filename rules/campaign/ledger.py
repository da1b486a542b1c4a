"""A campaign as an append-only ledger."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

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
    Share,
)
from rules.campaign.store import can_fight, cost_of, require_affordable
from rules.house import Army, HouseRules
from rules.text import name_fault, quoted, suggest

_FEWEST_PLAYERS, _MOST_PLAYERS = 2, 30
_LARGEST_ALLOWANCE = 9999


@dataclass(frozen=True)
class Campaign:
    """Entries are numbered from 1. Each change returns a new campaign or raises LedgerError."""

    rules: HouseRules
    entries: tuple[Entry, ...] = ()
    accounts: tuple[Account, ...] = ()

    @classmethod
    def begin(cls, rules: HouseRules, players: Sequence[str]) -> "Campaign":
        if len(players) < _FEWEST_PLAYERS:
            raise LedgerError(Objection.MALFORMED, f"A campaign needs at least {_FEWEST_PLAYERS} players.")
        campaign = cls(rules)
        for player in players:
            campaign = campaign.join(player)
        return campaign

    def extended(self, entries: Iterable[Entry]) -> "Campaign":
        """With entries that a campaign made earlier, such as stored ones. They are not checked again."""
        ledger = (*self.entries, *entries)
        accounts = {account.name: account for account in self.accounts}
        for number in range(len(self.entries) + 1, len(ledger) + 1):
            post(accounts, ledger, number)
        return Campaign(self.rules, ledger, tuple(accounts.values()))

    def account(self, player: str) -> Account:
        for account in self.accounts:
            if account.name == player:
                return account
        hint = suggest(player, (account.name for account in self.accounts))
        raise LedgerError(Objection.UNKNOWN_PLAYER, f"{quoted(player)} is not in this campaign. {hint}")

    def require_opponents(self, players: tuple[str, str]) -> None:
        if self.account(players[0]) is self.account(players[1]):
            raise LedgerError(Objection.MALFORMED, "A battle needs two different players.")

    def army(self, player: str) -> Army:
        """What the player has bought for the next battle. A fort, where the rules have one, is free."""
        entries = (self.entries[number - 1] for number in self.account(player).purchases)
        bought = [entry for entry in entries if isinstance(entry, Purchase)]
        soldiers = tuple(kind for purchase in bought for kind in purchase.soldiers)
        return Army(soldiers, sum(purchase.mines for purchase in bought), self.rules.fort)

    def bought_for(self, battle: str) -> dict[int, Purchase]:
        """The armies bought for that battle, by entry number."""
        return {
            n: entry
            for n, entry in self._standing()
            if isinstance(entry, Purchase) and entry.battle == battle
        }

    def outcomes(self) -> dict[int, BattleResult]:
        """The results that stand, by entry number, in the order of their battles."""
        results = [(number, entry) for number, entry in self._standing() if isinstance(entry, BattleResult)]
        return dict(sorted(results, key=lambda result: result[1].corrects or result[0]))

    def standings(self) -> tuple[tuple[int, Account], ...]:
        """Each account with its place. Equal wins share a place, in the order of joining."""
        ranked = sorted(self.accounts, key=lambda account: -account.wins)
        return tuple((1 + sum(other.wins > account.wins for other in ranked), account) for account in ranked)

    def first_to_move(self, players: tuple[str, str]) -> str | None:
        """The loser of these two players' last battle. None before their first, and after a draw."""
        meetings = [outcome for outcome in self.outcomes().values() if set(outcome.players) == set(players)]
        if not meetings or meetings[-1].winner is None:
            return None
        return players[1] if meetings[-1].winner == players[0] else players[0]

    def join(self, player: str, allowance: int | None = None) -> "Campaign":
        if fault := name_fault(player):
            raise LedgerError(Objection.MALFORMED, f"{quoted(player)} will not do: {fault}.")
        if any(account.name.strip().casefold() == player.strip().casefold() for account in self.accounts):
            raise LedgerError(Objection.MALFORMED, f"There is already a {quoted(player)}. Add an initial.")
        if len(self.accounts) >= _MOST_PLAYERS:
            raise LedgerError(
                Objection.MALFORMED, f"A campaign has at most {_MOST_PLAYERS} players. Start another."
            )
        return self.extended(
            [Joined(player, _checked(self.rules.allowance if allowance is None else allowance))]
        )

    def handicap(self, player: str, allowance: int) -> "Campaign":
        return self.extended([Handicap(self.account(player).name, _checked(allowance))])

    def buy(self, player: str, soldiers: Sequence[str] = (), mines: int = 0) -> "Campaign":
        """Adds to the player's army for the next battle."""
        order = Army(tuple(kind.lower() for kind in soldiers), mines)
        require_affordable(self.rules, order, self.army(player), self.account(player).points)
        return self.extended([Purchase(player, order.soldiers, mines, cost_of(self.rules, order))])

    def buy_for_battle(self, player: str, battle: str, army: Army) -> "Campaign":
        """Buys a whole army for one battle, in place of what the player had in hand or had bought for it."""
        campaign = self.with_refund(player, battle)
        order = Army(tuple(kind.lower() for kind in army.soldiers), army.mines)
        if not can_fight(self.rules, order):
            raise LedgerError(Objection.CANNOT_FIGHT, "An army needs a soldier who can attack or shoot.")
        require_affordable(self.rules, order, Army(()), campaign.account(player).points)
        return campaign.charge(player, battle, order)

    def charge(self, player: str, battle: str, army: Army) -> "Campaign":
        """Makes a player pay for an army that is already on the field. What cannot be paid is owed."""
        cost = cost_of(self.rules, army)
        return self.extended([Purchase(self.account(player).name, army.soldiers, army.mines, cost, battle)])

    def with_refund(self, player: str, battle: str) -> "Campaign":
        """With a refund of what the player has in hand, and of what they bought for that battle."""
        bought = [number for number, purchase in self.bought_for(battle).items() if purchase.player == player]
        return self.extended(map(Reversal, (*self.account(player).purchases, *bought)))

    def refund_battle(self, battle: str) -> "Campaign":
        """Refunds both armies of a battle that is given up."""
        return self.extended(map(Reversal, self.bought_for(battle)))

    def record_result(
        self, players: tuple[str, str], winner: str | None, battle: str | None = None
    ) -> "Campaign":
        """Enters a result, and pays both players for the next battle.

        The armies in hand are used up, unless the result names its battle, which has armies of its own.
        """
        self.require_opponents(players)
        accounts = map(self.account, players)
        one, two = (Share(own.name, own.allowance, () if battle else own.purchases) for own in accounts)
        if battle is not None and any(outcome.battle == battle for outcome in self.outcomes().values()):
            raise LedgerError(Objection.ALREADY_PAID, "This battle has paid out. Correct its result instead.")
        return self.extended(
            [_won_by(BattleResult((one, two), None, self.rules.victor_bonus, battle), winner)]
        )

    def correct(self, entry: int, winner: str | None) -> "Campaign":
        """Reverses a result and enters it again with another winner. Armies bought since are kept."""
        outcome = self.outcomes().get(entry)
        if outcome is None:
            raise LedgerError(Objection.IRREVERSIBLE, f"Entry {entry} is not a result that stands.")
        again = replace(outcome, corrects=outcome.corrects or entry)
        return self.extended([Reversal(entry), _won_by(again, winner)])

    def reverse(self, entry: int) -> "Campaign":
        """Refunds a purchase, or undoes a result as if the battle had not been fought."""
        outcomes = self.outcomes()
        for number, outcome in outcomes.items():
            if any(entry in share.purchases for share in outcome.shares):
                message = f"That army has fought. Reverse its result, entry {number}, first."
                raise LedgerError(Objection.IRREVERSIBLE, message)
        if entry not in outcomes and all(entry not in account.purchases for account in self.accounts):
            raise LedgerError(
                Objection.IRREVERSIBLE, f"Entry {entry} is not a purchase or a result that stands."
            )
        return self.extended([Reversal(entry)])

    def _standing(self) -> list[tuple[int, Entry]]:
        undone = {entry.entry for entry in self.entries if isinstance(entry, Reversal)}
        return [(number, entry) for number, entry in enumerate(self.entries, 1) if number not in undone]


def _checked(allowance: int) -> int:
    if not 0 <= allowance <= _LARGEST_ALLOWANCE:
        raise LedgerError(Objection.MALFORMED, f"An allowance is from 0 to {_LARGEST_ALLOWANCE} points.")
    return allowance


def _won_by(outcome: BattleResult, winner: str | None) -> BattleResult:
    if winner is not None and winner not in outcome.players:
        raise LedgerError(
            Objection.MALFORMED, f"The winner must be {' or '.join(outcome.players)}, or nobody."
        )
    return replace(outcome, winner=winner)
