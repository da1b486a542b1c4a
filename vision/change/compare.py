"""One photo of a battle: where it lies, what to keep of it, and what it adds."""

from dataclasses import dataclass, replace

import numpy as np

from rules.battle import Battle
from rules.referee.observed import CERTAIN, Change
from vision.change.align import align
from vision.change.difference import covered, difference
from vision.change.read_change import read_change
from vision.change.snapshot import Snapshot
from vision.errors import Unreadable
from vision.page import Page
from vision.page.landing import usual_error_mm
from vision.page.quality import check_photo_quality
from vision.read.networks import ink_maps
from vision.read.sheet import Reading


@dataclass(frozen=True)
class Comparison:
    page: Page  # in the battle's frame
    snapshot: Snapshot
    change: Change
    trouble: str | None = None  # why a forced photo could not be read


def snapshot_of(reading: Reading) -> Snapshot:
    """The ink of a whole sheet, for the next photo to be laid on."""
    return Snapshot(reading.maps.flat, reading.page.corners_mm, reading.maps)


def compare_with_last(page: Page, last: Snapshot, battle: Battle, *, forced: bool = False) -> Comparison:
    """Lays a page on the last photo's ink, and reads what is new.

    Raises Unreadable if the photo is of another sheet, blurred or covered. If the players have `forced`
    such a photo, nothing is new in it and `trouble` says why.
    """
    try:
        return _compare(page, last, battle)
    except Unreadable as error:
        if not forced:
            raise
        aligned = align(page, last)
        snapshot = Snapshot(aligned.ink, last.corners_mm)
        return Comparison(aligned.page, snapshot, Change(error_mm=usual_error_mm(page)), str(error))


def _compare(page: Page, last: Snapshot, battle: Battle) -> Comparison:
    check_photo_quality(page)
    aligned = align(page, last)
    changed = difference(aligned, last)
    # What a finger hides now must not look new when it is lifted.
    ink = replace(
        aligned.ink, pixels=np.where(changed.hidden[..., None], aligned.old_ink, aligned.ink.pixels)
    )
    maps = ink_maps(ink)
    change = read_change(maps, last.maps, changed, battle, usual_error_mm(page))
    # A sheet of white paper hides soldiers as an eraser would, but nobody rubs out two at once.
    if sum(chance >= CERTAIN for chance in change.erased.values()) > len(change.drawn) + 1:
        raise covered()
    return Comparison(aligned.page, Snapshot(ink, last.corners_mm, maps), change)
