"""What an army costs, and whether it may be bought."""

from rules.campaign.entries import LedgerError, Objection
from rules.house import MAX_SOLDIERS_A_SIDE, Army, HouseRules, Kind
from rules.text import counted, quoted, suggest

MOST_MINES = 40


def cost_of(rules: HouseRules, army: Army) -> int:
    """An army's price in points."""
    return sum(kind.price for kind in _kinds(rules, army)) + army.mines * rules.mine_price


def can_fight(rules: HouseRules, army: Army) -> bool:
    """Whether an army has anyone who can attack or shoot."""
    return any(kind.fights for kind in _kinds(rules, army))


def most_soldiers(rules: HouseRules) -> int:
    """The size of the largest army that the store sells."""
    return min(rules.largest_army or MAX_SOLDIERS_A_SIDE, MAX_SOLDIERS_A_SIDE)


def cheapest_fighter(rules: HouseRules) -> int:
    """The price of the cheapest soldier who can attack or shoot."""
    return min(kind.price for kind in rules.kinds if kind.fights)


def require_playable(rules: HouseRules) -> None:
    """Refuses rules under which nobody could buy an army."""
    if rules.allowance < (price := cheapest_fighter(rules)):
        fault = f"An allowance of {counted(rules.allowance, 'point')} buys no soldier who can fight."
        raise LedgerError(Objection.MALFORMED, f"{fault} Make it at least {price}, or play with no store.")


def require_affordable(rules: HouseRules, order: Army, owned: Army, points: int) -> None:
    """An army may be bought a piece at a time, so long as a fighter is in it or can still be paid for."""
    if order.mines < 0 or not (order.soldiers or order.mines):
        raise LedgerError(Objection.MALFORMED, "Choose at least one soldier or mine, and no negative number.")
    cost = cost_of(rules, order)
    if cost > points:
        raise LedgerError(Objection.TOO_DEAR, f"That costs {counted(cost, 'point')}; you have {points}.")
    army = Army(owned.soldiers + order.soldiers, owned.mines + order.mines)
    if len(army.soldiers) > most_soldiers(rules) or army.mines > MOST_MINES:
        message = f"An army has at most {counted(most_soldiers(rules), 'soldier')} and {MOST_MINES} mines."
        raise LedgerError(Objection.MALFORMED, message)
    price, is_full = cheapest_fighter(rules), len(army.soldiers) == most_soldiers(rules)
    if not can_fight(rules, army) and (points - cost < price or is_full):
        advice = "Leave room for one." if is_full else f"Keep {counted(price, 'point')} for one."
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
