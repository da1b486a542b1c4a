"""The L5R Robot: its attack, from choosing a province to coming home."""

from functools import partial

from rules.side_games.fields import Field, Flag, Number
from rules.side_games.flow import Flow, Offer, roll
from rules.side_games.l5r import cards
from rules.side_games.l5r.duels import ask
from rules.side_games.l5r.gold import guards_stronghold, play_and_discard
from rules.side_games.l5r.state import Battle, HumanProvince, State
from rules.text import counted

_SIGHTS = [
    Offer("nothing", "A face-down card, or something else"),
    Offer("personality", "A personality", fields=[Number("value", "Its Force", 0, 99)]),
    Offer("holding", "A holding that produces gold", fields=[Number("value", "Its gold", 1, 99)]),
]


def ask_threat(state: State) -> Flow[None]:
    offer = Offer("threat", "Give the threat", fields=[Number("force", "Total Force", 0, 999, state.threat)])
    prompt = "What total Force could you attack with next turn?"
    state.threat = (yield from ask(state, "threat", prompt, lambda: [offer]))["force"]
    if guards_stronghold(state) and not state.stronghold.bowed:
        state.tell(f"The Robot keeps its stronghold for defence: that would stop a Force of {state.threat}.")


def attack(state: State) -> Flow[None]:
    if any(not unit.bowed for unit in state.units):
        yield from _scout(state)
    # The human's cards may have bowed the army meanwhile.
    army = [unit for unit in state.units if not unit.bowed]
    if not army:
        state.tell("The Robot does not attack: it has no unbowed unit.")
        return
    province, reason = yield from _choose_target(state)
    state.battle = battle = Battle(province, army, state.human_strength)
    state.tell(
        f"The Robot attacks your province {province.number} with Force {attacking_force(battle)}: {reason}."
    )
    yield from _trade_actions(state, battle)
    _resolve(state, battle)
    state.battle = None
    returning = [card for unit in battle.army for card in unit.unit if not card.bowed]
    for card in returning:
        card.bowed = True
    yield from ask_threat(state)
    reason = "your threat exceeds its province strength, so its units come home unbowed"
    alive = any(unit in state.units for unit in battle.army)
    if alive and state.exposure > 0 and play_and_discard(state, "rallying_cry", reason):
        for card in returning:
            card.bowed = False


def attacking_force(battle: Battle) -> int:
    terrain_bonus = cards.CONTENTIOUS_FORCE if battle.terrain == "contentious" else 0
    return sum(unit.force + terrain_bonus for unit in battle.fighters)


def _scout(state: State) -> Flow[None]:
    for province in state.human_provinces:
        if not province.destroyed:
            sight = yield from ask(
                state, "scout", f"What does your province {province.number} show?", _SIGHTS.copy
            )
            province.shows, province.value = sight["do"], sight.get("value", 0)


def _choose_target(state: State) -> Flow[tuple[HumanProvince, str]]:
    for kind, best in (("personality", "strongest"), ("holding", "richest")):
        if showing := [province for province in state.human_standing if province.shows == kind]:
            return max(showing, key=lambda province: province.value), f"it shows your {best} {kind}"
    while True:
        [number] = yield from roll("Roll a d4 for the province the Robot attacks.", [cards.PROVINCES])
        if not state.human_provinces[number - 1].destroyed:
            return state.human_provinces[number - 1], "the d4 chose it"


def _defence_fields(battle: Battle) -> list[Field]:
    return [
        Number("force", "Your defenders' Force", 0, 999, battle.force),
        Number("cards", "Cards in your defending army", 0, 99, battle.cards),
        Number("strength", "The province's strength", 0, 999, battle.strength),
    ]


def _with_numbers(battle: Battle, do: str, label: str, *extra: Field, barred: str | None = None) -> Offer:
    return Offer(
        do,
        label,
        fields=[*extra, *_defence_fields(battle)],
        barred=barred,
        fault=lambda said: (
            "Force needs defenders. Count their cards." if said["force"] and not said["cards"] else None
        ),
    )


