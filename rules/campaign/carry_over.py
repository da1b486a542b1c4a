"""The points that lapse where the house rules limit what carries over."""

from collections import Counter
from collections.abc import Mapping

from rules.campaign.entries import BattleResult, Entry, Joined, Purchase, standing_among


def lapsed_points(entries: Mapping[int, Entry], most_carried_over: int | None) -> Counter[str]:
    """What each player has lost by holding more than the limit when a result paid them.

    It is counted afresh from the entries that stand, so a result that is corrected or undone weeks later
    leaves the balances as if it had been so from the start. For one player, their own entries will do.
    """
    balances, lapsed = Counter[str](), Counter[str]()
    if most_carried_over is None:
        return lapsed
    for entry in standing_among(entries).values():
        match entry:
            case Joined():
                balances[entry.player] = entry.allowance
            case Purchase():
                balances[entry.player] -= entry.cost
            case BattleResult():
                for share in entry.shares:
                    over = max(0, balances[share.player] - most_carried_over)
                    lapsed[share.player] += over
                    balances[share.player] += entry.pay(share) - over
    return lapsed
