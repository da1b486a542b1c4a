"""The rules of one household. The defaults are the game as written."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rules.sheet import INCH_MM, PENNY_MM, MarkSizes

MAX_SOLDIERS_A_SIDE = 40


class Ability(StrEnum):
    """What a kind of soldier does with his turn."""

    ATTACK = "attack"
    SHOOT = "shoot"
    THROW = "throw"
    HEAL = "heal"


class Units(StrEnum):
    """The ruler that distances are shown by."""

    INCHES = "in"
    CENTIMETRES = "cm"

    @property
    def mm(self) -> float:
        return INCH_MM if self is Units.INCHES else 10.0


@dataclass(frozen=True)
class Kind:
    """A kind of soldier. `name` is in lower case; an infinite reach is anywhere on the paper."""

    name: str
    letter: str
    life: int
    sudden_death_life: int
    move_mm: float
    action: Ability
    reach_mm: float
    damage: int = 1
    healing: int = 1
    price: int = 5

    @property
    def title(self) -> str:
        return " ".join(word.capitalize() for word in self.name.split())

    @property
    def fights(self) -> bool:
        return self.action in (Ability.ATTACK, Ability.SHOOT)


@dataclass(frozen=True)
class Army:
    """What one player should draw: kinds by name, mines, and perhaps a fort."""

    soldiers: tuple[str, ...]
    mines: int = 0
    fort: bool = False


@dataclass(frozen=True)
class HouseRules:
    """Every rule that players may change. Lengths are in millimetres."""

    kinds: tuple[Kind, ...]
    soldiers: tuple[str, ...]
    mines: int = 0
    fort: bool = False
    sudden_death: bool = False

    units: Units = Units.INCHES
    coin_mm: float = PENNY_MM
    slack_mm: float = 3.0

    cross_radius_mm: float = MarkSizes.cross_radius_mm
    dash_radius_mm: float = MarkSizes.dash_radius_mm
    dash_mm: float = INCH_MM
    gap_mm: float = INCH_MM
    longest_dash_mm: float = 38.1
    dash_stray_mm: float = 3.0
    friendly_fire: bool = True
    limbs_count: bool = True
    arm_turns: int = 2

    mine_damage: int = 1
    fort_life: int = 7
    fort_healing: int = 2
    fort_shock: int = 1

    allowance: int = 30
    victor_bonus: int = 10
    mine_price: int = 2
    # None is no limit.
    most_carried_over: int | None = None
    largest_army: int | None = None

    @property
    def army(self) -> Army:
        """What each player draws, unless armies are bought in the store."""
        return Army(self.soldiers, self.mines, self.fort)

    @cached_property
    def mark_sizes(self) -> MarkSizes:
        return MarkSizes(self.cross_radius_mm, self.dash_radius_mm, self.friendly_fire, self.limbs_count)

    def kind(self, name: str) -> Kind | None:
        return next((kind for kind in self.kinds if kind.name == name.lower()), None)

    def kind_by_letter(self, letter: str, army: Iterable[str] | None = None) -> Kind | None:
        """Where kinds share a letter, the first that is in the army list, or else the first."""
        listed = set(self.soldiers if army is None else army)
        lettered = [kind for kind in self.kinds if kind.letter == letter.upper()]
        return min(lettered, key=lambda kind: kind.name not in listed, default=None)

    def starting_life(self, kind: Kind) -> int:
        return kind.sudden_death_life if self.sudden_death else kind.life

    def show_distance(self, distance_mm: float) -> str:
        """A distance as the players' ruler gives it: "4.1 in", "7.6 cm"."""
        if math.isinf(distance_mm):
            return "anywhere"
        return f"{round(distance_mm / self.units.mm, 1):g} {self.units}"
