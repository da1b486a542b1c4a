"""The lines of a campaign's ledger. Each keeps its amounts, so new prices cannot change old balances."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum


class Objection(StrEnum):
    """Why an entry cannot be made. The codes are public."""

    MALFORMED = "malformed"
    UNKNOWN_PLAYER = "unknown_player"
    TOO_DEAR = "too_dear"
    CANNOT_FIGHT = "cannot_fight"
    ALREADY_PAID = "already_paid"
    IRREVERSIBLE = "irreversible"


class LedgerError(ValueError):
    """An entry that cannot be made: `reason` for programs, and a message that says what to do."""

    def __init__(self, reason: Objection, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class Joined:
    """The first allowance is paid on joining."""

    player: str
    allowance: int


@dataclass(frozen=True)
class Handicap:
    """A player's allowance from the next result on."""

    player: str
    allowance: int


@dataclass(frozen=True)
class Purchase:
    """An army that was bought: for the named `battle`, or else kept in hand for the player's next."""

    player: str
    soldiers: tuple[str, ...]
    mines: int
    cost: int
    battle: str | None = None
    corrects: int | None = None


@dataclass(frozen=True)
class Share:
    """One player's part in a result: the next allowance, and the numbers of the purchases used up."""

    player: str
    allowance: int
    purchases: tuple[int, ...]


@dataclass(frozen=True)
class BattleResult:
    """A battle's result. With no winner it is a draw. `battle` is any id that tells it from the others.

    `corrects` is the number of the entry in which this battle's result was first given.
    """

    shares: tuple[Share, Share]
    winner: str | None
    bonus: int
    battle: str | None = None
    corrects: int | None = None

    @property
    def players(self) -> tuple[str, str]:
        return (self.shares[0].player, self.shares[1].player)

    @property
    def loser(self) -> str | None:
        return self.winner and self.players[self.winner == self.players[0]]

    def pay(self, share: Share) -> int:
        return share.allowance + self.bonus * (share.player == self.winner)


@dataclass(frozen=True)
class Reversal:
    """Undoes the purchase or the outcome with this number."""

    entry: int


Entry = Joined | Handicap | Purchase | BattleResult | Reversal


def standing_entries(entries: Sequence[Entry]) -> dict[int, Entry]:
    """Those that are not undone, by number. One that corrects another takes that one's place in the order."""
    return standing_among(dict(enumerate(entries, 1)))


def standing_among(entries: Mapping[int, Entry]) -> dict[int, Entry]:
    """As `standing_entries`, for a part of a ledger, such as one player's entries."""
    undone = {entry.entry for entry in entries.values() if isinstance(entry, Reversal)}
    standing = [(number, entry) for number, entry in entries.items() if number not in undone]
    return dict(sorted(standing, key=lambda line: getattr(line[1], "corrects", None) or line[0]))
