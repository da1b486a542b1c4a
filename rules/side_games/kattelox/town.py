"""Kattelox: buying and selling in town."""

from collections import Counter
from collections.abc import Sequence

from rules.side_games.fields import Json, Number, Several, picks
from rules.side_games.flow import Offer
from rules.side_games.kattelox.cards import (
    CARDS,
    DIE_PRICE_A_SIDE,
    DIE_RESALE_A_SIDE,
    DIE_SIZES,
    HP_PRICE,
    MAX_DICE,
    MAX_DICE_TOTAL,
    MAX_HP,
    STOCK_MARK_UP,
    STOCK_SIZE,
)
from rules.side_games.kattelox.state import Player, State, dice_words

_NEW_SET = Several(
    "dice", "The dice to end with, by their sides", picks(sorted(DIE_SIZES * MAX_DICE)), 1, MAX_DICE
)


def dice_fault(dice: Sequence[int]) -> str | None:
    if not dice:
        return "Nobody may be left without a die. Get another first."
    if len(dice) > MAX_DICE:
        return f"Nobody may hold more than {MAX_DICE} dice. Part with one first."
    if sum(dice) > MAX_DICE_TOTAL:
        return f"Nobody's dice may total over {MAX_DICE_TOTAL}. Part with one first."
    return None


def refit_cost(old: Sequence[int], new: Sequence[int]) -> int:
    bought, sold = Counter(new) - Counter(old), Counter(old) - Counter(new)
    return DIE_PRICE_A_SIDE * sum(bought.elements()) - DIE_RESALE_A_SIDE * sum(sold.elements())


def refit_outlay(old: Sequence[int], new: Sequence[int]) -> int:
    """The zenny needed in hand. The last old die cannot be sold until a new one is bought."""
    cost = refit_cost(old, new)
    if set(old) & set(new):
        return cost
    return max(cost, refit_cost(old, [min(old), min(new)]))


def offers(state: State, player: Player) -> list[Offer]:
    return [*_item_offers(state, player), _hp_offer(player), *_dice_offers(player)]


def _too_dear(player: Player, price: int) -> str | None:
    return f"That costs {price:,}z, and you have {player.zenny:,}z." if price > player.zenny else None


def _item_offers(state: State, player: Player) -> list[Offer]:
    found = [Offer("sell", f"Sell {CARDS[key].label}", {"item": key}) for key in dict.fromkeys(player.items)]
    for key in dict.fromkeys(state.stock):
        price = STOCK_MARK_UP * CARDS[key].value
        label = f"Buy {CARDS[key].label} for {price:,}z"
        found.append(Offer("buy", label, {"item": key}, barred=_too_dear(player, price)))
    return found


def affordable_hp(player: Player) -> int:
    return min(MAX_HP - player.hp, player.zenny // HP_PRICE)


def _hp_offer(player: Player) -> Offer:
    most = affordable_hp(player)
    barred = "Your HP is already full." if player.hp == MAX_HP else _too_dear(player, HP_PRICE)
    return Offer(
        "heal", f"Buy HP at {HP_PRICE}z each", {}, [Number("hp", "HP to buy", 1, most, most)], barred
    )


def _dice_offers(player: Player) -> list[Offer]:
    def fault(action: Json) -> str | None:
        new = _dice_after(player, action)
        return dice_fault(new) or _too_dear(player, refit_outlay(player.dice, new))

    def offer(do: str, label: str, sides: int) -> Offer:
        return Offer(do, label, {"sides": sides}, barred=fault({"do": do, "sides": sides}))

    return [
        *(offer("buy_die", f"Buy a d{n} for {n * DIE_PRICE_A_SIDE:,}z", n) for n in DIE_SIZES),
        *(
            offer("sell_die", f"Sell a d{n} for {n * DIE_RESALE_A_SIDE:,}z", n)
            for n in dict.fromkeys(player.dice)
        ),
        Offer("refit", "Sell and buy several dice at once", fields=[_NEW_SET], fault=fault, aside=True),
    ]


def _dice_after(player: Player, action: Json) -> list[int]:
    if action["do"] == "refit":
        return sorted(map(int, action["dice"]))
    if action["do"] == "buy_die":
        return sorted([*player.dice, action["sides"]])
    return sorted((Counter(player.dice) - Counter([action["sides"]])).elements())


def transact(state: State, player: Player, action: Json) -> None:
    match action:
        case {"do": "sell", "item": key}:
            player.items.remove(key)
            state.stock.append(key)
            if len(state.stock) > STOCK_SIZE:
                state.discards.append(state.stock.pop(0))
            cost, words = -CARDS[key].value, f"sells a {CARDS[key].name}"
        case {"do": "buy", "item": key}:
            state.stock.remove(key)
            player.items.append(key)
            cost, words = STOCK_MARK_UP * CARDS[key].value, f"buys a {CARDS[key].name}"
        case {"do": "heal", "hp": hp}:
            player.hp += hp
            cost, words = hp * HP_PRICE, f"buys {hp} HP"
        case _:
            new = _dice_after(player, action)
            cost, words = refit_cost(player.dice, new), f"changes dice to {dice_words(new)}"
            player.dice = new
    player.zenny -= cost
    state.tell(f"{player.name} {words} ({-cost:+,}z).")
