"""House rules as keys and values: what a TOML file, a record or a form holds."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from typing import Any, Protocol

from rules.house.model import MAX_SOLDIERS_A_SIDE, Ability, HouseRules, Kind, Units
from rules.house.presets import CLASSIC, PRESETS
from rules.house.values import (
    Choice,
    KindNames,
    Length,
    Letter,
    Limit,
    RulesError,
    Whole,
    kind_name,
    plain_word,
)
from rules.text import quoted, suggest

_MAX_KINDS = 100
# As the written kinds have it: five lives become three, and three become two.
_SUDDEN_DEATH_SHARE = 0.6


class _Reader(Protocol):
    def read(self, typed: object, units: Units) -> Any: ...  # noqa: ANN401


_SWITCH = Choice({"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False})
_UNITS = Choice(
    dict.fromkeys(("in", "inches"), Units.INCHES)
    | dict.fromkeys(("cm", "centimetres", "centimeters"), Units.CENTIMETRES)
)

# Each key is the name of its field, less "_mm".
_RULE_KEYS: Mapping[str, _Reader] = {
    "soldiers": KindNames(),
    "mines": Whole(0, 40),
    "fort": _SWITCH,
    "sudden_death": _SWITCH,
    "units": _UNITS,
    "coin": Length(5, 60),
    "slack": Length(0, 50),
    "cross_radius": Length(0, 50),
    "dash_radius": Length(0, 50),
    "dash": Length(5),
    "gap": Length(0),
    "longest_dash": Length(5, 1500),
    "dash_stray": Length(0),
    "friendly_fire": _SWITCH,
    "limbs_count": _SWITCH,
    "arm_turns": Whole(0, 99),
    "mine_damage": Whole(0, 99),
    "fort_life": Whole(1, 99),
    "fort_healing": Whole(0, 99),
    "fort_shock": Whole(0, 99),
    "allowance": Whole(0, 9999),
    "victor_bonus": Whole(0, 9999),
    "mine_price": Whole(0, 9999),
    "most_carried_over": Limit(0, 9999),
    "largest_army": Limit(1, MAX_SOLDIERS_A_SIDE),
}
_KIND_KEYS: Mapping[str, _Reader] = {
    "letter": Letter(),
    "life": Whole(1, 99),
    "sudden_death_life": Whole(1, 99),
    "move": Length(0, by_ruler=True),
    "action": Choice({ability.value: ability for ability in Ability}),
    "reach": Length(0, by_ruler=True),
    "damage": Whole(1, 99),
    "healing": Whole(1, 99),
    "price": Whole(0, 9999),
}


def rules_from_table(table: Mapping[str, object]) -> HouseRules:
    """A preset (classic, unless the table names another) with the table's changes."""
    typed = _known_keys(table, ("preset", "kinds", "in_play", *_RULE_KEYS))
    with _at("preset"):
        base = Choice(PRESETS).read(typed.pop("preset", "classic"), CLASSIC.units)
    with _at("units"):
        units = _UNITS.read(typed.get("units", base.units), base.units)
    kinds = _read_kinds(typed.pop("kinds", {}), base, units)
    with _at("in_play"):
        in_play = dict.fromkeys(KindNames().read(typed.pop("in_play", list(kinds)), units))
        _require_kinds(tuple(in_play), kinds)
    changes = _read_fields(typed, _RULE_KEYS, units)
    if "dash_mm" in changes:
        changes.setdefault(
            "longest_dash_mm", round(changes["dash_mm"] * base.longest_dash_mm / base.dash_mm, 6)
        )
    rules = replace(base, kinds=tuple(kinds[name] for name in in_play), **changes)
    with _at("soldiers"):
        _require_kinds(rules.soldiers, {kind.name: kind for kind in rules.kinds})
        if len(rules.soldiers) > MAX_SOLDIERS_A_SIDE:
            raise RulesError(f"an army has at most {MAX_SOLDIERS_A_SIDE} soldiers.")
    return rules


