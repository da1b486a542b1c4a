"""What is worth keeping of a finished battle: its survivors, its best shot and its near misses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle import Battle, Soldier
from rules.sheet import Side, fold
from webapp.battles.arena.moments import Moment

_MOST_NEAR_MISSES = 3


@dataclass(frozen=True)
class Highlights:
    survivors: list[Soldier]  # the winner's, or in a draw everyone's
    best_shot: Moment | None
    near_misses: list[Moment]  # the nearest first
    hits: dict[Side, int]
    shots: dict[Side, int]


def highlights_of(battle: Battle, moments: Sequence[Moment]) -> Highlights:
    """Picks the highlights. The best shot felled most, then hit most, then was from furthest."""
    winners = [side for side in Side if battle.result in (side, "draw")]
    attacks = [moment for moment in moments if moment.turn.attack]
    hits = [moment for moment in attacks if _harm_done(moment)[1]]
    near_misses = sorted((moment for moment in attacks if moment.near_miss), key=_gap_mm)
    best = (moment for moment in hits if moment.mark and moment.step.ruling.side in winners)
    return Highlights(
        survivors=[soldier for side in winners for soldier in battle.living(side)],
        best_shot=max(best, key=lambda moment: (*_harm_done(moment), _range_mm(moment)), default=None),
        near_misses=near_misses[:_MOST_NEAR_MISSES],
        hits={side: sum(moment.step.ruling.side is side for moment in hits) for side in Side},
        shots={side: sum(moment.step.ruling.side is side for moment in attacks) for side in Side},
    )


def _harm_done(moment: Moment) -> tuple[int, int]:
    """How many enemies fell, and how many were hit."""
    enemies = [effect for effect in moment.effects if effect.side is not moment.step.ruling.side]
    return sum(effect.is_kill for effect in enemies), len(enemies)


def _gap_mm(moment: Moment) -> float:
    return moment.near_miss.gap_mm if moment.near_miss else math.inf


def _range_mm(moment: Moment) -> float:
    return math.dist(moment.actor.figure.head, fold(moment.focus)) if moment.actor else 0.0
