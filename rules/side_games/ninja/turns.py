"""Ninja vs Robot: the turn."""

from rules.side_games.fields import Json
from rules.side_games.flow import Ask, Flow, GameOver, Offer, Outcome, Shuffle, roll
from rules.side_games.ninja.state import BOMB, ENERGY_A_TURN, MAX_HP, TOKENS, XP_PER_SP, State
from rules.text import counted


def play(state: State) -> Flow[None]:
    while True:
        yield from take_turn(state)


def take_turn(state: State) -> Flow[None]:
    state.turn += 1
    state.energy = ENERGY_A_TURN + (state.energy if state.options["carry_energy"] else 0)
    if state.battle:
        state.tell(f"Turn {state.turn}. The fight goes on.")
    else:
        yield from _advance(state)
    while state.energy and state.battle:
        yield from _attack(state)
    if state.battle:
        yield from _suffer_strike(state)


def _advance(state: State) -> Flow[None]:
    state.position += 1
    if state.position == len(state.path) - 1:
        raise GameOver(Outcome("win", f"You reach the castle on turn {state.turn}. You win!"))
    dot = state.path[state.position]
    order = yield Shuffle(state.pile)
    state.battle, state.pile = order[: dot.robots], order[dot.robots :]
    robots = ", ".join(TOKENS[letter].name for letter in state.battle)
    state.tell(f"Turn {state.turn}. You walk on to the {dot.place} and meet: {robots}.")


def _attack(state: State) -> Flow[None]:
    offers = [
        Offer("attack", f"Attack a {token.name} (needs {token.destroyed_on} or more)", {"target": letter})
        for letter, token in TOKENS.items()
        if letter in state.battle
    ]
    letter = (yield from _decide(state, "target", "Choose a robot to attack.", offers))["target"]
    state.target = letter
    state.energy -= 1
    result = yield from _settle_die(state, letter)
    state.target = state.die = None
    if result < TOKENS[letter].destroyed_on:
        state.tell(f"A {result} misses the {TOKENS[letter].name}.")
        return
    state.tell(f"A {result} destroys the {TOKENS[letter].name}.")
    state.energy += 1
    yield from _destroy(state, letter)
    if len(state.xp) >= XP_PER_SP:
        state.pile += state.xp[:XP_PER_SP]
        del state.xp[:XP_PER_SP]
        state.sp += 1
        state.tell("Your experience earns a skill point.")


def _settle_die(state: State, letter: str) -> Flow[int]:
    name, _, needed = TOKENS[letter]
    [state.die] = yield from roll(f"Roll a d6 at the {name}.", [6])
    while state.sp:
        keep = Offer("accept", f"Keep the {state.die}: a {'hit' if state.die >= needed else 'miss'}")
        prompt = f"The die shows {state.die}. The {name} needs {needed}."
        choice = (yield from _decide(state, "die", prompt, [keep]))["do"]
        if choice == "accept":
            break
        state.sp -= 1
        if choice == "illusion":
            state.tell(f"Illusion adds 1 to the {state.die}.")
            state.die += 1
        else:
            state.tell(f"Shadow Slash rolls the {state.die} again.")
            [state.die] = yield from roll("Roll the d6 again.", [6])
    return state.die


def _destroy(state: State, letter: str) -> Flow[None]:
    state.battle.remove(letter)
    state.xp.append(letter)
    if letter == BOMB and state.battle:
        offers = [
            Offer("blast", f"Blow up a {token.name}", {"target": other})
            for other, token in TOKENS.items()
            if other in state.battle
        ]
        victim = (yield from _decide(state, "blast", "The bomb takes a robot with it.", offers))["target"]
        state.tell(f"The blast destroys a {TOKENS[victim].name}.")
        yield from _destroy(state, victim)


def _suffer_strike(state: State) -> Flow[None]:
    damage = len(state.battle)
    if not _herb(state).barred:
        prompt = f"You are out of energy, and about to lose {damage} HP."
        yield from _decide(state, "strike", prompt, [Offer("endure", "Take the blow")])
    state.hp = max(0, state.hp - damage)
    state.tell(f"You are struck by {counted(damage, 'robot')}, and have {state.hp} HP.")
    if not state.hp:
        raise GameOver(Outcome("loss", f"The robots win on turn {state.turn}."))


def _decide(state: State, step: str, prompt: str, offers: list[Offer]) -> Flow[Json]:
    """Asks, with the skills at hand. A herb is taken here; the caller sees to any other answer."""
    while True:
        no_die = None if state.die else "That skill changes a die, and none is waiting. Attack first."
        barred = _no_sp(state) or no_die
        skills = [
            Offer("illusion", "Illusion: add 1 to the die (1 SP)", barred=barred),
            Offer("slash", "Shadow Slash: roll the die again (1 SP)", barred=barred),
            _herb(state),
        ]
        action: Json = yield Ask(step, prompt, [*offers, *skills])
        if action["do"] != "herb":
            return action
        state.sp -= 1
        state.hp += 1
        state.tell("A Traditional Herb restores 1 HP.")


def _herb(state: State) -> Offer:
    unhurt = "Your HP is already full." if state.hp == MAX_HP else None
    return Offer("herb", "Traditional Herb: restore 1 HP (1 SP)", barred=_no_sp(state) or unhurt)


def _no_sp(state: State) -> str | None:
    return None if state.sp else f"You have no skill points. Every {XP_PER_SP} robots destroyed earn one."
