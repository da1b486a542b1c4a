"""The L5R Robot: duels, which the human may start at any question."""

from collections.abc import Callable

from rules.side_games.fields import Field, Flag, Json, Number
from rules.side_games.flow import Flow, Offer
from rules.side_games.l5r import corrections
from rules.side_games.l5r.cards import SAFE_DUEL_LEAD
from rules.side_games.l5r.state import Card, State


def ask(state: State, step: str, prompt: str, offers: Callable[[], list[Offer]]) -> Flow[Json]:
    """Asks until one of `offers` is taken, seeing to any duels and corrections meanwhile."""
    while True:
        action = yield from corrections.ask(state, step, prompt, lambda: [*offers(), _challenge(state)])
        if action["do"] != "duel":
            return action
        yield from _duel(state, corrections.chosen_card(state, action), action["chi"], action["may_refuse"])


def _challenge(state: State) -> Offer:
    fields: list[Field] = [
        corrections.card_field(state.units),
        Number("chi", "Your challenger's Chi", 0, 99),
        Flag("may_refuse", "The challenge may be refused", True),
    ]
    barred = None if state.units else "The Robot has no personality to challenge."
    return Offer("duel", "Challenge a personality to a duel", {}, fields, barred, aside=True)


def _duel(state: State, duelist: Card, human_chi: int, may_refuse: bool) -> Flow[None]:
    odds = f"Chi {duelist.chi} against {human_chi}"
    if duelist.chi < human_chi and may_refuse:
        state.tell(f"{duelist} refuses the duel: {odds} is too little.")
        return
    focuses = duelist.chi - human_chi < SAFE_DUEL_LEAD and bool(state.hand)
    plan = "will focus one card, then strike" if focuses else "strikes at once"
    state.tell(
        f"{duelist} {'accepts' if duelist.chi >= human_chi else 'must accept'} with {odds}, and {plan}."
    )
    fields: list[Field] = [Number("total", "Your Chi plus focus", 0, 999, human_chi)]
    if focuses:
        fields.append(Flag("struck_first", "You struck before the Robot could focus"))
    fields.append(Flag("loser_lives", "Your card says that the loser does not die"))
    strike = Offer("strike", "Give my total", fields=fields)
    answer = yield from corrections.ask(state, "duel", "How does the duel end?", lambda: [strike])
    if duelist not in state.units:
        state.tell("The duel is off: the Robot's duelist is gone.")
        return
    total = duelist.chi
    if focuses and state.hand and not answer["struck_first"]:
        card = max(state.hand, key=lambda card: card.printed.focus)
        total += card.printed.focus
        state.discard(card)
        doubt = "?" if "focus" in card.printed.unverified else ""
        state.tell(f"The Robot focuses {card.printed.name} ({card.printed.focus}{doubt}): its highest focus.")
    _settle(state, duelist, total, answer["total"], deadly=not answer["loser_lives"])


def _settle(state: State, duelist: Card, total: int, human_total: int, deadly: bool) -> None:
    verdict = "both lose" if total == human_total else "it wins" if total > human_total else "it loses"
    state.tell(f"The Robot has {total} to your {human_total}: {verdict}.")
    if deadly and total <= human_total:
        state.discard(duelist)
        state.tell(f"{duelist} dies.")
    if deadly and human_total <= total:
        state.tell("Your challenger dies.")
