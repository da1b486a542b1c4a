"""A record from JSON, with every limit checked before the work is done."""

import json
from typing import Any

from pydantic import ValidationError

from rules.battle import IllegalSetup
from rules.house import RulesError, rules_from_table
from rules.record.bounded import first_fault_validator, has_too_many_values
from rules.record.entries import RecordError
from rules.record.limits import LARGEST_NUMBER, MAX_BYTES, MAX_KEYS, MAX_PIECES, MAX_TURNS, require_storable
from rules.record.log import Record
from rules.record.schema import DOCUMENT, FORMAT, Document
from rules.record.validation_messages import explain
from rules.text import decode_text, quoted

_OUTCOME_KEYS = ("allow", "ruling", "refused", "revised")
_VALIDATOR = first_fault_validator(DOCUMENT)


def read_record(data: bytes | str) -> Record:
    """Reads a record file.

    Raises RecordError. A turn with no stored ruling is ruled now, and skipped if it is refused.
    """
    if len(data) > MAX_BYTES:
        raise RecordError(
            "This is over 20 MB, too large for a battle record. Check that it is the right file."
        )
    document = _validate(_parse(data if isinstance(data, str) else decode_text(data)))
    try:
        rules = rules_from_table(document.rules)
        record = Record.begin(document.setup(rules), rules, waive=document.waived)
    except RulesError as error:
        raise RecordError(f"In the record's rules, {error}") from None
    except IllegalSetup as error:
        way_out = ' To play it anyway, add "waived": true.' * all(fault.allowable for fault in error.problems)
        raise RecordError(f"The set-up is against the rules. {error}{way_out}") from None
    return record.extended(document.turns)


def _parse(text: str) -> dict[str, Any]:
    if not text.lstrip().startswith("{"):
        raise RecordError('This is not a battle record. A record is JSON that begins {"format": 1.')
    if has_too_many_values(text):
        raise RecordError("This holds far more than any battle record. Check that it is the right file.")
    try:
        members: dict[str, Any] = json.loads(
            text, object_pairs_hook=_object, parse_float=_number, parse_int=_number, parse_constant=_number
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(
            f"The JSON is broken at {place} ({error.msg}). Mend it, or save it again."
        ) from None
    except RecursionError:
        raise RecordError("This is not a battle record: its JSON is nested too deeply.") from None
    return members


def _number(digits: str) -> float:
    number = float(digits)
    if not abs(number) <= LARGEST_NUMBER:
        require_storable(number)
    # JSON has one kind of number: 3.0 is as good a life as 3.
    return int(number) if number.is_integer() else number


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MAX_KEYS:
        raise RecordError(f"This is not a battle record: it has {len(pairs):,} keys in one place.")
    members = {}
    for key, value in pairs:
        if key in members:
            raise RecordError(f"{quoted(key)} is given twice in one place. Keep one.")
        if isinstance(value, str):
            require_storable(value)
        members[key] = value
    # A body is usually one polyline, but may be a list of them as arms and legs are.
    match members.get("body"):
        case [[int() | float(), *_], *_] as polyline:
            members["body"] = [polyline]
    return members


def _validate(members: dict[str, Any]) -> Document:
    match members.get("format"):
        case int(version) if version > FORMAT:
            raise RecordError(f"This record is in format {version}. Upgrade Foldwar to read it.")
        case version if version != FORMAT:
            raise RecordError(f'This is not a battle record: it needs "format": {FORMAT}, as a number.')
    if isinstance(turns := members.get("turns"), list):
        if len(turns) > MAX_TURNS:
            raise RecordError(f"This record has {len(turns):,} turns. Cut it to {MAX_TURNS:,} or fewer.")
        members["turns"] = list(map(_nest_item, turns))
    for key in ("soldiers", "mines", "forts"):
        if isinstance(pieces := members.get(key), list) and len(pieces) > MAX_PIECES:
            raise RecordError(f"This record has {len(pieces):,} {key}, which no sheet holds. Check the file.")
    try:
        document: Document = _VALIDATOR.validate_json(json.dumps(members))
    except ValidationError as error:
        raise RecordError(explain(error)) from None
    return document


def _nest_item(turn: object) -> object:
    if not isinstance(turn, dict):
        return turn
    return {key: turn.pop(key) for key in _OUTCOME_KEYS if key in turn} | {"item": turn}
