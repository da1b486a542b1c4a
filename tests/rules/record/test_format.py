import json
import random
from typing import get_args

import pytest

from rules.battle import AttackAction, turns
from rules.battle.events import Event
from rules.house import PRESETS
from rules.record import (
    Entry,
    LogItem,
    Overrule,
    Record,
    RecordError,
    TakeBack,
    read_record,
    story,
    write_record,
)
from tests.fixtures import FIXTURES, UNDONE
from tests.rules.battle.drawing import lives
from tests.rules.battle.random_play import random_action, random_setup

PLAIN = (FIXTURES / "record-1-plain.json").read_text(encoding="utf-8")
FULL = (FIXTURES / "record-1-full.json").read_text(encoding="utf-8")


def test_a_plain_record_is_ruled_as_it_is_read_and_a_refused_turn_is_skipped():
    record = read_record(PLAIN)
    assert (lives(record.battle), list(record.refused)) == ({"s1": 3, "s2": 2, "n1": 2, "n2": 2}, [3])
    assert read_record(write_record(record)) == record


def test_a_full_record_is_read_and_written_without_loss():
    record = read_record(FULL)
    assert lives(record.battle) == {"s1": 3, "s2": 1, "s3": 2, "n1": 2, "n2": 0, "n3": 0}
    assert (record.battle.result, record.rules.kind("dragon").damage) == ("south", 3)
    assert json.loads(write_record(record)) == json.loads(FULL)


def test_the_full_record_guards_every_kind_of_entry_and_event():
    entries = read_record(FULL).entries + read_record(UNDONE).entries
    assert {type(entry.item) for entry in entries} == set(get_args(LogItem))
    assert {type(event) for entry in entries if entry.ruling for event in entry.ruling.events} == set(
        get_args(Event)
    )


def test_a_release_that_rules_differently_cannot_change_an_old_battle(monkeypatch):
    written = write_record(read_record(PLAIN))
    before = [read_record(text).battle for text in (PLAIN, written, FULL)]
    monkeypatch.setattr(turns, "attack_events", lambda battle, blow: [])
    monkeypatch.setattr(turns, "check", lambda battle, action: None)
    now = [read_record(text).battle for text in (PLAIN, written, FULL)]
    assert [old == new for old, new in zip(before, now, strict=True)] == [False, True, True]


@pytest.mark.parametrize("seed", range(8))
def test_a_record_of_random_play_and_corrections_replays_to_the_same_battle(seed):
    chance = random.Random(seed)
    record = Record.begin(random_setup(chance), PRESETS["sudden-death"])
    for _ in range(120):
        item, roll = random_action(chance, record.battle), chance.random()
        blows = [step.turn for step in record.steps if isinstance(step.action, AttackAction)]
        if blows and roll < 0.1:
            item = TakeBack() if roll < 0.05 else Overrule(chance.choice(blows), ())
        record = record.extended([Entry(item, allow=roll > 0.8)])
    assert read_record(write_record(record)) == record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_by_notepad_reads_the_same(encoding):
    assert read_record(PLAIN.replace("\n", "\r\n").encode(encoding)) == read_record(PLAIN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "Upgrade Foldwar"),
        ('"format": 1,', "", 'needs "format": 1'),
        ('"format": 1,', '"format": 1', "broken at line 1"),
        ('"first": "south"', '"first": "south", "first": "north"', "given twice"),
        ('"first": "south"', '"first": "east"', "first: \"east\" will not do.*'north' or 'south'"),
        ("sudden_death", "suden_death", 'rules.*Did you mean "sudden_death"'),
        ("[27, 79]", "[NaN, 79]", "out of range"),
        ("[27, 79]", "[1e999, 79]", "out of range"),
        ("[27, 79]", "[27]", "turn 1, attack, at: a point is two numbers"),
        ("[27, 79]", '["27", 79]', "valid number"),
        (', "at": [27, 79]', "", 'turn 1, attack: "at" is missing'),
        ('"do": "pass"', '"do": "pas"', 'turn 7.*Did you mean "pass"'),
        ('"do": "pass"', "", 'turn 7: "do" is missing'),
        ('"base": true', '"bsae": true', 'turn 8.*Did you mean "base"'),
        ('"medic"', '"medik"', 'Did you mean "medic"'),
        ('"s2"', '"\\u001b[2J"', "control character"),
        ("[-50, 60]", "[-50, 6]", 'touches the crease.*"waived": true'),
        (
            '"do": "pass"',
            '"do": "pass", "ruling": {"events": [{"event": "missed", "by": "x"}]}',
            "does not fit",
        ),
        ('{"do": "pass"},', '{"do": "pass"},' * 5000, "Cut it to 5,000"),
        ('"south"', "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named_with_what_to_do(old, new, message):
    with pytest.raises(RecordError, match=message):
        read_record(PLAIN.replace(old, new))


def test_a_whole_number_may_be_written_with_a_point():
    assert read_record(FULL.replace('"life": 1,', '"life": 1.0,')) == read_record(FULL)


def test_a_file_over_20_mb_is_turned_down():
    with pytest.raises(RecordError, match="20 MB"):
        read_record(PLAIN + " " * 20_000_000)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def damaged(chance, text):
    document = json.loads(text)
    holder, key = chance.choice(list(places(document)))
    holder[key] = chance.choice(
        [None, True, -1, 0, 2.5, 9999, "", "n1", "m1", "f1", "draw", [], [[]], [[0, 0]], {}]
    )
    if chance.random() < 0.2:
        del holder[key]
    return json.dumps(document)


@pytest.mark.parametrize("text", [PLAIN, FULL], ids=["plain", "full"])
def test_a_damaged_record_is_read_or_explained_but_never_crashes(text):
    chance, read, explained = random.Random(0), 0, 0
    for _ in range(150):
        try:
            story(read_record(damaged(chance, text)))
            read += 1
        except RecordError as error:
            explained += str(error).endswith((".", "?"))
    assert read + explained == 150
    assert min(read, explained) >= 10
