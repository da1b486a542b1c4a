"""One value of a rules file, as a person might type it."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.house.model import Units
from rules.sheet import INCH_MM
from rules.text import name_fault, quoted, suggest

T = TypeVar("T")

_UNIT_MM = {
    **dict.fromkeys(("in", "inch", "inches", '"'), INCH_MM),
    **dict.fromkeys(("cm", "centimetre", "centimetres", "centimeter", "centimeters"), 10.0),
    **dict.fromkeys(("mm", "millimetre", "millimetres", "millimeter", "millimeters"), 1.0),
}
_NUMBER_AND_UNIT = re.compile(r"([-+]?\d*[.,]?\d+(?:e[-+]?\d+)?)\s*(\D*)")
_COMMA_OF_EITHER_MEANING = re.compile(r"[1-9]\d{0,2},\d{3}")


class RulesError(ValueError):
    """House rules that cannot be used. The message says what to change.

    `keys` lead to the setting at fault, where there is one: ("kinds", "dragon", "life").
    """

    def __init__(self, message: str, keys: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.keys = keys


def _typed_text(typed: object) -> str:
    """The same for full-width letters, and for accents typed apart from their letters."""
    return unicodedata.normalize("NFKC", str(typed)).strip()


def plain_word(text: object) -> str:
    """A key or a choice, whatever its letter case and however its words are joined."""
    return re.sub(r"[\s_-]+", "_", _typed_text(text).lower())


def _within(number: float, least: float, most: float, typed: object, unit: str = "") -> None:
    if not least <= number <= most:
        nearest = least if number < least else most
        raise RulesError(f"{quoted(typed)} is impossible. The nearest allowed is {nearest:g}{unit}.")


@dataclass(frozen=True)
class Whole:
    """Reads a whole number within bounds."""

    least: int
    most: int

    def read(self, typed: object, units: Units) -> int:
        found = re.fullmatch(r"([-+]?\d{1,18})(?:[.,]0{1,2})?", _typed_text(typed))
        if not found:
            raise RulesError(f"{quoted(typed)} is not a whole number from {self.least} to {self.most}.")
        _within(int(found[1]), self.least, self.most, typed)
        return int(found[1])


@dataclass(frozen=True)
class Limit:
    """A whole number, or None for "unlimited" or nothing at all."""

    least: int
    most: int

    def read(self, typed: object, units: Units) -> int | None:
        if plain_word(typed) in ("", "unlimited", "no_limit", "none"):
            return None
        return Whole(self.least, self.most).read(typed, units)


@dataclass(frozen=True)
class Length:
    """A bare number is in the players' units only `by_ruler`: "slack = 3" hardly means inches."""

    least_mm: float
    most_mm: float = 1000.0
    by_ruler: bool = False

    def read(self, typed: object, units: Units) -> float:
        text = _typed_text(typed).lower()
        if self.by_ruler and text == "anywhere":
            return math.inf
        found = _NUMBER_AND_UNIT.fullmatch(text[:100])
        if not found:
            anywhere = ' or "anywhere"' if self.by_ruler else ""
            raise RulesError(f'{quoted(typed)} is not a distance. Write one like "1.5 in", "4 cm"{anywhere}.')
        digits, unit = found[1], found[2].rstrip(".")
        if _COMMA_OF_EITHER_MEANING.fullmatch(digits):
            either = f"{digits.replace(',', '.')} or {digits.replace(',', '')}"
            raise RulesError(f"{quoted(typed)} could mean two things. Write {either}.")
        number = float(digits.replace(",", "."))
        if not unit and number and not self.by_ruler:
            raise RulesError(f'{quoted(typed)} needs a unit, as in "{digits} mm".')
        if unit and unit not in _UNIT_MM:
            raise RulesError(f"{quoted(unit)} is not a unit. {suggest(unit, ('in', 'cm', 'mm'))}")
        length_mm = round(number * _UNIT_MM[unit or units], 6)
        _within(length_mm, self.least_mm, self.most_mm, typed, " mm")
        return length_mm


@dataclass(frozen=True)
class Choice(Generic[T]):
    """Reads one of some named options."""

    options: Mapping[str, T]

    def read(self, typed: object, units: Units) -> T:
        for word, meaning in self.options.items():
            if plain_word(word) == plain_word(typed):
                return meaning
        raise RulesError(f"{quoted(typed)} is not a choice here. {suggest(str(typed), self.options)}")


class Letter:
    """Reads the one letter that is drawn in a head."""

    def read(self, typed: object, units: Units) -> str:
        letter = _typed_text(typed).upper()
        if len(letter) != 1 or not letter.isalpha():
            raise RulesError(f'{quoted(typed)} is not one letter. Write one like "D".')
        return letter


class KindNames:
    """Reads a list of kinds, such as an army."""

    def read(self, typed: object, units: Units) -> tuple[str, ...]:
        names: Iterable[object] = typed if isinstance(typed, list | tuple) else re.split("[,;]", str(typed))
        return tuple(map(kind_name, names))


def kind_name(typed: object) -> str:
    """A kind's name in its plain form. Raises RulesError if it cannot be one."""
    name = " ".join(_typed_text(typed).lower().split())
    if fault := name_fault(name):
        raise RulesError(f"{quoted(typed)} cannot name a kind: {fault}.")
    return name
