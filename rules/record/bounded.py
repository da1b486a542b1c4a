"""Keeps the work of refusing a JSON file small, whatever the file holds."""

from typing import Any, cast

from pydantic import TypeAdapter
from pydantic_core import CoreSchema, SchemaValidator

# Each takes memory and time before it can be judged. A battle of 5,000 arrows has half as many.
MAX_VALUES = 1_000_000
# An object takes as much memory as this many values, even if it is empty.
_VALUES_AN_OBJECT = 5


def has_too_many_values(text: str, most: int = MAX_VALUES) -> bool:
    """Counts without parsing: a value follows a comma or a bracket."""
    return text.count(",") + text.count("[") + _VALUES_AN_OBJECT * text.count("{") > most


def first_fault_validator(adapter: TypeAdapter[Any]) -> SchemaValidator:
    """Returns a validator that leaves each list at its first fault. pydantic's own would describe them all.

    It does not reach inside a BaseModel, which keeps its own validator.
    """
    return SchemaValidator(cast("CoreSchema", _failing_fast(adapter.core_schema)))


def _failing_fast(schema: object) -> object:
    if isinstance(schema, list):
        return list(map(_failing_fast, schema))
    if not isinstance(schema, dict):
        return schema
    copy = {key: part if key == "default" else _failing_fast(part) for key, part in schema.items()}
    return copy | {"fail_fast": True} if schema.get("type") in ("list", "tuple") else copy
