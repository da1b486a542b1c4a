"""The L5R Robot: what the human's own cards can do to it, at any question."""

from collections.abc import Callable, Iterable

from rules.side_games.fields import Choice, Field, Flag, Json, Number, Pick, picks
from rules.side_games.flow import Ask, Flow, GameOver, Offer, Outcome, Shuffle
from rules.side_games.l5r.state import Card, State

_BY = Number("by", "By how much (negative to lower)", -99, 99)
_FOR_GOOD = Flag("for_good", "For good, not just this turn")
_RESULTS = {
    "honor": Outcome("win", "You start your turn on 40 honor or more. You win!"),
    "rings": Outcome("win", "You have all five Rings. You win!"),
    "disgrace": Outcome("loss", "Your honor has fallen to -20. The Robot wins."),
}
_RESULT = Choice(
    "result",
    "What has happened",
    (
        Pick("honor", "I start my turn on 40 honor or more"),
        Pick("rings", "I have all five Rings"),
        Pick("disgrace", "My honor is -20 or less"),
    ),
)


def ask(state: State, step: str, prompt: str, offers: Callable[[], list[Offer]]) -> Flow[Json]:
    """Asks until one of `offers` is taken. They are made afresh, as each correction may change them."""
    while True:
        corrections = _offers(state)
        action: Json = yield Ask(step, prompt, [*offers(), *corrections])
        if all(action["do"] != offer.do for offer in corrections):
            return action
        yield from _correct(state, action)


def card_field(cards: Iterable[Card]) -> Choice:
    return Choice("card", "Which card", tuple(Pick(str(card.number), str(card)) for card in cards))


def chosen_card(state: State, action: Json) -> Card:
    return next(card for card in state.all_in_play + state.hand if str(card.number) == action["card"])


def _offers(state: State) -> list[Offer]:
    def offer(do: str, label: str, *fields: Field, barred: str | None = None) -> Offer:
        return Offer(do, label, {}, fields, barred, aside=True)

    def on_card(do: str, label: str, cards: list[Card], *fields: Field) -> Offer:
        barred = None if cards else "The Robot has no card that this could be done to."
        return offer(do, label, card_field(cards), *fields, barred=barred)

    def on_hand(do: str, label: str, default: int) -> Offer:
        count = Number("count", "How many cards", 1, len(state.hand), default)
        return offer(do, label, count, barred=None if state.hand else "The Robot's hand is empty.")

    def province(numbers: Iterable[object]) -> Choice:
        return Choice("province", "Which province", picks(numbers))

    cards = state.all_in_play
    fighting = [part for unit in state.units for part in unit.unit]
    standing = [each.number for each in state.standing]
    return [
        on_card("bow", "Bow a card", [card for card in cards if not card.bowed]),
        on_card("straighten", "Straighten a card", [card for card in cards if card.bowed]),
        on_card("dishonor", "Dishonor a personality", [unit for unit in state.units if not unit.dishonored]),
        on_card("destroy", "Destroy a card", [card for card in cards if card is not state.stronghold]),
        on_card("send_home", "Send a unit home", state.battle.army if state.battle else []),
        on_card("change_force", "Change a card's Force", fighting, _BY, _FOR_GOOD),
        on_card("change_chi", "Change a personality's Chi", state.units, _BY, _FOR_GOOD),
        offer("change_honor", "Change the Robot's honor", _BY, Flag(_FOR_GOOD.name, _FOR_GOOD.label, True)),
        offer(
            "change_strength", "Change its province strength", province([*standing, "all"]), _BY, _FOR_GOOD
        ),
        offer("destroy_province", "Destroy a province of the Robot's", province(standing)),
        offer(
            "lose_province", "Destroy a province of mine", province(p.number for p in state.human_standing)
        ),
        offer("show_province", "Look at a province's card", province(standing)),
        on_hand("show_hand", "Make it show cards at random", len(state.hand)),
        on_hand("discard_random", "Make it discard at random", 1),
        on_hand("discard_worst", "Make it discard cards of its choice", 1),
        on_card("discard_shown", "Make it discard a card it has shown", [c for c in state.hand if c.shown]),
        offer("set_mines", "Set my Iron Mine count", Number("count", "Your Iron Mines in play", 0, 20)),
        offer("declare", "Declare the game won or lost", _RESULT),
    ]


def _correct(state: State, action: Json) -> Flow[None]:
    if "card" in action:
        _correct_card(state, chosen_card(state, action), action)
    elif "province" in action:
        _correct_province(state, action)
    elif action["do"] == "declare":
        raise GameOver(_RESULTS[action["result"]])
    elif action["do"] == "change_honor":
        state.gain_honor(action["by"], action["for_good"])
    elif action["do"] == "set_mines":
        state.human_mines = action["count"]
        state.tell(f"Your Iron Mine count is {state.human_mines}.")
    elif action["do"] == "discard_worst":
        discard_worst(state, action["count"])
    else:
        by_number = {str(card.number): card for card in state.hand}
        for number in (yield Shuffle(list(by_number)))[: action["count"]]:
            _correct_card(state, by_number[number], action)


def discard_worst(state: State, count: int) -> None:
    for card in sorted(state.hand, key=lambda card: card.printed.focus)[:count]:
        state.discard(card)
        state.tell(f"The Robot discards {card.printed.name}: it has the lowest focus.")


def _change_words(what: str, action: Json) -> str:
    return f"gets {action['by']:+} {what} {'for good' if action['for_good'] else 'this turn'}"


def _correct_card(state: State, card: Card, action: Json) -> None:
    match action["do"]:
        case "bow":
            card.bowed, told = True, "bows"
        case "straighten":
            card.bowed, told = False, "straightens"
        case "dishonor":
            card.dishonored, told = True, "is dishonored"
        case "show_hand":
            card.shown, told = True, "is in the Robot's hand"
        case "send_home" if state.battle:
            state.battle.army.remove(card)
            told = "goes home"
        case "change_force":
            card.force_change.add(action["by"], action["for_good"])
            told = _change_words("Force", action)
        case "change_chi":
            card.chi_change.add(action["by"], action["for_good"])
            told = _change_words("Chi", action)
        case verb:
            state.discard(card)
            told = "is destroyed" if verb == "destroy" else "is discarded"
    state.tell(f"{card} {told}.")


def _correct_province(state: State, action: Json) -> None:
    if action["do"] == "lose_province":
        state.take_province(state.human_provinces[int(action["province"]) - 1])
        return
    for province in [each for each in state.standing if action["province"] in ("all", str(each.number))]:
        if action["do"] == "destroy_province":
            state.lose_province(province)
        elif action["do"] == "show_province":
            name = state.cards[province.card].name if province.card else "no card"
            state.tell(f"Province {province.number} holds {name}.")
        else:
            province.strength_change.add(action["by"], action["for_good"])
            state.tell(f"Province {province.number} {_change_words('strength', action)}.")
