"""Playing an action: the rules turn it into events, and the events into the next battle."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Discriminator

from rules.battle.actions import (
    Action,
    AgreeDraw,
    Attack,
    Base,
    CallTime,
    FreshSheet,
    Heal,
    LoseTurn,
    Move,
    Pass,
    Resign,
    SetLife,
    Shoot,
    Strike,
    Throw,
    Turn,
)
from rules.battle.endings import ending_on_the_field, ending_on_time
from rules.battle.events import (
    CarriedOver,
    Declared,
    Ended,
    Event,
    Healed,
    LifeSet,
    MineThrown,
    Moved,
    Reopened,
)
from rules.battle.hits import attack_events
from rules.battle.legality import actor, check
from rules.battle.refusals import IllegalAction, Refusal
from rules.battle.state import Battle, Ending, Result
from rules.sheet import Mine, Side


@dataclass(frozen=True)
class Ruling:
    """What an action did. `side` is whose turn it used up, and `illegal` the rule it was allowed to break."""

    side: Side | None = None
    events: tuple[Annotated[Event, Discriminator("event")], ...] = ()
    illegal: Refusal | None = None


@dataclass(frozen=True)
class Played:
    """The battle after an action, and what the action did."""

    battle: Battle
    ruling: Ruling

    @property
    def sentences(self) -> tuple[str, ...]:
        return tuple(event.sentence(self.battle) for event in self.ruling.events)


def play(battle: Battle, action: Action, *, allow: bool = False) -> Played:
    """Carries out an action.

    Raises IllegalAction, unless the fault is allowable and the players `allow` it.
    """
    fault = check(battle, action)
    if fault and not (allow and fault.allowable):
        raise IllegalAction(fault)
    side = actor(battle, action)
    events = tuple(_events(battle, action, side))
    turn_of = side if isinstance(action, Turn) else None
    after = apply_ruling(battle, Ruling(turn_of, events))
    if change := _change_of_result(after, action):
        events, after = (*events, change), change.apply(after)
    return Played(after, Ruling(turn_of, events, fault))


def apply_ruling(battle: Battle, ruling: Ruling) -> Battle:
    """The battle after a ruling made earlier. Nothing is judged again."""
    if side := ruling.side:
        # Arms rest before the events, so the turn of a hit is never one of those sat out.
        soldiers = [
            replace(own, arm_turns=own.arm_turns - 1) if own.arm_turns and own.side is side else own
            for own in battle.soldiers
        ]
        battle = replace(
            battle, soldiers=tuple(soldiers), to_play=side.enemy, turns_played=battle.turns_played + 1
        )
    for event in ruling.events:
        battle = event.apply(battle)
    return battle


def _change_of_result(battle: Battle, action: Action) -> Event | None:
    if battle.result is None:
        return ending_on_the_field(battle)
    if isinstance(action, SetLife) and battle.ending in (Ending.DESTROYED, Ending.NO_FIGHTERS, Ending.TIME):
        ended = ending_on_time(battle) if battle.ending is Ending.TIME else ending_on_the_field(battle)
        if ended is None:
            return Reopened()
        if (ended.result, ended.ending) != (battle.result, battle.ending):
            return ended
    return None


def _events(battle: Battle, action: Action, side: Side | None) -> Iterable[Event]:
    match action:
        case Attack() | Shoot() | Strike():
            return attack_events(battle, action)
        case Move():
            return _move(battle, action)
        case Heal():
            return [_healing(battle, action.target, battle.soldier(action.by).kind.healing, action.by)]
        case Throw():
            return [
                MineThrown(by=action.by, mine=Mine(_new_mine_id(battle), action.at, battle.rules.coin_mm / 2))
            ]
        case Base() if side:
            return _base(battle, side)
        case Pass() | LoseTurn() if side:
            return [Declared(side=side, what=action.do)]
        case SetLife():
            return [LifeSet(piece=action.piece, life=action.life)]
        case FreshSheet():
            return [CarriedOver(to=action)]
        case _ if battle.result:
            # An overrule can end a battle earlier than the players did; the first end stands.
            return []
        case Resign() if side:
            return [Ended(result=Result(side.enemy), ending=Ending.RESIGNED)]
        case CallTime():
            return [ending_on_time(battle)]
        case AgreeDraw():
            return [Ended(result=Result.DRAW, ending=Ending.AGREED)]
    raise TypeError(f"{action!r} is not an action")


def _move(battle: Battle, move: Move) -> Iterator[Event]:
    moved = Moved(piece=move.by, to=move.to, figure=move.figure)
    yield moved
    if move.base:
        yield from _base(moved.apply(battle), battle.soldier(move.by).side)


def _base(battle: Battle, side: Side) -> Iterator[Event]:
    yield Declared(side=side, what="base")
    for soldier in battle.living(side):
        if soldier.life < battle.full_life(soldier.id) and battle.is_sheltered(soldier.figure):
            yield _healing(battle, soldier.id, battle.rules.fort_healing)


def _healing(battle: Battle, patient: str, gain: int, by: str | None = None) -> Healed:
    life = battle.soldier(patient).life
    return Healed(by=by, piece=patient, life=min(life + gain, battle.full_life(patient)) if life else 0)


def _new_mine_id(battle: Battle) -> str:
    """Named after the turn, so that it keeps its id when an earlier turn is overruled."""
    mine_id, taken = f"thrown-{battle.turns_played + 1}", battle.pieces_by_id()
    while mine_id in taken:
        mine_id += "+"
    return mine_id
