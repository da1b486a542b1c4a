"""How large a record may be."""

from dataclasses import fields, is_dataclass

from rules.record.entries import RecordError
from rules.text import UNPRINTABLE, quoted

MAX_BYTES = 20_000_000
MAX_TURNS = 5_000
# Of each kind of piece. More would not fit on a table, and each has its place checked.
MAX_PIECES = 1_000
# In one JSON object. Each that is unknown is a fault to describe.
MAX_KEYS = 1_000
# Each overrule plays the later turns again. Without a bound, a small file could take hours to read.
MAX_REWORKED_TURNS = 100_000
# Ten metres: beyond any sheet of paper, and beyond any count in the game.
LARGEST_NUMBER = 10_000


def require_storable(value: object) -> None:
    """Turns down what a record could not be read back with, in a value or anywhere inside it."""
    if isinstance(value, int | float):
        if not abs(value) <= LARGEST_NUMBER:
            raise RecordError(f"The number {value} is out of range. Keep within {LARGEST_NUMBER:,} of zero.")
    elif isinstance(value, str):
        if UNPRINTABLE.search(value):
            raise RecordError(f"The text {quoted(value)} holds a line break or control character. Remove it.")
    elif isinstance(value, tuple):
        for member in value:
            require_storable(member)
    elif is_dataclass(value):
        for field in fields(value):
            require_storable(getattr(value, field.name))
    elif value is not None:
        raise TypeError(f"A record holds tuples and plain numbers, not {type(value).__name__}")
