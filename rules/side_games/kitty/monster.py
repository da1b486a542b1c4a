"""Kitty Defense: the Monster's turn."""

from rules.side_games.fields import Pick, Several
from rules.side_games.flow import Ask, Flow, GameOver, Offer, Outcome, Roll
from rules.side_games.kitty.state import (
    CLAW,
    COMBO_DAMAGE,
    ENERGY,
    ENTRY_COST,
    FACES,
    HEART,
    LAST_DIAL,
    MAX_HEALTH,
    MONSTER_DICE,
    MONSTER_REROLLS,
    NUMBERS,
    SCORING_SET,
    State,
    in_order,
)
from rules.text import counted


def monster_turn(state: State) -> Flow[None]:
    name = state.options["monster"]
    state.turn += 1
    state.dice = []
    if state.turn == LAST_DIAL:
        raise GameOver(Outcome("loss", f"The dial reaches {LAST_DIAL}, and Tokyo still stands. Kitty wins."))
    move = (yield Ask("move", f"Turn {state.turn}. Stay or move?", _moves(state)))["do"]
    if move == "enter":
        state.cubes -= ENTRY_COST
        state.place = "city"
        state.tell(f"Turn {state.turn}. {name} pays {ENTRY_COST} cubes and enters the city.")
        return
    if move == "withdraw":
        state.place = "bay"
    state.tell(
        f"Turn {state.turn}. {name} {'stays in' if move == 'stay' else 'withdraws to'} the {state.place}."
    )
    yield from _settle_dice(state)
    _gain(state)
    if state.place == "city" or state.kitty_place == "bay":
        _strike(state, _damage(state))
    elif CLAW in state.dice:
        state.tell("You do no damage from the bay. Enter the city to strike.")


def _moves(state: State) -> list[Offer]:
    stay = Offer("stay", f"Stay in the {state.place} and roll")
    if state.place == "city":
        return [stay, Offer("withdraw", "Withdraw to the bay and roll")]
    poor = f"Entering costs {ENTRY_COST} cubes, and you have {state.cubes}."
    label = f"Enter the city ({ENTRY_COST} cubes, and the whole turn)"
    return [stay, Offer("enter", label, barred=poor if state.cubes < ENTRY_COST else None)]


def _settle_dice(state: State) -> Flow[None]:
    state.rerolls_left, state.drink_left = MONSTER_REROLLS, True
    yield from _throw(state, MONSTER_DICE + state.heads_gained)
    while (action := (yield Ask("dice", "Keep these dice, or reroll some?", _rerolls(state))))[
        "do"
    ] != "accept":
        if action["do"] == "drink":
            state.drink_left = False
            state.cubes -= len(action["dice"])
            state.tell(f"Energy Drink costs {counted(len(action['dice']), 'cube')}.")
        else:
            state.rerolls_left -= 1
        for face in action["dice"]:
            state.dice.remove(face)
        yield from _throw(state, len(action["dice"]))
    state.rerolls_left, state.drink_left = 0, False


def _throw(state: State, count: int) -> Flow[None]:
    faces = yield Roll(f"Roll {count} of the Monster's dice (1 2 3 H C E).", (tuple(FACES),) * count)
    state.dice = in_order(state.dice + faces)
    state.tell(f"You roll {' '.join(in_order(faces))}.")


def _rerolls(state: State) -> list[Offer]:
    def dice_field(label: str, most: int) -> list[Several]:
        choices = tuple(Pick(face, FACES[face]) for face in state.dice)
        return [Several("dice", label, choices, 1, min(most, len(choices)))]

    no_reroll = None if state.rerolls_left else "You have used both rerolls."
    no_drink = None if state.cubes else "Energy Drink costs a cube a die, and you have none."
    if not state.drink_left:
        no_drink = "Energy Drink works once a turn."
    free, paid = (
        dice_field("Dice to reroll", len(state.dice)),
        dice_field("Dice to reroll, a cube each", state.cubes),
    )
    return [
        Offer("accept", "Keep these dice"),
        Offer("reroll", f"Reroll ({state.rerolls_left} left)", {}, free, no_reroll),
        Offer("drink", "Energy Drink: reroll for a cube a die", {}, paid, no_drink),
    ]


def _gain(state: State) -> None:
    cubes = state.dice.count(ENERGY)
    for number in NUMBERS:
        if state.dice.count(number) >= SCORING_SET:
            cubes += int(number) + state.dice.count(number) - SCORING_SET
    healed = min(state.dice.count(HEART), MAX_HEALTH - state.health) if state.place == "bay" else 0
    state.cubes += cubes
    state.health += healed
    state.tell(f"You gain {counted(cubes, 'cube')}" + (f" and {healed} health." if healed else "."))


def _damage(state: State) -> int:
    claws = state.dice.count(CLAW)
    if set(state.dice) != set(FACES):
        return claws
    state.tell("All six faces: Complete Destruction!")
    return COMBO_DAMAGE + claws - (0 if state.options["combo_adds_claw"] else 1)


def _strike(state: State, damage: int) -> None:
    if damage and state.kitty_place == state.place:
        wounds = min(damage, state.kitty_health)
        damage -= wounds
        state.kitty_health -= wounds
        state.tell(f"Kitty takes {wounds} damage.")
        if not state.kitty_health:
            state.kitty_place, state.kitty_health, state.charge = "off", MAX_HEALTH, 0
            state.heads_gained = int(state.options["second_head"])
            state.tell("Kitty is beaten off the board.")
    if damage and state.place == "bay":
        state.tell("Tokyo takes no damage from the bay.")
    elif damage:
        state.tokyo = max(0, state.tokyo - damage)
        state.tell(f"Tokyo takes {damage} damage, and falls to level {state.tokyo}.")
        if not state.tokyo:
            raise GameOver(Outcome("win", f"Tokyo is flattened on turn {state.turn}. You win!"))
