"""A record as JSON."""

import json
from dataclasses import fields
from typing import TYPE_CHECKING

from rules.record.bounded import has_too_many_values
from rules.record.entries import RecordError
from rules.record.limits import MAX_BYTES
from rules.record.log import Record
from rules.record.schema import document_fields, json_name

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_TAGS = ("do", "event")


def write_record(record: Record) -> str:
    """The record as JSON, with a line for each piece and turn so that a person can edit it."""
    members = []
    for key, value in document_fields(record).items():
        if key in ("soldiers", "mines", "forts", "turns") and isinstance(value, tuple) and value:
            members.append(f'"{key}": [\n  ' + ",\n  ".join(map(_dump, value)) + "\n ]")
        else:
            members.append(f'"{key}": {_dump(value)}')
    text = "{\n " + ",\n ".join(members) + "\n}\n"
    if len(text) > MAX_BYTES or has_too_many_values(text):
        raise RecordError("This battle is too large for a record. Start a new battle from here.")
    return text


def _dump(value: object) -> str:
    # Only ASCII is written, so the text survives whatever encoding it is saved in.
    return json.dumps(value, default=_as_object, allow_nan=False)


def _as_object(value: "DataclassInstance") -> dict[str, object]:
    members = {tag: getattr(value, tag) for tag in _TAGS if hasattr(value, tag)}
    for field in fields(value):
        member = getattr(value, field.name)
        if field.name == "item":
            members |= _as_object(member)
        elif field.name == "body" and len(member) == 1 and member[0]:
            members["body"] = member[0]
        elif member != field.default or (field.name == "radius_mm" and member is not None):
            members[json_name(field.name)] = member
    return members
