"""Whether a kind of soldier is worth his price: how often an army with him beats one without."""

import math
from dataclasses import dataclass, replace
from statistics import median_high
from typing import Literal

from rules.battle import Result
from rules.house import Army, HouseRules, Kind
from rules.robot.duel import duel, starter
from rules.robot.levels import Level, dice
from rules.robot.shopping import draw_kinds
from rules.sheet import Side

_USUAL_SOLDIERS = 5
# Cheap or free kinds would otherwise make a crowd, and a slow battle.
_MOST_SOLDIERS = 10
_Z_95 = 1.96
# Between these rates a kind is called fair.
_FAIR = (0.4, 0.6)

Balance = Literal["strong", "weak", "fair", "unsure"]


@dataclass(frozen=True)
class WinRate:
    """Over the battles in which only one side had the kind. A draw is half a win."""

    kind: Kind
    battles: int
    wins: float

    @property
    def rate(self) -> float | None:
        return self.wins / self.battles if self.battles else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest for few battles and for rates near 0 or 1."""
        if not self.battles:
            return (0.0, 1.0)
        weight = self.battles + _Z_95**2
        middle = (self.wins + _Z_95**2 / 2) / weight
        spread = _Z_95 * math.sqrt(self.wins * (1 - self.wins / self.battles) + _Z_95**2 / 4) / weight
        return (max(0.0, middle - spread), min(1.0, middle + spread))

    @property
    def verdict(self) -> Balance:
        low, high = self.interval
        if _FAIR[0] <= low and high <= _FAIR[1]:
            return "fair"
        return "strong" if low > 0.5 else "weak" if high < 0.5 else "unsure"

    def summary(self) -> dict[str, object]:
        """As the command and the web app give it. Clients rely on these keys: add, but never rename."""
        return {
            "battles": self.battles,
            "wins_percent": None if self.rate is None else round(100 * self.rate, 1),
            "interval": [round(100 * bound, 1) for bound in self.interval],
            "verdict": self.verdict,
        }


@dataclass(frozen=True)
class Fairness:
    """A trial so far. Call `after` for a few more battles; the slices make no difference to the result.

    Armies follow from the seed, so `results` is all that need be kept between slices.
    """

    rules: HouseRules
    seed: int
    results: tuple[Result, ...] = ()

    @property
    def played(self) -> int:
        return len(self.results)

    def after(self, battles: int) -> "Fairness":
        more = map(self._fight, range(self.played, self.played + battles))
        return replace(self, results=(*self.results, *more))

    def rates(self) -> tuple[WinRate, ...]:
        scores: dict[str, list[float]] = {kind.name: [] for kind in self.rules.kinds}
        for game, result in enumerate(self.results):
            armies = self._armies(game)
            north, south = armies[Side.NORTH].soldiers, armies[Side.SOUTH].soldiers
            for name in set(north) ^ set(south):
                owner = Result.NORTH if name in north else Result.SOUTH
                scores[name].append(0.5 if result == Result.DRAW else float(result == owner))
        return tuple(
            WinRate(kind, len(scores[kind.name]), sum(scores[kind.name])) for kind in self.rules.kinds
        )

    def _fight(self, game: int) -> Result:
        seed = dice(self.seed, "trial", game).getrandbits(64)
        return duel(
            self.rules, dict.fromkeys(Side, Level.NORMAL), self._armies(game), starter(game), seed
        ).result

    def _armies(self, game: int) -> dict[Side, Army]:
        """The kinds are dealt out between the sides, who buy from their own by lot, with equal points.

        An army takes one turn at a time, so a second of a kind adds little. Having him or not is the test.
        """
        rules, chance = self.rules, dice(self.seed, "armies", game)
        prices = [kind.price for kind in rules.kinds]
        points = max(_USUAL_SOLDIERS * median_high(prices), 2 * max(prices))
        fighters = [kind for kind in chance.sample(rules.kinds, len(rules.kinds)) if kind.fights]
        hands = {side: [fighters[number % len(fighters)]] for number, side in enumerate(Side)}
        for kind in rules.kinds:
            if kind not in fighters[:2]:
                hands[chance.choice(list(Side))].append(kind)
        armies = {}
        for side, hand in hands.items():
            kinds = draw_kinds(hand, [1.0] * len(hand), points, _MOST_SOLDIERS, chance)
            armies[side] = replace(rules.army, soldiers=tuple(kind.name for kind in kinds))
        return armies
