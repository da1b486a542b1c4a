"""What an army costs, and whether it may be bought."""

from rules.campaign.entries import LedgerError, Objection
from rules.house import MAX_SOLDIERS_A_SIDE, Army, HouseRules, Kind
from rules.text import counted, quoted, suggest

MOST_MINES = 40


def cost_of(rules: HouseRules, army: Army) -> int:
    return sum(kind.price for kind in _kinds(rules, army)) + army.mines * rules.mine_price


def can_fight(rules: HouseRules, army: Army) -> bool:
    return any(kind.fights for kind in _kinds(rules, army))


def require_affordable(rules: HouseRules, order: Army, owned: Army, points: int) -> None:
    """An army may be bought a piece at a time, so long as a fighter is in it or can still be paid for."""
    if order.mines < 0 or not (order.soldiers or order.mines):
        raise LedgerError(Objection.MALFORMED, "Choose at least one soldier or mine, and no negative number.")
    cost = cost_of(rules, order)
    if cost > points:
        raise LedgerError(Objection.TOO_DEAR, f"That costs {counted(cost, 'point')}; you have {points}.")
    army = Army(owned.soldiers + order.soldiers, owned.mines + order.mines)
    if len(army.soldiers) > MAX_SOLDIERS_A_SIDE or army.mines > MOST_MINES:
        message = f"An army has at most {MAX_SOLDIERS_A_SIDE} soldiers and {MOST_MINES} mines."
        raise LedgerError(Objection.MALFORMED, message)
    cheapest_fighter = min(kind.price for kind in rules.kinds if kind.fights)
    if not can_fight(rules, army) and points - cost < cheapest_fighter:
        advice = f"Keep {counted(cheapest_fighter, 'point')} for one."
        raise LedgerError(
            Objection.CANNOT_FIGHT, f"An army needs a soldier who can attack or shoot. {advice}"
        )


def _kinds(rules: HouseRules, army: Army) -> list[Kind]:
    kinds = []
    for name in army.soldiers:
        kind = rules.kind(name)
        if kind is None:
            hint = suggest(name, (kind.name for kind in rules.kinds))
            raise LedgerError(Objection.MALFORMED, f"The store sells no {quoted(name)}. {hint}")
        kinds.append(kind)
    return kinds
