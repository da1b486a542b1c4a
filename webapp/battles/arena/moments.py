"""A turn as the reveal and the result show it: its outcome, where to look, and who is hurt."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rules.battle import Move, Soldier, Throw, events
from rules.record import Step
from rules.sheet import Cross, Hit, Mark, Piece, Point, Side, fold, margin_mm
from vision.report.pictures import focus_mm
from webapp.play.view import LogLine

NEAR_MISS_MM = 10.0  # about a finger's width
_LEAST_VIEW_MM = 80.0  # shows a whole stick figure round the mark


class Outcome(StrEnum):
    """The biggest first. Each names a picture, a sound and a style."""

    KILL = "kill"
    MINE = "mine"
    HIT = "hit"
    ARM = "arm"
    LEG = "leg"
    NEAR = "near"
    MISS = "miss"
    HEAL = "heal"
    THROW = "throw"
    MOVE = "move"


_WORDS = {
    Outcome.KILL: "Knockout!",
    Outcome.MINE: "Boom!",
    Outcome.HIT: "Hit!",
    Outcome.ARM: "Arm hit!",
    Outcome.LEG: "Leg hit!",
    Outcome.NEAR: "So close!",
    Outcome.MISS: "Miss",
    Outcome.HEAL: "Healed!",
    Outcome.THROW: "A mine!",
    Outcome.MOVE: "On the move",
}
_OUTCOMES: dict[type, Outcome] = {
    events.Blasted: Outcome.MINE,
    events.Wounded: Outcome.HIT,
    events.FortHit: Outcome.HIT,
    events.ArmHit: Outcome.ARM,
    events.LegHit: Outcome.LEG,
    events.Missed: Outcome.MISS,
    events.Healed: Outcome.HEAL,
    events.MineThrown: Outcome.THROW,
    events.Moved: Outcome.MOVE,
}


@dataclass(frozen=True)
class Effect:
    """What a turn did to one soldier, or with no `soldier` to a fort."""

    outcome: Outcome
    side: Side
    soldier: Soldier | None  # as he is afterwards
    life_before: int
    life: int
    full_life: int

    @property
    def is_kill(self) -> bool:
        return bool(self.soldier and self.life_before and not self.life)


@dataclass(frozen=True)
class NearMiss:
    soldier: Soldier
    gap_mm: float


@dataclass(frozen=True)
class Moment:
    turn: LogLine
    step: Step

    @cached_property
    def outcome(self) -> Outcome | None:
        """None for a turn with nothing to see, such as a pass."""
        found = {_OUTCOMES.get(type(event)) for event in self.step.ruling.events}
        if Outcome.MINE not in found and any(effect.is_kill for effect in self.effects):
            return Outcome.KILL
        if self.near_miss:
            return Outcome.NEAR
        return next((outcome for outcome in Outcome if outcome in found), None)

    @property
    def word(self) -> str:
        return _WORDS[self.outcome] if self.outcome else ""

    @cached_property
    def mark(self) -> Mark | None:
        return self.step.mark

    @property
    def actor(self) -> Soldier | None:
        soldier_id = getattr(self.step.action, "by", None)
        return self.step.after.soldier(soldier_id) if soldier_id else None

    @cached_property
    def effects(self) -> list[Effect]:
        """Of each piece that was hurt or healed, once."""
        outcomes: dict[str, Outcome] = {}
        for event in self.step.ruling.events:
            if hasattr(event, "piece") and not isinstance(event, events.Moved):
                outcomes.setdefault(event.piece, _OUTCOMES.get(type(event), Outcome.HIT))
        return [_effect(self.step, piece_id, outcome) for piece_id, outcome in outcomes.items()]

    @cached_property
    def near_miss(self) -> NearMiss | None:
        if self.mark is None or self.turn.hits:
            return None
        battle, mark = self.step.before, self.mark
        misses = (
            NearMiss(enemy, margin_mm(mark, [enemy.figure], battle.rules.mark_sizes))
            for enemy in battle.living(mark.side.enemy)
        )
        nearest = min(misses, key=lambda miss: miss.gap_mm, default=None)
        return nearest if nearest and nearest.gap_mm < NEAR_MISS_MM else None

    @cached_property
    def spots(self) -> list[Point]:
        """Where things happen: on the folded sheet for a mark, and on the open one for any other turn."""
        action, pieces = self.step.action, self.step.after.pieces_by_id()
        if self.mark is not None:
            met: list[Piece] = [pieces[hit.piece] for hit in self.turn.hits]
            met += [self.near_miss.soldier.figure] if self.near_miss else []
            passes = [focus_mm(self.mark, [Hit(piece, None)]) for piece in met] or [focus_mm(self.mark)]
            return list(dict.fromkeys(map(fold, passes)))
        if isinstance(action, Move | Throw):
            return [action.to if isinstance(action, Move) else action.at]
        heads = [effect.soldier.figure.head for effect in self.effects if effect.soldier]
        return heads or ([self.actor.figure.head] if self.actor else [])

    @property
    def focus(self) -> Point:
        xs, ys = zip(*self.spots or [(0.0, 0.0)], strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    @property
    def view_mm(self) -> float:
        """The width of a square about `focus` that shows it all. An arrow needs room to fly."""
        spread_mm = 2 * max((math.dist(spot, self.focus) for spot in self.spots), default=0)
        return spread_mm + _LEAST_VIEW_MM * (1 if isinstance(self.mark, Cross) else 1.4)


def moment_of(turn: LogLine) -> Moment | None:
    """None if the entry is no action that stands, or has nothing to see."""
    moment = Moment(turn, turn.step) if turn.step and turn.step.ruling.side else None
    return moment if moment and moment.outcome else None


def _effect(step: Step, piece_id: str, outcome: Outcome) -> Effect:
    before, after, full_life = step.before, step.after, step.after.full_life(piece_id)
    if any(soldier.id == piece_id for soldier in after.soldiers):
        soldier = after.soldier(piece_id)
        return Effect(outcome, soldier.side, soldier, before.soldier(piece_id).life, soldier.life, full_life)
    fort_state = after.fort(piece_id)
    return Effect(outcome, fort_state.fort.side, None, before.fort(piece_id).life, fort_state.life, full_life)
