"""What a campaign keeps of a finished sheet."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.matching import Drawn
from rules.campaign.statistics import Aim
from rules.sheet import Side

# The half that won, as the sheet lies in its picture.
SheetOutcome = Literal["north", "south", "draw"]


@dataclass(frozen=True)
class SheetSummary:
    """A sheet as it was scored. Campaigns store these fields: add, but never rename.

    `outcome` goes to the leader if the bell stopped the battle, and is None if the sheet does not tell.
    `round` was the latest when the sheet came to the pile, or 0 if none was drawn, and `after` was the
    ledger's last entry. `repeats` is the entry of a result that this very sheet seems to have had already.
    """

    outcome: SheetOutcome | None
    doubts: tuple[str, ...]
    aims: dict[Side, Aim]
    drawn: Drawn
    round: int = 0
    after: int | None = None
    repeats: int | None = None