def _human_actions(battle: Battle) -> list[Offer]:
    forbidden = (
        "The terrain forbids actions, except one that destroys it." if battle.forbids_actions else None
    )
    occupied = "There is a terrain here already. Destroy it first." if battle.terrain else None
    forbids = Flag("forbids", "It forbids further actions")
    bare = None if battle.terrain else "There is no terrain here."
    return [
        Offer("pass", "Pass"),
        _with_numbers(battle, "act", "I have taken an action", barred=forbidden),
        _with_numbers(battle, "terrain", "I have played a terrain", forbids, barred=occupied),
        _with_numbers(battle, "destroy_terrain", "I have destroyed the terrain", barred=bare),
    ]


def _trade_actions(state: State, battle: Battle) -> Flow[None]:
    defend = _with_numbers(battle, "defend", "Give my defence")
    said = yield from ask(
        state, "defend", f"How is province {battle.province.number} defended?", lambda: [defend]
    )
    battle.force, battle.cards, battle.strength = said["force"], said["cards"], said["strength"]
    robot_passed = False
    while True:
        said = yield from ask(state, "battle", "Your battle action?", partial(_human_actions, battle))
        human_passed = said["do"] == "pass"
        if human_passed and robot_passed:
            return
        if not human_passed:
            battle.force, battle.cards, battle.strength = said["force"], said["cards"], said["strength"]
        if said["do"] in ("terrain", "destroy_terrain"):
            battle.terrain = "human" if said["do"] == "terrain" else None
            battle.forbids_actions = said.get("forbids", False)
        robot_passed = not _play_battle_card(state, battle)
        if robot_passed:
            state.tell("The Robot passes: it has no card it can play.")
            if human_passed:
                return


def _play_battle_card(state: State, battle: Battle) -> bool:
    fighters = battle.fighters
    if not fighters:
        return False
    if not battle.forbids_actions and (_charge(state, battle) or _frenzy(state, battle)):
        return True
    if battle.terrain == "human" and any(unit.chi >= cards.TACTICIAN_CHI for unit in fighters):
        played = play_and_discard(state, "tactics", "it destroys your terrain")
        if played:
            battle.terrain, battle.forbids_actions = None, False
        return played
    effects = {
        "contentious": f"each of its personalities gets +{cards.CONTENTIOUS_FORCE} Force",
        "deadly": "no more actions, except to destroy it",
    }
    for key, effect in effects.items():
        if battle.terrain is None and play_and_discard(state, key, effect):
            battle.terrain, battle.forbids_actions = key, key == "deadly"
            return True
    return False


def _charge(state: State, battle: Battle) -> bool:
    unit = max(battle.fighters, key=lambda unit: unit.force)
    played = play_and_discard(state, "charge", f"+{cards.CHARGE_FORCE} Force to {unit}, its strongest")
    if played:
        unit.force_change.this_turn += cards.CHARGE_FORCE
    return played


def _frenzy(state: State, battle: Battle) -> bool:
    unit = min(battle.fighters, key=lambda unit: (len(unit.followers), not unit.crab))
    force = cards.FRENZY_CRAB_FORCE if unit.crab else cards.FRENZY_FORCE
    played = play_and_discard(
        state, "frenzy", f"+{force} Force and dishonor to {unit}, who has fewest followers"
    )
    if played:
        unit.force_change.this_turn += force
        unit.dishonored = unit.frenzied = True
        state.gain_honor(-cards.FRENZY_SHAME)
    return played


def _resolve(state: State, battle: Battle) -> None:
    force = attacking_force(battle)
    state.tell(f"The battle ends with Force {force} against your {battle.force}.")
    bloody_tie = force == battle.force and bool(battle.army and battle.cards)
    honor_a_kill = cards.HONOR_A_KILL_IN_A_TIE if bloody_tie else cards.HONOR_A_KILL
    if battle.cards and (force > battle.force or bloody_tie):
        state.tell(f"Your defenders die: {counted(battle.cards, 'card')}.")
        state.gain_honor(honor_a_kill * battle.cards)
    if battle.army and (force < battle.force or bloody_tie):
        lost = sum(len(unit.unit) for unit in battle.army)
        state.tell(f"The Robot's army dies. You gain {honor_a_kill * lost} honor.")
        for unit in list(battle.army):
            state.discard(unit)
    for unit in list(battle.army):
        if unit.key == "amoro" and force <= 2 * battle.force:
            state.discard(unit)
            state.tell(f"{unit} dies: his army did not have more than double your Force.")
    if battle.province.destroyed:
        return
    if force > battle.force + battle.strength:
        state.take_province(battle.province)
    else:
        state.tell(f"Your province {battle.province.number} holds.")
