"""What is new in a photo, read twice: alone on clean paper, and among all the rest."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from rules.record import Record
from rules.referee.observed import BELIEVED
from vision.arrays import Mask, Points
from vision.change.align import strength
from vision.change.blots import Blot, find_blots, inside_rims
from vision.change.difference import Difference
from vision.change.known_ink import limbs_of, marks_and_forts_of
from vision.change.masks import grown, parts_touching
from vision.change.snapshot import Snapshot
from vision.geometry import sample
from vision.page import FlatSheet
from vision.read.circles import SPOKES, Circle, find_circles
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps, ink_maps

# How far from a stroke it still counts as being, and how much paper round a change is renewed with it.
_NEAR_MM, _RENEWED_MM = 0.7, 1.7
# Shares of a head that new ink covers: from the first it may be crossed out, and at the second it surely is.
_SOME_INK, _MUCH_INK = 0.12, 0.4
# New ink in this share of three quarters of a head is no small X or passing dash.
_INK_IN_A_QUARTER, _SURE_BY_INK_ALONE = 0.2, 0.6
# Shares of a head's ring that are gone: from the first it may be rubbed out, and at the second it surely is.
_RING_LOST = (0.2, 0.7)
# The network's chance from which ink is a life or a letter, if it is this near to a head's middle.
_WRITING, _BESIDE_MM = 0.25, 27.0
_LIFE_MM = 3.0  # about half the height of a digit
# A scribble that shows a limb to be hurt has this share of its ink close by the limb.
_ON_A_LIMB = 0.3
# A mark's darkness is that of this percentile of its points, against the paper on rings this far round it.
_DARK_PERCENTILE, _PAPER_RINGS_MM = 20, (6.0, 7.5)


class NewInk:
    """The ink that one photo adds to the last, and what became of the old."""

    def __init__(self, changed: Difference, last: Snapshot, colours: FlatSheet, record: Record) -> None:
        self.changed, self.last, self._colours, self._record = changed, last, colours, record
        self._limbs = limbs_of(record, last.ink)
        self.alone = ink_maps(changed.new_ink())
        self.blots = find_blots(changed, self.alone)
        self.near_new = grown(changed.new, _NEAR_MM)
        self._lost = changed.lost & ~inside_rims(self.blots, changed.new)
        self._near_lost = grown(self._lost, _NEAR_MM)
        self.among = ink_maps(self._whole_sheet())

    def snapshot(self) -> Snapshot:
        """All that is now known to be on the sheet, for the next photo to be laid on."""
        unseen = self.last.unseen & self.changed.hidden
        return Snapshot.of(self.among, self.last.corners_mm, unseen)

    def share(self, mask: Mask, points_mm: Points) -> float:
        """The share of these points that lie in a mask."""
        points_px = self.changed.ink.to_px(points_mm).reshape(1, -1, 2)
        return float(sample(mask.view(np.uint8), points_px).mean())

    def struck(self, head: Circle) -> float:
        """The chance that a head is newly crossed out."""
        inside = head.centre + SPOKES * (np.linspace(0.2, 0.9, 6) * head.radius_mm)[:, None, None]
        inked = self.share(self.near_new, inside)
        quarters = sorted(self.share(self.near_new, quarter) for quarter in np.split(inside[3:], 4, axis=1))
        by_ink = _SURE_BY_INK_ALONE * min(1.0, quarters[1] / _INK_IN_A_QUARTER) * min(1.0, inked / _MUCH_INK)
        by_network = _struck_share(self.among, head) - _struck_share(self.last.maps, head) / 2
        return min(1.0, inked / _SOME_INK) * max(by_network, by_ink)

    def erased(self, head: Circle) -> float:
        """The chance that a head is newly rubbed out."""
        ring = self.share(self._near_lost, head.centre + SPOKES * (head.radius_mm + 0.3))
        return float(np.interp(ring, _RING_LOST, [0, 1]))

    def is_in_a_crossing_out(self, at: Points, radius_share: float) -> bool:
        return any(math.dist(head.centre, at) < radius_share * head.radius_mm for head in self._crossed_out)

    def is_bookkeeping(self, blot: Blot) -> bool:
        """Whether it writes or strikes out a life, crosses out a head, or scribbles on a hurt limb."""
        points_mm = self.changed.ink.to_mm(blot.points_px)[None]
        old_writing, new_writing = (
            max(maps.at(layer, points_mm).max() for layer in (Layer.LIFE, Layer.LETTER)) > _WRITING
            for maps in (self.last.maps, self.among)
        )
        beside_a_head = any(math.dist(head, blot.centre_mm) < _BESIDE_MM for head in self._heads_to_write_by)
        # No life is written as a dot, though one may be blotted out by it.
        writes = new_writing and beside_a_head and not blot.is_dot
        return bool(old_writing or writes) or self.is_in_a_crossing_out(blot.centre_mm, 1.2)

    def is_on_a_limb(self, blot: Blot) -> bool:
        return self.share(self._limbs, self.changed.ink.to_mm(blot.points_px)) > _ON_A_LIMB

    def was_unseen(self, at: Points) -> bool:
        """Whether no earlier photo showed this spot."""
        return self.share(self.last.unseen, at) > 0

    def darkness_of(self, points_mm: Points) -> float:
        """The share of the light that a small mark's (n, 2) points take in the photo itself."""
        around_mm = points_mm.mean(axis=0) + SPOKES * np.array(_PAPER_RINGS_MM)[:, None, None]
        own, around = (
            sample(self._colours.pixels, self._colours.to_px(mm)).mean(axis=-1)
            for mm in (points_mm[None], around_mm)
        )
        return float(1 - np.percentile(own, _DARK_PERCENTILE) / max(np.percentile(around, 70), 1))

    def added_share(self, points_mm: Points) -> float:
        """The share of the ink at these (n, 2) points that was not there before."""
        before, now = (
            float(strength(sample(ink.pixels, ink.to_px(points_mm)[None])).mean())
            for ink in (self.last.ink, self.changed.ink)
        )
        return max(1 - before / max(now, 1), 0)

    @cached_property
    def _heads_to_write_by(self) -> list[Points]:
        """Players write only beside a new figure, a wounded soldier, or one whose life they struck out."""
        battle, maps = self._record.battle, self.last.maps
        changed = self.near_new | self._near_lost
        lives = maps.peaks(maps.layers[Layer.LIFE], _WRITING, _LIFE_MM)
        struck_lives = [at for at, _ in lives if self.share(changed, at + SPOKES * _LIFE_MM / 2) > _SOME_INK]
        rewritten = [
            np.array(soldier.figure.head)
            for soldier in battle.soldiers
            if soldier.life < battle.full_life(soldier.id)
            or any(math.dist(soldier.figure.head, at) < _BESIDE_MM for at in struck_lives)
        ]
        return [*rewritten, *(circle.centre for circle in find_circles(self.alone))]

    @cached_property
    def _crossed_out(self) -> list[Circle]:
        return [circle for circle in self.last.circles if self.struck(circle) > BELIEVED]

    def _whole_sheet(self) -> FlatSheet:
        """The remembered ink, renewed only where it has changed, so that errors of alignment never add up.

        Drawings and marks that are missing are remembered unless a head was rubbed out with them: glare or a
        scrap of paper may hide them now, and they must not look new when they show again.
        """
        changed, last = self.changed, self.last
        heads = [circle for circle in last.circles if self.erased(circle) <= BELIEVED]
        rubbed_heads = [circle for circle in last.circles if self.erased(circle) > BELIEVED]
        rubbed_out = parts_touching(grown(self._lost, _RENEWED_MM), last.discs(rubbed_heads, _RENEWED_MM))
        worth_keeping = (
            last.discs(heads, _RENEWED_MM) | self._limbs | marks_and_forts_of(self._record, last.ink)
        )
        missing = grown(changed.lost & worth_keeping & ~rubbed_out, _RENEWED_MM)
        renewed = grown(changed.lost, _RENEWED_MM) | last.unseen | changed.is_better
        renewed = ((renewed & ~missing) | grown(changed.joined, _RENEWED_MM)) & ~changed.hidden
        return replace(last.ink, pixels=np.where(renewed[..., None], changed.ink.pixels, last.ink.pixels))


def standing_peak(maps: NetworkMaps, circle: Circle) -> float:
    return float(maps.at(Layer.HEAD, circle.centre) + maps.at(Layer.MINE, circle.centre))


def _struck_share(maps: NetworkMaps, circle: Circle) -> float:
    struck = float(maps.at(Layer.STRUCK_HEAD, circle.centre) + maps.at(Layer.STRUCK_MINE, circle.centre))
    return struck / (struck + standing_peak(maps, circle) + 0.02)
