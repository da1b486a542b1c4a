"""Placing an army. It is given no enemy, so it cannot peep."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from rules.battle import IllegalSetup, Reason
from rules.battle.placing import FORT_WIDTH_IN_COINS, Placement, check_placement, placement_at, stick_figure
from rules.battle.wording import refusal
from rules.house import Army, HouseRules
from rules.robot.attacks import rounded
from rules.robot.levels import Level, dice
from rules.robot.moves import is_wholly_on
from rules.sheet import Paper, Point, Polyline, Side

_PLACES_TRIED = 2000
_PLACES_KEPT = 40
# Each soldier takes the roomiest of this many places. Spread out, they are seldom hit two at a time.
_PLACES_COMPARED = {Level.EASY: 8, Level.NORMAL: 14, Level.HARD: 24}
# Kept clear round each piece, so that rounding never puts it on the crease or over the edge.
_MARGIN_MM = 0.2


def place_army(
    rules: HouseRules, sheet: Polyline, side: Side, army: Army, level: Level, seed: int
) -> Placement:
    """Places an army on one half.

    Raises IllegalSetup for an army that may not fight, or a half too small to hold it.
    """
    if malformed := [
        fault for fault in check_placement(rules, sheet, Placement(side)) if not fault.allowable
    ]:
        raise IllegalSetup(tuple(malformed))
    half = _Half(Paper(sheet), side, rules.coin_mm, dice(seed, "place", side))
    heads = half.heads(len(army.soldiers), _PLACES_COMPARED[level])
    fort = half.fort(heads) if army.fort else None
    mines = half.mines(army.mines, heads)
    placement = placement_at(rules, side, zip(army.soldiers, heads, strict=True), mines, fort)
    if problems := check_placement(rules, sheet, placement):
        raise IllegalSetup(problems)
    return placement


@dataclass(frozen=True)
class _Half:
    paper: Paper
    side: Side
    coin_mm: float
    chance: random.Random

    def heads(self, count: int, compared: int) -> list[Point]:
        places = self._places(self._holds_figure, _PLACES_KEPT + count)
        # On a strip of paper the legs may hang over the edge, as the rules allow.
        places = places or self._disc_places(self.coin_mm / 2, "a soldier")
        heads: list[Point] = []
        for _ in range(count):
            offer = self.chance.sample(places, min(compared, len(places)))
            heads.append(max(offer, key=lambda place: _room_mm(place, heads)))
        return heads

    def fort(self, heads: list[Point]) -> Point:
        """A step away from a soldier, since a hit on the fort also hurts whoever touches it."""
        radius_mm = self.coin_mm * FORT_WIDTH_IN_COINS / 2
        down_mm = self.coin_mm if self.side is Side.SOUTH else -self.coin_mm
        chests = [(x, y + down_mm) for x, y in heads]
        places = self._disc_places(radius_mm, "a fort")
        return min(places, key=lambda place: abs(_room_mm(place, chests) - radius_mm - 1.5 * self.coin_mm))

    def mines(self, count: int, heads: list[Point]) -> list[Point]:
        """Beside heads, where a near miss lands; any left over go anywhere."""
        if not count:
            return []
        turned = self.chance.choice((1, -1))
        beside = [rounded((x + way * self.coin_mm * 1.05, y)) for way in (turned, -turned) for x, y in heads]
        places = [place for place in beside if self._holds_disc(place, self.coin_mm / 2)]
        places = [place for place in places if _room_mm(place, heads) >= self.coin_mm][:count]
        if len(places) < count:
            places += self.chance.choices(
                self._disc_places(self.coin_mm / 2, "a mine"), k=count - len(places)
            )
        return places

    def _disc_places(self, radius_mm: float, what: str) -> list[Point]:
        if places := self._places(lambda centre: self._holds_disc(centre, radius_mm), _PLACES_KEPT):
            return places
        words = f"the Robot's half has no room for {what}; use larger paper, or fold it nearer the middle"
        raise IllegalSetup((refusal(Reason.OFF_PAPER, words),))

    def _places(self, fits: Callable[[Point], bool], wanted: int) -> list[Point]:
        xs, ys = zip(*self.paper.outline, strict=True)
        edge_y = max(ys) if self.side is Side.SOUTH else min(ys)
        left, right, uniform = min(xs), max(xs), self.chance.uniform
        tried = (rounded((uniform(left, right), uniform(0, edge_y))) for _ in range(_PLACES_TRIED))
        return list(islice(filter(fits, tried), wanted))

    def _holds_disc(self, centre: Point, radius_mm: float) -> bool:
        return abs(centre[1]) > radius_mm + _MARGIN_MM and self.paper.holds(centre, radius_mm + _MARGIN_MM)

    def _holds_figure(self, head: Point) -> bool:
        return self._holds_disc(head, self.coin_mm / 2) and is_wholly_on(
            self.paper, stick_figure("", head, self.coin_mm)
        )


def _room_mm(place: Point, others: list[Point]) -> float:
    return min((math.dist(place, other) for other in others), default=math.inf)
