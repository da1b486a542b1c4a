"""Puts many turns in a likely order, when too many had no photo to try every one."""

from dataclasses import dataclass, replace

from rules.battle import Battle, IllegalAction, play
from rules.referee.actions import candidate_actions
from rules.referee.new_ink import TurnInk
from rules.referee.questions import Dialogue, Topic
from rules.sheet import Arrow, Side, side_of

# After a long gap, each turn is chosen among this many of a side's, which bounds the work.
_CANDIDATES = 10


@dataclass(frozen=True, eq=False)
class _Unplayed:
    ink: TurnInk
    side: Side
    makers: frozenset[str]  # who could have drawn it when the gap began


def order_after_long_gap(dialogue: Dialogue, battle: Battle, inks: list[TurnInk]) -> list[TurnInk]:
    """Takes the sides in turn, and the least harmful ink first, so that whoever drew the rest is alive."""
    left = {side: [_unplayed(battle, ink) for ink in inks if side_of(ink.at) is side] for side in Side}
    if battle.to_play is None:
        battle = replace(battle, to_play=_starter(dialogue, battle, left))
    ordered: list[TurnInk] = []
    while candidates := [turn for own in left.values() for turn in own[:_CANDIDATES]]:
        trials = (_tried(battle, turn, candidates) for turn in candidates)
        _, turn, battle = min(trials, key=lambda trial: trial[0])
        left[turn.side].remove(turn)
        ordered.append(turn.ink)
    return ordered


def _unplayed(battle: Battle, ink: TurnInk) -> _Unplayed:
    side = side_of(ink.at)
    options = candidate_actions(replace(battle, to_play=side), ink)
    return _Unplayed(ink, side, frozenset(option.by for option in options))


def _starter(dialogue: Dialogue, battle: Battle, inks: dict[Side, list[_Unplayed]]) -> Side:
    if len(inks[Side.NORTH]) != len(inks[Side.SOUTH]):
        return max(Side, key=lambda side: len(inks[side]))
    names = {side.value: battle.players.name(side) for side in (Side.SOUTH, Side.NORTH)}
    labels = {key: f"{name[0].upper()}{name[1:]}" for key, name in names.items()}
    return Side(dialogue.ask(Topic.ORDER, "Who went first?", labels))


def _tried(
    battle: Battle, turn: _Unplayed, among: list[_Unplayed]
) -> tuple[tuple[int, ...], _Unplayed, Battle]:
    """What speaks against this turn coming next, gravest first, and the battle after it."""
    in_turn, others = replace(battle, to_play=turn.side), [other for other in among if other is not turn]
    try:
        played = play(in_turn, candidate_actions(in_turn, turn.ink)[0], allow=True)
    except IllegalAction:
        return (True, True), turn, battle
    after = played.battle
    disabled = {soldier.id for soldier in after.soldiers if not soldier.life or soldier.arm_turns}
    faults = (
        bool(after.result and others),
        battle.to_play is turn.side.enemy,
        bool(played.ruling.illegal),
        sum(other.makers <= disabled for other in others),
        turn.ink.noun != Arrow.noun,
        len(turn.makers),
        len(disabled),
    )
    return faults, turn, after
