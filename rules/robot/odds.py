"""The Robot's guess at what a shaky mark will touch. It sees every piece as a disc or two.

Only a guess: what a mark does touch is ruled by `rules.sheet`, as for any player.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rules.house import HouseRules
from rules.sheet import Point

# Half the side of the square that has the area of a unit circle. A square's odds are a simple product.
_SQUARED = math.sqrt(math.pi) / 2
# Beyond this many standard deviations a mark is taken never to stray.
_FARTHEST_STRAY = 3.0


class Disc(NamedTuple):
    """A round target."""

    centre: Point
    radius_mm: float


@dataclass(frozen=True)
class CrossAim:
    """An X aimed at a point by a hand that shakes."""

    at: Point
    shake_mm: float
    rules: HouseRules

    def odds(self, disc: Disc) -> float:
        radius_mm = disc.radius_mm + self.rules.cross_radius_mm
        away_mm = math.dist(self.at, disc.centre)
        if away_mm > radius_mm + _FARTHEST_STRAY * self.shake_mm:
            return 0.0
        half_mm = radius_mm * _SQUARED
        return _within(half_mm, away_mm, self.shake_mm) * _within(half_mm, 0.0, self.shake_mm)


@dataclass(frozen=True)
class ArrowAim:
    """The line is ruled from `head` through `at`, which is where the hand shakes."""

    head: Point
    at: Point
    reach_mm: float
    shake_mm: float
    rules: HouseRules

    def odds(self, disc: Disc) -> float:
        (x, y), radius_mm = self.head, disc.radius_mm + self.rules.dash_radius_mm
        run_mm = math.dist(self.head, self.at)
        dx, dy = (self.at[0] - x) / run_mm, (self.at[1] - y) / run_mm
        to_x, to_y = disc.centre[0] - x, disc.centre[1] - y
        along_mm, across_mm = dx * to_x + dy * to_y, abs(dx * to_y - dy * to_x)
        if math.hypot(to_x, to_y) <= radius_mm:
            return 1.0
        shake_mm = self.shake_mm * along_mm / run_mm
        if along_mm <= 0 or across_mm > radius_mm + _FARTHEST_STRAY * shake_mm:
            return 0.0
        clear_mm = self._clear_of_ink_mm(along_mm)
        if clear_mm >= radius_mm:
            return 0.0
        return _within(math.sqrt(radius_mm**2 - clear_mm**2), across_mm, shake_mm)

    def _clear_of_ink_mm(self, along_mm: float) -> float:
        """From a point on the line to the nearest dash."""
        period_mm = self.rules.dash_mm + self.rules.gap_mm
        dash_start_mm = min(along_mm, self.reach_mm) // period_mm * period_mm
        past_mm = along_mm - min(dash_start_mm + self.rules.dash_mm, self.reach_mm)
        next_mm = dash_start_mm + period_mm
        return max(0.0, min(past_mm, next_mm - along_mm) if next_mm < self.reach_mm else past_mm)


Aim = CrossAim | ArrowAim


def _within(half_mm: float, offset_mm: float, shake_mm: float) -> float:
    """The odds that a normal error falls in a band, whose middle is `offset_mm` from the aim."""
    scale_mm = shake_mm * math.sqrt(2)
    return (math.erf((half_mm - offset_mm) / scale_mm) + math.erf((half_mm + offset_mm) / scale_mm)) / 2
