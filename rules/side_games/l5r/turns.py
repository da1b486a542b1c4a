"""The L5R Robot: the set-up, and each side's turn."""

from functools import partial
from itertools import cycle

from rules.side_games.fields import Number
from rules.side_games.flow import Flow, GameOver, Offer, Outcome, Shuffle
from rules.side_games.l5r import phases
from rules.side_games.l5r.attack import ask_threat, attack
from rules.side_games.l5r.cards import START_HAND, STRONGHOLD_DEFENCE, WINNING_HONOR
from rules.side_games.l5r.duels import ask
from rules.side_games.l5r.state import Province, State

_STRONGHOLD = Offer(
    "begin",
    "Give my stronghold's numbers",
    fields=[
        Number("honor", "Your starting honor", -19, 39),
        Number("strength", "Your province strength", 0, 99),
    ],
)


def play(state: State) -> Flow[None]:
    state.dynasty_deck = yield Shuffle(state.dynasty_deck)
    state.fate_deck = yield Shuffle(state.fate_deck)
    for province in state.provinces:
        state.refill(province)
    state.draw(START_HAND)
    human = yield from ask(state, "set_up", "Set out your own cards.", lambda: [_STRONGHOLD])
    state.human_strength = human["strength"]
    order = ["robot", "human"] if state.honor > human["honor"] else ["human", "robot"]
    reason = "by higher honor"
    if state.honor == human["honor"]:
        order, reason = (yield Shuffle(order)), "by lot"
    state.tell(f"{'The Robot goes' if order[0] == 'robot' else 'You go'} first, {reason}.")
    for side in cycle(order):
        state.turn += 1
        state.whose_turn = side
        yield from robot_turn(state) if side == "robot" else human_turn(state)
        phases.end_turn_effects(state)


def robot_turn(state: State) -> Flow[None]:
    if state.honor >= WINNING_HONOR:
        raise GameOver(Outcome("loss", f"The Robot starts its turn on {state.honor} honor, and wins."))
    state.tell(f"Turn {state.turn}: the Robot's. It straightens its cards.")
    for card in state.all_in_play:
        card.bowed = False
    yield from ask_threat(state)
    phases.turn_up_provinces(state)
    phases.play_actions(state)
    yield from attack(state)
    phases.buy_dynasty_cards(state)
    phases.draw_fate(state)


def human_turn(state: State) -> Flow[None]:
    state.tell(f"Turn {state.turn}: yours.")
    prompt = "Play your turn, and report each attack."
    while (action := (yield from ask(state, "human_turn", prompt, partial(_attacks, state))))[
        "do"
    ] == "attack":
        _defend(state, state.provinces[action["province"] - 1], action["force"])


def _attacks(state: State) -> list[Offer]:
    force = [Number("force", "Your final Force", 0, 999)]
    attacks = [
        Offer(
            "attack",
            f"Attack province {province.number}",
            {"province": province.number},
            force,
            "That province is already destroyed." if province.destroyed else None,
        )
        for province in state.provinces
    ]
    return [Offer("end_turn", "End my turn"), *attacks]


def _defend(state: State, province: Province, force: int) -> None:
    excess = force - state.strength(province)
    state.tell(
        f"You attack province {province.number} with Force {force} against {state.strength(province)}."
    )
    if excess <= 0:
        state.tell("It holds.")
    elif excess <= STRONGHOLD_DEFENCE and not state.stronghold.bowed:
        state.stronghold.bowed = True
        province.strength_change.this_turn += STRONGHOLD_DEFENCE
        state.tell(f"It holds: the Robot bows its stronghold for +{STRONGHOLD_DEFENCE} strength.")
    else:
        state.lose_province(province)
