"""Where a soldier could move to, and which move brings an attack nearest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.battle import Battle, Soldier
from rules.robot.attacks import plans_from, rounded, towards, weighed
from rules.robot.levels import Level
from rules.robot.position import Position, Target
from rules.sheet import Figure, Paper, Point, touches_crease

# So that large armies stay quick, only the soldiers nearest to a fight look round for a better place.
_MOVERS_TRIED = 3
_TARGETS_TRIED = 2
_DIRECTIONS = 8
# A soldier who can go anywhere still looks at places nearby.
_LONGEST_SIDESTEP_MM = 50.0
# A shorter gain is no progress, only shuffling along an edge.
_LEAST_PROGRESS_MM = 0.5
# In lives: how much the hard Robot gives up for each life that it would risk in the new place.
_THREAT_WEIGHT = 0.3


@dataclass(frozen=True)
class March:
    """A move towards a target. It `arrives` if he can attack the target cleanly from there."""

    by: Soldier
    to: Point
    target: Target
    arrives: bool


def marches(position: Position) -> Iterator[March]:
    """Moves that give a fighter a clear attack, best first; then those that bring one nearer."""
    movers = [own for own in position.own if own.kind.fights and can_move(own)]
    position.chance.shuffle(movers)
    prey = {own.id: _nearest(position, own.figure.head) for own in movers}
    movers.sort(key=lambda own: _moves_to_go(own, own.figure.head, prey[own.id][0]))
    arriving: list[tuple[float, March]] = []
    for own in movers[:_MOVERS_TRIED]:
        if _best_attack(position, own, own.figure.head, prey[own.id]) is None:
            arriving += _arrivals(position, own, prey[own.id])
    arriving.sort(key=lambda scored: -scored[0])
    yield from _tidy_first(position, [march for _, march in arriving])
    for own in movers:
        yield from _tidy_first(position, _approaches(own, prey[own.id][0]))


def can_move(soldier: Soldier) -> bool:
    """Whether a soldier is able to move at all."""
    return soldier.kind.move_mm > 0 and not soldier.lame


def steps(soldier: Soldier, goal: Point) -> list[Point]:
    """Places within his move: straight for the goal, and all round him. Some may be off the paper."""
    (x, y), move_mm = soldier.figure.head, soldier.kind.move_mm
    places = [towards((x, y), goal, min(move_mm, math.dist((x, y), goal)) * share) for share in (1, 0.5)]
    for direction in range(_DIRECTIONS):
        angle = math.tau * direction / _DIRECTIONS
        # Long and short steps alternate, which varies the distance that an arrow's dashes must cover.
        step_mm = min(move_mm, _LONGEST_SIDESTEP_MM) * (0.6 if direction % 2 else 1)
        places.append((x + step_mm * math.cos(angle), y + step_mm * math.sin(angle)))
    # Rounding must not carry him past his move where the rules give no slack.
    return [rounded(towards((x, y), place, max(0, move_mm - 0.1))) for place in places]


def is_wholly_on(paper: Paper, figure: Figure) -> bool:
    """Whether none of a figure is over the paper's edge."""
    left, top, right, bottom = figure.box
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return not touches_crease(figure) and all(map(paper.holds, corners))


def _nearest(position: Position, head: Point) -> list[Target]:
    return sorted(position.targets, key=lambda target: math.dist(head, target.centre))[:_TARGETS_TRIED]


def _shortfall_mm(soldier: Soldier, head: Point, target: Target) -> float:
    return max(0.0, math.dist(head, target.centre) - soldier.kind.reach_mm)


def _moves_to_go(soldier: Soldier, head: Point, target: Target) -> int:
    return math.ceil(_shortfall_mm(soldier, head, target) / soldier.kind.move_mm)


def _best_attack(
    position: Position, own: Soldier, head: Point, prey: list[Target]
) -> tuple[float, Target] | None:
    plans = [plan for plan in plans_from(position, own, head, prey) if plan.is_clear]
    if position.level is not Level.EASY:
        plans = [plan for plan in (weighed(position, plan) for plan in plans) if plan.is_clear]
    best = max(plans, key=lambda plan: plan.net, default=None)
    return (best.net, best.target) if best else None


def _arrivals(position: Position, own: Soldier, prey: list[Target]) -> Iterator[tuple[float, March]]:
    for place in steps(own, prey[0].centre):
        if attack := _best_attack(position, own, place, prey):
            worth, target = attack
            risk = _THREAT_WEIGHT * position.threat(place) if position.level is Level.HARD else 0
            yield worth - risk, March(own, place, target, arrives=True)


def _approaches(own: Soldier, target: Target) -> list[March]:
    to_beat_mm = _shortfall_mm(own, own.figure.head, target) - _LEAST_PROGRESS_MM
    places = sorted((_shortfall_mm(own, place, target), place) for place in steps(own, target.centre))
    return [March(own, place, target, arrives=False) for short_mm, place in places if short_mm < to_beat_mm]


def _tidy_first(position: Position, options: list[March]) -> Iterator[March]:
    """The rules let a soldier stand on a comrade or hang off the paper, but that makes a poor picture."""
    untidy = []
    for march in options:
        if _is_tidy(position.battle, march):
            yield march
        else:
            untidy.append(march)
    yield from untidy


def _is_tidy(battle: Battle, march: March) -> bool:
    figure = march.by.figure.shifted_to(march.to)
    comrades = (own.figure for own in battle.living(march.by.side) if own is not march.by)
    return is_wholly_on(battle.paper, figure) and not any(figure.box.meets(other.box) for other in comrades)
