"""The ready-made sets of rules."""

import math
from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from rules.house.model import Ability, HouseRules, Kind

# Spelt out, since 3 * 25.4 is not 76.2 in floating point and records show these numbers.
_ONE_IN, _TWO_IN, _THREE_IN = 25.4, 50.8, 76.2

CLASSIC = HouseRules(
    kinds=(
        Kind("knight", "K", 5, 3, _ONE_IN, Ability.ATTACK, _THREE_IN),
        Kind("ninja", "N", 3, 2, _TWO_IN, Ability.ATTACK, _THREE_IN),
        Kind("archer", "A", 3, 2, _ONE_IN, Ability.SHOOT, math.inf),
        Kind("barbarian", "B", 5, 3, _ONE_IN, Ability.ATTACK, _TWO_IN, damage=2),
        Kind("bomber", "B", 3, 2, _ONE_IN, Ability.THROW, _THREE_IN),
        Kind("medic", "M", 3, 2, _ONE_IN, Ability.HEAL, _THREE_IN),
    ),
    soldiers=("knight", "knight", "ninja", "ninja", "archer"),
)

PRESETS: Mapping[str, HouseRules] = MappingProxyType(
    {
        "classic": CLASSIC,
        "starter": replace(CLASSIC, sudden_death=True, soldiers=("knight", "ninja", "archer")),
        "sudden-death": replace(CLASSIC, sudden_death=True),
        "everything": replace(
            CLASSIC, soldiers=tuple(kind.name for kind in CLASSIC.kinds), mines=3, fort=True
        ),
        "paper-war": HouseRules(
            kinds=(Kind("soldier", "S", 1, 1, 0.0, Ability.ATTACK, math.inf),),
            soldiers=("soldier",) * 5,
            limbs_count=False,
        ),
    }
)
