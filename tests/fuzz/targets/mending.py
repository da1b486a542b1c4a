"""A mending is refused, or else leaves a sheet that can be scored and a battle that can be saved."""

import json
from contextlib import contextmanager
from dataclasses import asdict

from pydantic import ValidationError

from rules.battle import Attack
from rules.mending.battle import mend_battle
from rules.mending.editable import EditableBattle
from rules.mending.items import BadMending
from rules.mending.sheet import mend_sheet, things_on
from rules.record import RecordError, read_record, write_record
from rules.referee.rulings import rule_on
from rules.referee.verdict import verdict_on
from tests.rules.referee.table import RULES, assumed, battle, cross, mine, seen, sheet, soldier
from webapp.mending.bodies import _THINGS

_SHEET = sheet(soldier("a", 0, 50), soldier("b", 30, -60, "A"), mine("m", -40, -30), marks=[cross(30, 60)])
_BATTLE = EditableBattle(battle().add(Attack("sk", (-40, 60))), seen(cross(-50, -50)), after_turn=1)
_ADDED = [
    {"what": "soldier", "kind": "ninja", "life": 2, "at": [-70, 100], "body": [[[-70, 110], [-70, 125]]]},
    {"what": "mine", "at": [80, -20], "radius": 9},
    {"what": "fort", "outline": [[10, 100], [50, 100], [50, 130], [10, 130]]},
    {"what": "arrow", "dashes": [[[60, 60], [50, 110]]]},
    {"what": "cross", "at": [-35, 65]},
]


@contextmanager
def target():
    as_read = [list(map(asdict, things)) for things in (things_on(_SHEET, RULES), _BATTLE.things)]
    yield [json.dumps(things + added).encode() for things in as_read for added in ([], _ADDED)], check


def check(data):
    try:
        things = _THINGS.validate_json(data)
    except ValidationError:
        return False
    return _mends_the_sheet(things) | _mends_the_battle(things)


def _mends_the_sheet(things):
    try:
        mended = mend_sheet(_SHEET, things, RULES)
    except BadMending:
        return False
    rulings = [rule_on(mark, mended.pieces, mended.error_mm, RULES.mark_sizes) for mark in mended.marks]
    return bool(verdict_on(mended, rulings, RULES).text)


def _mends_the_battle(things):
    try:
        record, change = mend_battle(_BATTLE, things)
        record = assumed(record, change).record if change else record
    except (BadMending, RecordError):
        return False
    assert read_record(write_record(record)).battle == record.battle
    return True
