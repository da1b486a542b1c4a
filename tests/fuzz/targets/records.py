"""A record is refused, or else can be told, and written and read back."""

import json
from contextlib import contextmanager
from pathlib import Path

from rules.record import RecordError, read_record, status_text, story, write_record

FIXTURES = Path(__file__).parents[2] / "fixtures"


@contextmanager
def target():
    records = [file.read_bytes() for file in sorted(FIXTURES.glob("record-*.json"))]
    yield [*records, *map(_unruled, records)], check


def check(data):
    try:
        record = read_record(data)
    except RecordError as error:
        str(error).encode()
        return False
    assert len(story(record)) >= len(record.entries)
    assert status_text(record.battle)
    assert read_record(write_record(record)).battle == record.battle
    return True


def _unruled(record):
    """Without its stored rulings, every turn goes through the rules again."""
    members = json.loads(record)
    for turn in members["turns"]:
        for key in ("ruling", "revised", "refused"):
            turn.pop(key, None)
    return json.dumps(members).encode()
