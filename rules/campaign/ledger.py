"""A campaign as an append-only ledger."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rules.campaign.accounts import Account, post
from rules.campaign.carry_over import lapsed_points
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
    standing_entries,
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
        lapsed = lapsed_points(dict(enumerate(ledger, 1)), self.rules.most_carried_over)
        return Campaign(
            self.rules, ledger, tuple(replace(own, lapsed=lapsed[own.name]) for own in accounts.values())
        )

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
            for n, entry in standing_entries(self.entries).items()
            if isinstance(entry, Purchase) and entry.battle == battle
        }

    def results(self) -> dict[int, BattleResult]:
        """The results that stand, by entry number, in the order of their battles."""
        standing = standing_entries(self.entries).items()
        return {number: entry for number, entry in standing if isinstance(entry, BattleResult)}

    def result_of(self, battle: str) -> int | None:
        """The number of that battle's result, if one stands."""
        return next((number for number, result in self.results().items() if result.battle == battle), None)

    def standings(self) -> tuple[tuple[int, Account], ...]:
        """Each account with its place. Equal wins share a place, in the order of joining."""
        ranked = sorted(self.accounts, key=lambda account: -account.wins)
        return tuple((1 + sum(other.wins > account.wins for other in ranked), account) for account in ranked)

    def first_to_move(self, players: tuple[str, str]) -> str | None:
        """The loser of these two players' last battle. None before their first, and after a draw."""
        meetings = [result for result in self.results().values() if set(result.players) == set(players)]
        if not meetings or meetings[-1].winner is None:
            return None
        return players[1] if meetings[-1].winner == players[0] else players[0]

    def require_free_name(self, name: str, but_for: str | None = None) -> None:
        """Refuses what is no name, and one that any player has, other than the one named `but_for`."""
        if fault := name_fault(name):
            raise LedgerError(Objection.MALFORMED, f"{quoted(name)} will not do: {fault}.")
        taken = (account.name for account in self.accounts if account.name != but_for)
        if any(other.strip().casefold() == name.strip().casefold() for other in taken):
            raise LedgerError(Objection.MALFORMED, f"There is already a {quoted(name)}. Add an initial.")

    def join(self, player: str, allowance: int | None = None) -> "Campaign":
        self.require_free_name(player)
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
        """Makes a player pay for an army that is already on the field, or as much of it as they can."""
        account = self.account(player)
        cost = min(cost_of(self.rules, army), account.points)
        return self.extended([Purchase(account.name, army.soldiers, army.mines, cost, battle)])

    def charge_again(self, player: str, battle: str) -> "Campaign":
        """Undoes the refund of a player's last army for that battle. What cannot be paid is owed."""
        for number, entry in reversed(list(enumerate(self.entries, 1))):
            if isinstance(entry, Purchase) and (entry.player, entry.battle) == (player, battle):
                stands = number in self.bought_for(battle)
                return self if stands else self.extended([replace(entry, corrects=entry.corrects or number)])
        return self

    def with_refund(self, player: str, battle: str) -> "Campaign":
        """With a refund of what the player has in hand, and of what they bought for that battle."""
        bought = [number for number, purchase in self.bought_for(battle).items() if purchase.player == player]
        return self.extended(map(Reversal, (*self.account(player).purchases, *bought)))

    def refund_battle(self, battle: str) -> "Campaign":
        """Refunds both armies of a battle that is given up."""
        return self.extended(map(Reversal, self.bought_for(battle)))

    def record_result(
        self,
        players: tuple[str, str],
        winner: str | None,
        battle: str | None = None,
        *,
        in_hand: bool = False,
    ) -> "Campaign":
        """Enters a result, and pays both players for the next battle.

        A named battle has armies of its own, unless it was fought with those `in_hand`, which any other
        result uses up. If it has paid before and that was undone, it pays as it did then, in its old place.
        """
        self.require_opponents(players)
        if battle is not None and self.result_of(battle):
            raise LedgerError(Objection.ALREADY_PAID, "This battle has paid out. Correct its result instead.")
        one, two = (
            Share(own.name, own.allowance, own.purchases if in_hand or not battle else ())
            for own in map(self.account, players)
        )
        result = BattleResult((one, two), None, self.rules.victor_bonus, battle)
        return self.extended([_won_by(self._as_paid_before(result), winner)])

    def correct(self, entry: int, winner: str | None) -> "Campaign":
        """Reverses a result and enters it again with another winner. Armies bought since are kept."""
        result = self.results().get(entry)
        if result is None:
            raise LedgerError(Objection.IRREVERSIBLE, f"Entry {entry} is not a result that stands.")
        again = replace(result, corrects=result.corrects or entry)
        return self.extended([Reversal(entry), _won_by(again, winner)])

    def reverse(self, entry: int) -> "Campaign":
        """Refunds a purchase, or undoes a result as if the battle had not been fought."""
        results = self.results()
        for number, result in results.items():
            if any(entry in share.purchases for share in result.shares):
                message = f"That army has fought. Reverse its result, entry {number}, first."
                raise LedgerError(Objection.IRREVERSIBLE, message)
        if entry not in results and all(entry not in account.purchases for account in self.accounts):
            raise LedgerError(
                Objection.IRREVERSIBLE, f"Entry {entry} is not a purchase or a result that stands."
            )
        return self.extended([Reversal(entry)])

    def _as_paid_before(self, result: BattleResult) -> BattleResult:
        for number, entry in enumerate(self.entries, 1) if result.battle else ():
            if isinstance(entry, BattleResult) and entry.battle == result.battle:
                in_hand = {purchase for account in self.accounts for purchase in account.purchases}
                one, two = (
                    replace(share, purchases=tuple(sorted(in_hand.intersection(share.purchases))))
                    for share in entry.shares
                )
                return replace(entry, shares=(one, two), corrects=number)
        return result


def _checked(allowance: int) -> int:
    if not 0 <= allowance <= _LARGEST_ALLOWANCE:
        raise LedgerError(Objection.MALFORMED, f"An allowance is from 0 to {_LARGEST_ALLOWANCE} points.")
    return allowance


def _won_by(result: BattleResult, winner: str | None) -> BattleResult:
    if winner is not None and winner not in result.players:
        raise LedgerError(
            Objection.MALFORMED, f"The winner must be {' or '.join(result.players)}, or nobody."
        )
    return replace(result, winner=winner)
