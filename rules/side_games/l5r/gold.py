"""The L5R Robot: which cards it bows to pay."""

from rules.side_games.l5r.cards import SMITH_GOLD_FOR_NAGINATA, STRONGHOLD_DEFENCE, Printed
from rules.side_games.l5r.state import Card, State


def gold_from(state: State, key: str, towards: str | None = None) -> int:
    gold = state.cards[key].gold
    if key != "blacksmiths":
        return gold
    gold += state.human_mines + sum(card.key == "iron_mine" for card in state.in_play)
    return max(gold, SMITH_GOLD_FOR_NAGINATA) if towards == "naginata" else gold


def guards_stronghold(state: State) -> bool:
    """Whether bowing it could be what saves a province."""
    return 1 <= state.exposure <= STRONGHOLD_DEFENCE


def pay(state: State, key: str, cost: int) -> str | None:
    """Bows the sources that waste least, and says which. None, and nothing bowed, if it is too dear."""
    sources = [card for card in state.in_play if card.printed.gold and not card.bowed]
    if not state.stronghold.bowed and not guards_stronghold(state):
        sources.append(state.stronghold)

    def regret(chosen: list[Card]) -> tuple[bool, int, list[int]]:
        return state.stronghold in chosen, len(chosen), [sources.index(card) for card in chosen]

    best_for_total: dict[int, list[Card]] = {0: []}
    for source in sources:
        gold = gold_from(state, source.key, key)
        for total, chosen in list(best_for_total.items()):
            if total < cost:
                longer = [*chosen, source]
                best_for_total[total + gold] = min(
                    best_for_total.get(total + gold, longer), longer, key=regret
                )
    enough = [total for total in best_for_total if total >= cost]
    if not enough:
        return None
    chosen = best_for_total[min(enough)]
    for card in chosen:
        card.bowed = True
    return f"bowing {', '.join(_source_words(card.printed) for card in chosen)}" if chosen else "at no cost"


def _source_words(card: Printed) -> str:
    return f"{card.name} ({card.gold}? gold)" if "gold" in card.unverified else card.name


def play_from_hand(state: State, key: str, reason: str) -> Card | None:
    """Takes the longest-held copy out of the hand and pays for it, if there is one that it can afford."""
    card = state.held(key)
    if card is None or not (payment := pay(state, key, card.printed.cost)):
        return None
    state.hand.remove(card)
    state.tell(f"The Robot plays {card.printed.name}, {payment}: {reason}.")
    return card


def play_and_discard(state: State, key: str, reason: str) -> bool:
    card = play_from_hand(state, key, reason)
    if card:
        state.discard(card)
    return card is not None
