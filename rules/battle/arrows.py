"""An Archer's dashes: drawing perfect ones, and finding fault with inked ones."""

import math
from collections.abc import Iterator
from itertools import pairwise

from rules.battle.events import BadDash
from rules.battle.state import Battle, Soldier
from rules.house import HouseRules
from rules.sheet import Point, Polyline


def dashes_toward(battle: Battle, archer: Soldier, toward: Point) -> tuple[Polyline, ...]:
    """The dashes of a perfect arrow from an Archer's head towards a point."""
    x, y = head = archer.figure.head
    dx, dy = heading = _heading(head, toward)
    rules = battle.rules
    run_mm = min(battle.paper.run_mm(head, heading), archer.kind.reach_mm)
    period_mm = rules.dash_mm + rules.gap_mm
    starts = (period_mm * number for number in range(max(1, math.ceil(run_mm / period_mm))))
    spans = ((start, min(start + rules.dash_mm, run_mm)) for start in starts)
    return tuple(((x + dx * near, y + dy * near), (x + dx * far, y + dy * far)) for near, far in spans)


def dash_warnings(rules: HouseRules, head: Point, dashes: tuple[Polyline, ...]) -> Iterator[BadDash]:
    """A warning for each dash that is too long or out of line."""
    longest_mm = max(sum(math.dist(*step) for step in pairwise(dash)) for dash in dashes)
    if longest_mm > rules.longest_dash_mm:
        yield BadDash(fault="long", size_mm=round(longest_mm, 1))
    tip = farthest_ink(head, dashes)
    if tip == head:
        return
    dx, dy = _heading(head, tip)
    stray_mm = max(_stray_mm(x - head[0], y - head[1], dx, dy) for dash in dashes for x, y in dash)
    if stray_mm > rules.dash_stray_mm:
        yield BadDash(fault="crooked", size_mm=round(stray_mm, 1))


def farthest_ink(head: Point, dashes: tuple[Polyline, ...]) -> Point:
    """An arrow's tip: the point of its dashes that is farthest from the head."""
    return max((point for dash in dashes for point in dash), key=lambda point: math.dist(head, point))


def _stray_mm(x: float, y: float, dx: float, dy: float) -> float:
    """How far a point is from the ray that leaves the origin along a unit vector."""
    return abs(dx * y - dy * x) if dx * x + dy * y >= 0 else math.hypot(x, y)


def _heading(start: Point, toward: Point) -> Point:
    length = math.dist(start, toward)
    return ((toward[0] - start[0]) / length, (toward[1] - start[1]) / length)
