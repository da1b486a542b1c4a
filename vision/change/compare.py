"""One photo of a battle: where it lies, what to keep of it, and what it adds."""

from dataclasses import dataclass, replace

import numpy as np

from rules.record import Record
from rules.referee.observed import CERTAIN, Change
from vision.change.align import Aligned, align, on_grid, strength
from vision.change.covers import find_covers, hidden_by
from vision.change.difference import STRONG, covered, difference
from vision.change.folding import Folding, with_landings
from vision.change.masks import grown, outlines_mm, parts_touching
from vision.change.new_ink import NewInk
from vision.change.read_change import read_change
from vision.change.snapshot import Snapshot
from vision.decode import Photo
from vision.page import Page
from vision.page.landing import usual_error_mm
from vision.page.quality import check_photo_quality
from vision.read.ink import PAPER_LEVEL, flat_ink
from vision.read.refit import with_ink_cues
from vision.read.sheet import Reading

# About a head's worth of drawing, well inside a patch: the rim of a coin looks like a head too.
_LEAST_DRAWN_IN_SHADOW_PX, _INSIDE_MM = 150, 4.0
_CUT_OFF_NOTE = (
    "The first photo cut off a strip of the sheet, and nothing in it counts. "
    "To use all of it, carry on with a new photo as a fresh sheet."
)


@dataclass(frozen=True)
class Comparison:
    page: Page  # in the battle's frame
    snapshot: Snapshot
    change: Change
    trouble: str | None = None  # why a forced photo could not be read


def snapshot_of(reading: Reading) -> Snapshot:
    """The ink of a whole sheet, for the next photo to be laid on. Things that lie on it are left out."""
    ink, page = reading.maps.flat, reading.page
    nothing = np.zeros(ink.pixels.shape[:2], bool)
    covers = find_covers(on_grid(page, ink), page.corners_mm, nothing, nothing)
    whole = Snapshot(ink, page.corners_mm, reading.maps, folding=Folding.of_first_photo(page))
    # With no other photo to go by, a tinted shadow is known only by the drawings that show through it.
    if covers.any():
        covers &= ~parts_touching(
            covers, whole.drawn & ~grown(~covers, _INSIDE_MM), _LEAST_DRAWN_IN_SHADOW_PX
        )
    if not covers.any():
        return whole
    hidden = hidden_by(covers, (strength(ink.pixels) > STRONG) & ~whole.drawn)
    bare = replace(ink, pixels=np.where(hidden[..., None], np.uint8(PAPER_LEVEL), ink.pixels))
    return Snapshot(bare, page.corners_mm, unseen_mm=outlines_mm(hidden, ink), folding=whole.folding)


def compare_with_last(
    photo: Photo | Page, last: Snapshot, record: Record, *, forced: bool = False
) -> Comparison:
    """Lays a photo, or a page that the players placed, on the last photo's ink, and reads what is new.

    Raises Unreadable if there is no sheet, or if it is another sheet, blurred or covered. A photo that the
    players have `forced` is read however poor it is; if it is of another sheet, nothing is new in it and
    `trouble` says so.
    """
    aligned = align(photo, last)
    error_mm = usual_error_mm(aligned.own_page)
    if not forced:
        check_photo_quality(aligned.own_page)
    changed = difference(aligned, last)
    if changed.fault and not forced:
        raise changed.fault
    if changed.fault and changed.fault.reason == "other_sheet":
        snapshot = Snapshot(aligned.ink, last.corners_mm)
        return Comparison(aligned.page, snapshot, Change(error_mm=error_mm), str(changed.fault))
    ink = NewInk(changed, last, aligned.colours, record)
    change = read_change(ink, record, error_mm)
    # A sheet of white paper hides soldiers as an eraser would, but nobody rubs out two at once.
    if sum(chance >= CERTAIN for chance in change.erased.values()) > len(change.drawn) + 1:
        if not forced:
            raise covered()
        change = replace(change, erased={})
    if aligned.shows_more_paper:
        change = replace(change, notes=(*change.notes, _CUT_OFF_NOTE))
    own = _folding_in(aligned, last)
    folding = last.folding.joined(own)
    change, page = with_landings(change, aligned.page, own, folding)
    return Comparison(page, replace(ink.snapshot(), folding=folding), change)


def _folding_in(aligned: Aligned, last: Snapshot) -> Folding:
    """How this photo alone says that the halves lie on each other. The known heads help to fit it."""
    page = aligned.own_page
    circles = [
        replace(each, centre=aligned.page.to_model_mm(each.centre[None])[0] * page.scale)
        for each in last.circles
    ]
    return Folding.seen_in(aligned.page, with_ink_cues(page, flat_ink(page), circles))
