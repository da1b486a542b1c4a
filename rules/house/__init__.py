"""Kinds of soldier and every number in the game, as data."""

from rules.house.files import load_rules, rules_from_toml, rules_to_toml
from rules.house.model import MAX_SOLDIERS_A_SIDE, Ability, Army, HouseRules, Kind, Units
from rules.house.presets import CLASSIC, PRESETS
from rules.house.table import rules_from_table, rules_to_table
from rules.house.values import RulesError

__all__ = [
    "CLASSIC",
    "MAX_SOLDIERS_A_SIDE",
    "PRESETS",
    "Ability",
    "Army",
    "HouseRules",
    "Kind",
    "RulesError",
    "Units",
    "load_rules",
    "rules_from_table",
    "rules_from_toml",
    "rules_to_table",
    "rules_to_toml",
]
