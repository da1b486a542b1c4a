"""The ledger as people read it: the history, and each player's own lines. Unfought armies stay hidden."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from sqlalchemy.orm import Session

from rules.campaign import BattleResult, Entry, Handicap, Joined, Purchase, Reversal
from rules.campaign.statement import statement
from rules.campaign.statistics import set_by_hand
from rules.sheet import Side
from rules.text import counted
from webapp.campaigns.pile import picture_path
from webapp.campaigns.results import entry_at
from webapp.campaigns.views import campaign_heading_json, standings_json
from webapp.storage import Missing, battles, campaigns, sheets
from webapp.storage.campaigns import LoadedCampaign
from webapp.storage.models import BattleRow, BattleStatus, Json

_PAGE_SIZE = 50

_Item = TypeVar("_Item")


class LedgerView:
    """Use it inside the transaction: it reads battles' records as it needs them."""

    def __init__(self, session: Session, loaded: LoadedCampaign) -> None:
        self._session, self._loaded, self._campaign = session, loaded, loaded.campaign
        self._times = campaigns.entry_times(session, loaded.row.id)
        self._battles: dict[str, BattleRow] = {}
        self._sheets = sheets.by_entry(session, loaded.row.id)
        self._undone = {entry.entry for entry in loaded.campaign.entries if isinstance(entry, Reversal)}
        self._in_hand = {number for account in loaded.campaign.accounts for number in account.purchases}

    def history(self, page: int) -> Json:
        numbers, paging = _paged(list(self._campaign.results()), page)
        return campaign_heading_json(self._loaded.row) | paging | {"results": self._entries(numbers)}

    def player(self, number: int, page: int) -> Json:
        standing = next((own for own in standings_json(self._loaded) if own["number"] == number), None)
        if standing is None:
            raise Missing("player")
        lines, paging = _paged(statement(self._campaign, standing["name"]), page)
        ledger = [
            shown | {"change": line.change, "balance": line.balance, "lapsed": line.lapsed}
            for line, shown in zip(lines, self._entries([line.number for line in lines]), strict=True)
        ]
        return (
            campaign_heading_json(self._loaded.row)
            | paging
            | {"player": standing, "ledger": ledger, "store": self._loaded.row.season.has_store}
        )

    def entry(self, number: int) -> Json:
        """`battle` is given while that battle can be opened. A refereed result is corrected there."""
        return self._entries([number])[0]

    def _entries(self, numbers: Sequence[int]) -> list[Json]:
        """Loads only the battles of these entries, as a campaign may have a thousand."""
        entries = (entry_at(self._campaign, number) for number in numbers)
        ids = [each.battle for each in entries if isinstance(each, Purchase | BattleResult) and each.battle]
        self._battles = {
            row.id: row for row in battles.standing_among(self._session, self._loaded.row.id, ids)
        }
        return list(map(self._entry, numbers))

    def _entry(self, number: int) -> Json:
        entry = entry_at(self._campaign, number)
        battle_row = (
            self._battles.get(entry.battle or "") if isinstance(entry, Purchase | BattleResult) else None
        )
        refereed = battle_row is not None and not battle_row.result_entered
        entered = isinstance(entry, BattleResult) and not refereed and number not in self._undone
        shown = {
            "entry": number,
            "at": self._times[number - 1].isoformat(),
            "do": campaigns.tag_of(entry),
            "text": self._words(number, entry),
            "battle": battle_row and battle_row.id,
            "reversed": number in self._undone,
            "reversible": entered or number in self._in_hand,
        }
        if not isinstance(entry, BattleResult):
            return shown
        sheet = self._sheets.get(entry.corrects or number)
        if battle_row and refereed:
            record = battles.record_of(battle_row)
            armies = {side: battle_row.army(side) for side in Side}
            source, by_hand = "battle", bool(record and set_by_hand(record, armies))
        elif sheet:
            source, by_hand = "sheet", sheet.outcome != sheet.summary.outcome or sheet.winner != entry.winner
        else:
            source, by_hand = "teacher", True
        picture = sheet and picture_path(sheet)
        result = {"players": entry.players, "winner": entry.winner}
        return shown | result | {"source": source, "by_hand": by_hand, "picture": picture}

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
                return f"{entry.winner} beat {entry.loser}"
            case Reversal():
                return f"Undone: {self._words(entry.entry, self._campaign.entries[entry.entry - 1])}"

    def _goods(self, number: int, purchase: Purchase) -> str:
        # A refunded army is hidden too: it is most often the one that was bought again with a small change.
        battle_row = self._battles.get(purchase.battle or "")
        unplaced = battle_row and battle_row.status in (BattleStatus.SHOPPING, BattleStatus.SETUP)
        if unplaced or number in self._in_hand or number in self._undone:
            return "a secret army"
        goods = Counter(kind.title() for kind in purchase.soldiers) + Counter(mine=purchase.mines)
        return ", ".join(counted(count, thing) for thing, count in goods.items())


def _paged(items: Sequence[_Item], page: int) -> tuple[Sequence[_Item], Json]:
    """The latest first."""
    pages = max(1, ceil(len(items) / _PAGE_SIZE))
    page = min(max(page, 1), pages)
    return items[::-1][(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE], {"page": page, "pages": pages}
