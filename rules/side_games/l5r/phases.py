"""The L5R Robot: the parts of its turn that need no answers."""

from rules.side_games.l5r import cards
from rules.side_games.l5r.corrections import discard_worst
from rules.side_games.l5r.gold import gold_from, pay, play_and_discard, play_from_hand
from rules.side_games.l5r.state import Province, State
from rules.text import counted


def turn_up_provinces(state: State) -> None:
    for province in state.standing:
        key = province.card
        if key is None or province.face_up:
            continue
        province.face_up = True
        state.tell(f"Province {province.number} shows {state.cards[key].name}.")
        if state.cards[key].kind == "event":
            _resolve_event(state, key)
            state.refill(province)


def _resolve_event(state: State, key: str) -> None:
    if key == "inheritance":
        # It lies among the holdings until the turn ends.
        state.in_play.append(state.new_card(key))
        state.tell(f"The Robot has {state.cards[key].gold} more gold for one purchase this turn.")
        return
    state.discards.append(key)
    if key == "glimpse":
        state.extra_draws += 1
        state.tell("The Robot will draw an extra card this turn.")
        return
    state.tell("Turn up your top Dynasty card: a personality enters play free; discard anything else.")
    if state.dynasty_deck:
        ally = state.new_card(state.dynasty_deck.pop(0))
        if ally.printed.kind == "personality":
            state.in_play.append(ally)
            state.tell(f"The Robot's is {ally}, who enters play.")
        else:
            state.discard(ally)
            state.tell(f"The Robot's is {ally.printed.name}, which is discarded.")


def play_actions(state: State) -> None:
    outsiders = [unit for unit in state.units if not unit.crab]
    if outsiders and play_and_discard(state, "oath", f"the Crab swear in {', '.join(map(str, outsiders))}"):
        for unit in outsiders:
            unit.sworn = True
            unit.force_change.for_good += cards.OATH_BONUS
            unit.chi_change.for_good += cards.OATH_BONUS
    for key, printed in cards.FATE.items():
        while printed.kind in ("follower", "weapon") and _attach(state, key):
            pass
    if len(state.hand) == 1 and (ring := play_from_hand(state, "void", "it is the only card in its hand")):
        state.in_play.append(ring)


def _attach(state: State, key: str) -> bool:
    able = state.units
    if state.cards[key].kind == "weapon":
        able = [unit for unit in able if all(card.printed.kind != "weapon" for card in unit.attached)]
    if not able:
        return False
    unit = max(able, key=lambda unit: unit.force)
    card = play_from_hand(state, key, f"{unit} is the strongest who can take it")
    if card:
        unit.attached.append(card)
    return card is not None


def buy_dynasty_cards(state: State) -> None:
    while any(_buy(state, province, key) for province, key in _wish_list(state)):
        pass
    for province in state.standing:
        if province.face_up and province.card and _too_proud(state, province.card):
            state.tell(
                f"{state.cards[province.card].name} is discarded: the Robot's honor is too low for him."
            )
            state.discards.append(province.card)
            state.refill(province)


def _too_proud(state: State, key: str) -> bool:
    return key == "sukune" and state.honor < 0


def _wish_list(state: State) -> list[tuple[Province, str]]:
    def rank(key: str) -> tuple[bool, bool, bool, bool, int]:
        card = state.cards[key]
        merit = card.force if card.kind == "personality" else gold_from(state, key)
        return card.crab, key == "jade_works", key == "iron_mine", card.kind == "personality", merit

    on_sale = [(each, each.card) for each in state.standing if each.face_up and each.card]
    return sorted(on_sale, key=lambda sale: rank(sale[1]), reverse=True)


def _buy(state: State, province: Province, key: str) -> bool:
    printed = state.cards[key]
    cost = printed.cost - (cards.CRAB_DISCOUNT if printed.crab else 0)
    if _too_proud(state, key) or not (payment := pay(state, key, cost)):
        return False
    card = state.new_card(key)
    card.bowed = printed.kind == "holding"
    state.in_play.append(card)
    state.refill(province)
    state.tell(f"The Robot buys {card} from province {province.number}, {payment}: the best it can afford.")
    return True


def draw_fate(state: State) -> None:
    had = len(state.hand)
    has_void = any(card.key == "void" for card in state.in_play)
    state.draw((cards.VOID_DRAW if has_void and not had else 1) + state.extra_draws)
    state.extra_draws = 0
    state.tell(f"The Robot draws {counted(len(state.hand) - had, 'card')}.")
    discard_worst(state, max(0, len(state.hand) - cards.MAX_HAND))


def end_turn_effects(state: State) -> None:
    for card in state.all_in_play:
        card.force_change.this_turn = card.chi_change.this_turn = 0
        if card.key == "inheritance":
            state.discard(card)
        for follower in card.followers if card.frenzied else ():
            state.discard(follower)
            state.tell(f"{follower} dies of the Frenzy.")
        card.frenzied = False
    for province in state.provinces:
        province.strength_change.this_turn = 0
    if state.honor_change.this_turn:
        state.gain_honor(-state.honor_change.this_turn, for_good=False)
