"""Values that a person gives, described as data for a form. Each reads JSON and typed text alike."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from rules.side_games.errors import SideError
from rules.text import name_fault, quoted, suggest

Json = dict[str, Any]


@dataclass(frozen=True)
class _Field:
    name: str
    label: str


@dataclass(frozen=True)
class Number(_Field):
    """Asks for a whole number within bounds."""

    least: int
    most: int
    default: int | None = None

    def read(self, given: object) -> int:
        digits = re.sub(r",(?=\d{3}\b)", "", str(given).strip())
        if not re.fullmatch(r"[-+]?\d{1,18}", digits) or not self.least <= int(digits) <= self.most:
            allowed = f"Give a whole number from {self.least:,} to {self.most:,}"
            if self.least == self.most:
                allowed = f"It can only be {self.least:,}"
            raise SideError(f"{quoted(given)} will not do. {allowed}.")
        return int(digits)


@dataclass(frozen=True)
class Flag(_Field):
    """Asks for yes or no."""

    default: bool = False

    def read(self, given: object) -> bool:
        word = str(given).strip().lower()
        if word in ("true", "yes", "y", "on", "1"):
            return True
        if word in ("false", "no", "n", "off", "0"):
            return False
        raise SideError(f"{quoted(given)} will not do. Answer yes or no.")


@dataclass(frozen=True)
class Name(_Field):
    """May be left empty only where `optional`."""

    default: str
    optional: bool = False

    def read(self, given: object) -> str:
        if not isinstance(given, str):
            raise SideError(f"{quoted(given)} will not do. Give the name as text.")
        name = given.strip()
        fault = None if self.optional and not name else name_fault(name)
        if fault:
            raise SideError(f"{quoted(given)} will not do: {fault}.")
        return name


@dataclass(frozen=True)
class Pick:
    """One of a choice's options."""

    value: str
    label: str


@dataclass(frozen=True)
class Choice(_Field):
    """Asks for one of some options."""

    choices: tuple[Pick, ...]
    default: str | None = None

    def read(self, given: object) -> str:
        return _match(given, [pick.value for pick in self.choices])


@dataclass(frozen=True)
class Several(_Field):
    """Some of `choices`. A value listed twice may be taken twice."""

    choices: tuple[Pick, ...]
    least: int
    most: int

    @property
    def default(self) -> tuple[str, ...] | None:
        return None if self.least else ()

    def read(self, given: object) -> list[str]:
        values = [pick.value for pick in self.choices]
        words = _split(given, values)
        if len(words) < self.least:
            raise SideError(f"Choose at least {self.least} first.")
        if len(words) > self.most:
            allowed = f"You can choose only {self.most}" if self.most else "There are none to choose"
            raise SideError(f"You chose {len(words)}. {allowed}.")
        taken = [_match(word, values) for word in words]
        for value in Counter(taken) - Counter(values):
            raise SideError(f"Take at most {values.count(value)} of {quoted(value)}.")
        return taken


@dataclass(frozen=True)
class Dice(_Field):
    """One face for each die, in order."""

    dice: tuple[tuple[str, ...], ...]
    default: None = None

    def read(self, given: object) -> list[str]:
        words = _split(given, [face for die in self.dice for face in die])
        if len(words) != len(self.dice):
            raise SideError(f"You gave {len(words)}. Give {len(self.dice)}: one face for each die.")
        for word, die in zip(words, self.dice, strict=True):
            if word.upper() not in die:
                raise SideError(f"That die has no {quoted(word)}. Its faces are {' '.join(die)}.")
        return [word.upper() for word in words]


Field = Number | Flag | Name | Choice | Several | Dice


def picks(values: Iterable[object]) -> tuple[Pick, ...]:
    """Choices that are their own labels."""
    return tuple(Pick(str(value), str(value)) for value in values)


def describe(field: Field) -> Json:
    """A field as JSON. Its `kind` is the class's name, so that name is public."""
    return {"kind": type(field).__name__.lower(), **asdict(field), "default": field.default}


def read_fields(fields: Sequence[Field], given: Mapping[str, object]) -> Json:
    """A checked value for every field, with defaults for those left out."""
    names = [field.name for field in fields]
    for name in given:
        if name not in names:
            advice = suggest(str(name), names) if names else "Leave it out."
            raise SideError(f"There is no {quoted(name)} here. {advice}")
    values = {}
    for field in fields:
        value = given.get(field.name, field.default)
        if value is None:
            raise SideError(f"{field.label}: this is missing. Give {quoted(field.name)}.")
        try:
            values[field.name] = field.read(value)
        except SideError as error:
            raise SideError(f"{field.label}: {error}") from None
    return values


def _match(given: object, values: Sequence[str]) -> str:
    for value in values:
        if value.lower() == str(given).strip().lower():
            return value
    raise SideError(f"{quoted(given)} is not a choice. Choose from: {', '.join(dict.fromkeys(values))}.")


def _split(given: object, values: Sequence[str]) -> list[str]:
    if isinstance(given, list | tuple):
        return [str(word) for word in given]
    # One-letter values need no spaces: "EE22H".
    return re.findall(r"[^\s,+]" if all(len(value) == 1 for value in values) else r"[^\s,+]+", str(given))
