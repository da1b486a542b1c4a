"""Reading a sheet with one army on it."""

from dataclasses import replace

import pytest

from rules.house import CLASSIC
from samples.generator.battle import PaperBattle
from tests.benchmarks.half_empty import watch
from tests.vision.photos import SMALL_PHONE, TIDY
from vision.decode import Photo
from vision.errors import Unreadable
from vision.read.sheet import read_photo


def test_turns_are_read_as_well_with_one_half_empty():
    full, half_empty = (watch(40, empty, 2, TIDY, SMALL_PHONE) for empty in (False, True))
    assert (half_empty["read right"], full["read right"]) == (2, 2)


def test_the_ruling_on_an_empty_half_is_not_ink():
    counts = watch(7, True, 3, TIDY, SMALL_PHONE)
    assert (counts["read right"], counts["warned"]) == (3, 0)


def test_a_lone_soldier_is_a_battle_only_against_the_robot():
    rules = replace(CLASSIC, soldiers=("knight",))
    photo = Photo(PaperBattle(40, rules, TIDY).shot(SMALL_PHONE, north_empty=True).pixels)
    assert len(read_photo(photo, rules, one_army=True).sheet.soldiers) == 1
    with pytest.raises(Unreadable, match="no battle"):
        read_photo(photo, rules)
