"""Reads one photo of a battle."""

from dataclasses import replace

from rules.house import HouseRules
from rules.record import Record
from rules.referee.fresh_sheet import mismatch_score
from rules.referee.one_army import with_unseen_army
from vision.change.align import page_turned_round
from vision.decode import Photo
from vision.read.ink import flat_ink
from vision.read.networks import ink_maps
from vision.read.sheet import Reading, read_photo, read_sheet


def turned_round(reading: Reading, rules: HouseRules) -> Reading:
    """The same photo, read with the other half as north."""
    page = page_turned_round(reading.page)
    maps = ink_maps(flat_ink(page))
    return Reading(page, reading.scale, maps, read_sheet(page, maps, rules))


def fresh_reading(photo: Photo, record: Record, *, one_army: bool = False) -> Reading:
    reading = read_photo(photo, record.rules, one_army=one_army)
    return facing_the_battle(reading, record, one_army=one_army)


def facing_the_battle(reading: Reading, record: Record, *, one_army: bool = False) -> Reading:
    """A fresh sheet, read whichever way round fits the battle better."""
    either_way = [reading, turned_round(reading, record.rules)]
    if one_army:
        either_way = [replace(each, sheet=with_unseen_army(each.sheet, record.battle)) for each in either_way]
    return min(either_way, key=lambda each: mismatch_score(record.battle, each.sheet))