def rules_to_table(rules: HouseRules) -> dict[str, object]:
    """Every number spelt out, so that the table means the same if a preset ever changes.

    A limit that is not set is left out.
    """
    return {
        **_write_fields(rules, _RULE_KEYS),
        "in_play": [kind.name for kind in rules.kinds],
        "kinds": {kind.name: _write_fields(kind, _KIND_KEYS) for kind in rules.kinds},
    }


def reader_of(key: str) -> object:
    """What reads a rule's or a kind's key. A `Whole`, `Limit` or `Length` also says what values it takes."""
    return _RULE_KEYS.get(key) or _KIND_KEYS.get(key)


@contextmanager
def _at(*keys: str) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{'.'.join(keys)}: {error}", (*keys, *error.keys)) from None


def _known_keys(table: Mapping[str, object], keys: tuple[str, ...]) -> dict[str, object]:
    typed: dict[str, object] = {}
    for spelling, value in table.items():
        key = plain_word(spelling)
        if key in _RULE_KEYS and key not in keys:
            raise RulesError(f'"{key}" is a rule of the whole game. Move it above the first [kinds] heading.')
        if key not in keys:
            hint = "Put it under a heading like [kinds.knight]." if key in _KIND_KEYS else suggest(key, keys)
            raise RulesError(f"{quoted(spelling)} is not a setting here. {hint}")
        if key in typed:
            raise RulesError(f'"{key}" is set twice. Keep one.')
        typed[key] = value
    return typed


def _field(key: str, reader: _Reader) -> str:
    return f"{key}_mm" if isinstance(reader, Length) else key


def _read_fields(typed: Mapping[str, object], readers: Mapping[str, _Reader], units: Units) -> dict[str, Any]:
    fields = {}
    for key, value in typed.items():
        with _at(key):
            fields[_field(key, readers[key])] = readers[key].read(value, units)
    return fields


def _write_fields(source: HouseRules | Kind, readers: Mapping[str, _Reader]) -> dict[str, object]:
    table = {}
    for key, reader in readers.items():
        value = getattr(source, _field(key, reader))
        if value is None:
            continue
        if isinstance(reader, Length):
            value = "anywhere" if math.isinf(value) else f"{value:.12g} mm"
        elif isinstance(value, StrEnum):
            value = value.value
        table[key] = list(value) if isinstance(value, tuple) else value
    return table


def _read_kinds(tables: object, base: HouseRules, units: Units) -> dict[str, Kind]:
    if not isinstance(tables, Mapping) or not all(isinstance(table, Mapping) for table in tables.values()):
        raise RulesError("kinds: give each kind a heading of its own, like [kinds.dragon].")
    kinds = {kind.name: kind for kind in base.kinds}
    names = [kind_name(spelling) for spelling in tables]
    if len({*names, *kinds}) > _MAX_KINDS:
        raise RulesError(f"kinds: there can be at most {_MAX_KINDS}.")
    for name, table in zip(names, tables.values(), strict=True):
        with _at("kinds", name):
            if names.count(name) > 1:
                raise RulesError("this kind has two headings. Keep one.")
            fields = _read_fields(_known_keys(table, tuple(_KIND_KEYS)), _KIND_KEYS, units)
            if "life" in fields:
                fields.setdefault("sudden_death_life", math.ceil(fields["life"] * _SUDDEN_DEATH_SHARE))
            kinds[name] = replace(kinds[name], **fields) if name in kinds else _new_kind(name, fields, kinds)
    return kinds


def _new_kind(name: str, fields: dict[str, Any], known: Mapping[str, Kind]) -> Kind:
    if fields.get("action") is Ability.SHOOT:
        fields.setdefault("reach_mm", math.inf)
    needed = ("letter", "life", "move", "action", "reach")
    if missing := [key for key in needed if _field(key, _KIND_KEYS[key]) not in fields]:
        raise RulesError(f"a new kind needs {', '.join(missing)}. Is it a known kind? {suggest(name, known)}")
    return Kind(name, **fields)


def _require_kinds(names: tuple[str, ...], kinds: Mapping[str, Kind]) -> None:
    for name in names:
        if name not in kinds:
            raise RulesError(f"{quoted(name)} is not a kind in play. {suggest(name, kinds)}")
    if not any(kinds[name].fights for name in names):
        raise RulesError("at least one must be of a kind that can attack or shoot.")
