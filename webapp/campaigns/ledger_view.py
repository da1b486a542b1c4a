"""The ledger as people read it: the history, and each player's own lines. Unfought armies stay hidden."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Entry, Handicap, Joined, Purchase, Reversal
from rules.campaign.statement import statement
from rules.text import counted
from webapp.campaigns.results import entry_at
from webapp.campaigns.views import campaign_heading_json, standings_json
from webapp.storage import Missing, battles, campaigns
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleStatus, Json

_PAGE_SIZE = 50

_Item = TypeVar("_Item")


class LedgerView:
    def __init__(self, session: Session, loaded: LoadedCampaign) -> None:
        self._held, self._campaign = loaded, loaded.campaign
        self._times = campaigns.entry_times(session, loaded.row.id)
        self._statuses = battles.statuses(session, loaded.row.id)
        self._undone = {entry.entry for entry in loaded.campaign.entries if isinstance(entry, Reversal)}
        self._in_hand = {number for account in loaded.campaign.accounts for number in account.purchases}

    def history(self, page: int) -> Json:
        numbers, paging = _paged(list(self._campaign.outcomes()), page)
        return campaign_heading_json(self._held.row) | paging | {"results": list(map(self.entry, numbers))}

    def player(self, number: int, page: int) -> Json:
        standing = next((own for own in standings_json(self._held) if own["number"] == number), None)
        if standing is None:
            raise Missing("player")
        lines, paging = _paged(statement(self._campaign, standing["name"]), page)
        ledger = [
            self.entry(line.number) | {"change": line.change, "balance": line.balance} for line in lines
        ]
        return campaign_heading_json(self._held.row) | paging | {"player": standing, "ledger": ledger}

    def entry(self, number: int) -> Json:
        """`battle` is given while that battle can be opened; the entry is then corrected there."""
        entry = entry_at(self._campaign, number)
        battle_row = (
            entry.battle
            if isinstance(entry, Purchase | BattleResult) and entry.battle in self._statuses
            else None
        )
        entered = isinstance(entry, BattleResult) and not battle_row and number not in self._undone
        shown = {
            "entry": number,
            "at": self._times[number - 1].isoformat(),
            "do": campaigns.tag_of(entry),
            "text": self._words(number, entry),
            "battle": battle_row,
            "reversed": number in self._undone,
            "reversible": entered or number in self._in_hand,
        }
        return shown | (
            {"players": entry.players, "winner": entry.winner} if isinstance(entry, BattleResult) else {}
        )

    def _words(self, number: int, entry: Entry) -> str:
        match entry:
            case Joined():
                return f"{entry.player} joined"
            case Handicap():
                return f"{entry.player} now gets {counted(entry.allowance, 'point')} a battle"
            case Purchase():
                return f"{entry.player} bought {self._goods(number, entry)}"
            case BattleResult(winner=None):
                return f"{entry.players[0]} drew with {entry.players[1]}"
            case BattleResult():
                return f"{entry.winner} beat {entry.players[entry.winner == entry.players[0]]}"
            case Reversal():
                return f"Undone: {self._words(entry.entry, self._campaign.entries[entry.entry - 1])}"

    def _goods(self, number: int, purchase: Purchase) -> str:
        # A refunded army is hidden too: it is most often the one that was bought again with a small change.
        unplaced = self._statuses.get(purchase.battle or "") in (BattleStatus.SHOPPING, BattleStatus.SETUP)
        if unplaced or number in self._in_hand or number in self._undone:
            return "a secret army"
        goods = Counter(kind.title() for kind in purchase.soldiers) + Counter(mine=purchase.mines)
        return ", ".join(counted(count, thing) for thing, count in goods.items())


def _paged(items: Sequence[_Item], page: int) -> tuple[Sequence[_Item], Json]:
    """The latest first."""
    pages = max(1, ceil(len(items) / _PAGE_SIZE))
    page = min(max(page, 1), pages)
    return items[::-1][(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE], {"page": page, "pages": pages}
