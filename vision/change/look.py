"""One photo of a battle: where it lies, what to keep of it, and what it adds."""

from dataclasses import dataclass, replace

import numpy as np

from rules.battle import Battle
from rules.referee.change import Change
from rules.referee.seen import CERTAIN
from vision.change.align import align
from vision.change.difference import covered, difference
from vision.change.news import read_change
from vision.change.snapshot import Snapshot
from vision.errors import Unreadable
from vision.page import Page
from vision.page.quality import expect_a_fair_photo
from vision.read.networks import ink_maps
from vision.read.sheet import Reading, error_mm


@dataclass(frozen=True)
class Look:
    page: Page  # in the battle's frame
    snapshot: Snapshot
    change: Change


def first_look(reading: Reading) -> Snapshot:
    return Snapshot(reading.maps.flat, reading.page.corners_mm, reading.maps)


def next_look(page: Page, last: Snapshot, battle: Battle) -> Look:
    """Raises Unreadable if the photo is of another sheet, blurred or covered."""
    expect_a_fair_photo(page)
    aligned = align(page, last)
    changed = difference(aligned, last)
    # What a finger hides now must not look new when it is lifted.
    ink = replace(
        aligned.ink, pixels=np.where(changed.hidden[..., None], aligned.old_ink, aligned.ink.pixels)
    )
    maps = ink_maps(ink)
    change = read_change(maps, last.maps, changed, battle, error_mm(page))
    # A sheet of white paper hides soldiers as an eraser would, but nobody rubs out two at once.
    if sum(chance >= CERTAIN for chance in change.erased.values()) > len(change.drawn) + 1:
        raise covered()
    return Look(aligned.page, Snapshot(ink, last.corners_mm, maps), change)


def look_anyway(page: Page, last: Snapshot, battle: Battle) -> tuple[Look, str | None]:
    """For a photo that the players vouch for. If it is not fit to read, nothing is new, and this says why."""
    try:
        return next_look(page, last, battle), None
    except Unreadable as error:
        aligned = align(page, last)
        return Look(
            aligned.page, Snapshot(aligned.ink, last.corners_mm), Change(error_mm=error_mm(page))
        ), str(error)
