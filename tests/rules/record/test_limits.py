"""A record is refused before work in proportion to its faults is done. The benchmark of refusals times it."""

import json

import pytest
from pydantic import ValidationError

from rules.record import RecordError, read_record
from rules.record.bounded import first_fault_validator
from rules.record.schema import DOCUMENT


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"mines": [{}] * 1_000_000}, "far more than any"),
        ({"mines": [{"at": [0, 50]}] * 1_001}, "1,001 mines"),
        (dict.fromkeys(map(str, range(1_000))), "1,001 keys"),
    ],
    ids=["values", "pieces", "keys"],
)
def test_too_much_is_refused_unread(members, message):
    with pytest.raises(RecordError, match=message):
        read_record(json.dumps({"format": 1} | members))


def test_only_the_first_fault_of_a_list_is_described():
    ink = {"item": {"do": "void_ink", "shape": "other", "ink": [["x"] * 100] * 100}}
    text = json.dumps({"format": 1, "sheet": [None] * 100, "soldiers": [], "turns": [ink] * 3})
    with pytest.raises(ValidationError) as raised:
        first_fault_validator(DOCUMENT).validate_json(text)
    assert raised.value.error_count() == 2
