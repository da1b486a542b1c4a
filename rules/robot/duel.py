"""Robot against Robot."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.battle import Action, AgreeDraw, Battle, CallTime, Players, Result, Setup, play, start
from rules.battle.secret_placing import SecretPlacements
from rules.house import Army, HouseRules
from rules.record import Entry, Record
from rules.robot.deploying import place_army
from rules.robot.levels import Level, dice
from rules.robot.priorities import choose_turn
from rules.sheet import A4, Side

_QUIET_TURNS_TO_DRAW = 100
# Healing can keep pace with wounds for ever, and then the quiet turns never come.
_TURNS_TO_CALL_TIME = 1000


@dataclass(frozen=True)
class Duel:
    """A finished battle."""

    rules: HouseRules
    setup: Setup
    actions: tuple[Action, ...]
    result: Result

    def record(self) -> Record:
        return Record.begin(self.setup, self.rules).extended(map(Entry, self.actions))


def duel(
    rules: HouseRules, levels: Mapping[Side, Level], armies: Mapping[Side, Army], first: Side, seed: int
) -> Duel:
    """One battle on A4, played to its end."""
    placements = SecretPlacements(
        tuple(place_army(rules, A4, side, armies[side], levels[side], seed) for side in Side)
    )
    setup = placements.setup(A4, first, _names(levels))
    battle, quiet_turns = start(setup, rules), 0
    actions: list[Action] = []
    while battle.result is None:
        side = battle.to_play or first
        if quiet_turns >= _QUIET_TURNS_TO_DRAW:
            actions.append(AgreeDraw())
        elif battle.turns_played >= _TURNS_TO_CALL_TIME:
            actions.append(CallTime())
        else:
            actions.append(choose_turn(battle, side, levels[side], seed).action)
        before, battle = battle, play(battle, actions[-1]).battle
        quiet_turns = 0 if _life_was_lost(before, battle) else quiet_turns + 1
    return Duel(rules, setup, tuple(actions), battle.result)


def match(rules: HouseRules, south: Level, north: Level, games: int, seed: int) -> Iterator[Duel]:
    """Battles between the rules' own armies. A longer match begins with the games of a shorter one."""
    levels, armies = {Side.SOUTH: south, Side.NORTH: north}, dict.fromkeys(Side, rules.army)
    for game in range(games):
        yield duel(rules, levels, armies, starter(game), dice(seed, "game", game).getrandbits(64))


def starter(game: int) -> Side:
    """The sides take turns to start."""
    return Side.NORTH if game % 2 else Side.SOUTH


def _names(levels: Mapping[Side, Level]) -> Players:
    north, south = levels[Side.NORTH], levels[Side.SOUTH]
    if north is south:
        return Players("Top Robot", "Bottom Robot")
    return Players(north.player, south.player)


def _life_was_lost(before: Battle, after: Battle) -> bool:
    return any(new.life < old.life for old, new in zip(before.soldiers, after.soldiers, strict=True))
