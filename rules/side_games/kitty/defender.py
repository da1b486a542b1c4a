"""Kitty Defense: Cyber Kitty's turn, in which she has no choices."""

from rules.side_games.flow import Flow, GameOver, Outcome, Roll
from rules.side_games.kitty.state import (
    CLAW,
    ENERGY,
    ENTRY_COST,
    FACES,
    KITTY_DICE,
    MAX_HEALTH,
    State,
    in_order,
)


def kitty_turn(state: State) -> Flow[None]:
    state.kitty_dice = []
    if state.kitty_place == "off" and state.charge >= ENTRY_COST:
        state.kitty_place, state.charge = "city", 0
        state.tell("Kitty is fully charged, and enters the city.")
        return
    if state.kitty_place not in ("off", state.place):
        state.kitty_place = state.place
        state.tell(f"Kitty follows you to the {state.place}.")
    keeps_energy = state.kitty_place != "bay" or state.options["kitty_always_heals"]
    yield from _roll_keeping(state, (CLAW, ENERGY) if keeps_energy else (CLAW,))
    energy = state.kitty_dice.count(ENERGY) if keeps_energy else 0
    if state.kitty_place == "off":
        state.charge += energy
        state.tell(f"Kitty's charge is {state.charge}.")
    else:
        _scratch(state, state.kitty_dice.count(CLAW))
        _repair(state, energy)


def _roll_keeping(state: State, keeps: tuple[str, ...]) -> Flow[None]:
    throws = []
    for _ in range(1 + state.options["kitty_rerolls"]):
        state.kitty_dice = [face for face in state.kitty_dice if face in keeps]
        if count := KITTY_DICE - len(state.kitty_dice):
            prompt = f"Roll {count} of Kitty's dice (1 2 3 H C E)."
            faces = yield Roll(prompt, (tuple(FACES),) * count, computer=True)
            state.kitty_dice = in_order(state.kitty_dice + faces)
            throws.append("".join(in_order(faces)))
    state.tell(f"Kitty rolls {' / '.join(throws)}, ending on {' '.join(state.kitty_dice)}.")


def _scratch(state: State, claws: int) -> None:
    if claws:
        state.health = max(0, state.health - claws)
        state.tell(f"Her claws cost you {claws} health.")
    if not state.health:
        raise GameOver(Outcome("loss", f"Kitty defeats {state.options['monster']} on turn {state.turn}."))


def _repair(state: State, energy: int) -> None:
    if healed := min(energy, MAX_HEALTH - state.kitty_health):
        state.kitty_health += healed
        state.tell(f"She heals by {healed}.")
    rebuilt = min(energy - healed, state.options["city_level"] - state.tokyo)
    if rebuilt and state.kitty_place == "city":
        state.tokyo += rebuilt
        state.tell(f"She rebuilds Tokyo to level {state.tokyo}.")
