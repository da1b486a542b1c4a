"""Which ink is new, which is gone, and whether the photo is fit to say."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Image, Mask
from vision.change.align import Aligned, strength
from vision.change.covers import find_covers, hidden_by
from vision.change.masks import disc, grown, parts_touching
from vision.change.ruling import find_ruling
from vision.change.snapshot import Snapshot
from vision.errors import Unreadable
from vision.page import FlatSheet
from vision.page.quality import blurred
from vision.read.ink import PAPER_LEVEL, PX_PER_MM

# In levels of the ink map: a new stroke must reach the second somewhere, and is followed down to the first.
WEAK, STRONG = 14, 34
# Old ink may look this much stronger in another light without being new, or this much weaker and not be gone.
_LIGHTING_ALLOWANCE, _FADING_ALLOWANCE = 1.5, 0.42
# How far one photo's contrast is changed to suit another's, and on how much shared ink at the least.
_GAINS, _LEAST_SHARED_PX = (0.4, 3.0), 100
# The blurs that are tried on the sharper photo, until it is at most this much sharper than the other.
_BLURS_PX, _AS_SHARP = (0.7, 1.1, 1.6), 1.25
_LEAST_SHARPNESS = 0.3
# A photo whose ink is this much sharper or stronger than that remembered replaces it.
_BETTER = 1.35
# Shares of the old drawings that must be seen again: on any sheet, and on one that could not be laid well.
_SAME_SHEET, _SAME_IF_ILL_LAID = 0.3, 0.68
_ILL_LAID = 0.35
# Shares of the sheet, and of its drawings, that things may hide.
_MOST_HIDDEN, _MOST_DRAWINGS_HIDDEN = 0.2, 0.35
# The table shows this far inside the paper's edge, and that edge may be bent this far into the frame.
_RIM_MM, _BENT_IN_MM, _RIM_CELL_PX = 1.3, 9.0, 8
_HOLES_WITHIN_MM, _SMALLEST_HOLE_PX = 22.0, 13
# The widest old stroke that a new one is joined up across.
_BRIDGE_PX = 11


@dataclass(frozen=True)
class Difference:
    """Two photos of a sheet, compared. All of it lies on the pixels of the last one's snapshot."""

    ink: FlatSheet  # the new photo's, in the contrast of the last
    new: Mask
    lost: Mask  # ruling aside
    hidden: Mask  # what a hand or some other thing covers
    is_better: bool  # whether the new photo shows the old ink much more clearly
    fault: Unreadable | None  # why it is not fit to rule on

    @cached_property
    def joined(self) -> Mask:
        """The new ink, with each stroke whole where it crosses old ink."""
        return np.asarray(cv2.morphologyEx(self.new.astype(np.uint8), cv2.MORPH_CLOSE, disc(_BRIDGE_PX)) > 0)

    def new_ink(self) -> FlatSheet:
        """The ink map with nothing but the new ink."""
        kept = cv2.GaussianBlur(cv2.dilate(self.joined.astype(np.float32), disc(3)), (3, 3), 0)[..., None]
        pixels = PAPER_LEVEL + (self.ink.pixels.astype(np.float32) - PAPER_LEVEL) * kept
        return replace(self.ink, pixels=pixels.astype(np.uint8))


def difference(aligned: Aligned, last: Snapshot) -> Difference:
    """Compares a photo with the last one, and says if it is of another sheet, blurred or covered."""
    before = strength(last.ink.pixels)
    drawn = last.drawn & (before > STRONG)
    ink, least_gain = _in_contrast_of(before, drawn, aligned.ink)
    now, before, sharper = _equally_sharp(strength(ink.pixels), before, drawn)
    inked_before, spread_before, table = before > STRONG, _spread(before), _table(aligned)
    lost = inked_before & (_spread(now) < _FADING_ALLOWANCE * before)

    # A pencil is narrow enough to pass for ink itself, so old ink under it only seems to be there.
    buried = inked_before & (now > 2 * _LIGHTING_ALLOWANCE * spread_before)
    covers = find_covers(aligned.colours, aligned.page.corners_mm, inked_before, lost | buried)
    covers &= ~_crossings_out(covers, ink, last) & ~table

    ruling = find_ruling(before, last.drawn)
    excess = now - _LIGHTING_ALLOWANCE * np.maximum(spread_before, ruling.allowance(now, lost & ~covers))
    hidden = hidden_by(covers, excess > STRONG)
    not_paper = hidden | _punch_holes(before, now) | table
    return Difference(
        ink=ink,
        new=parts_touching(excess > WEAK, excess > STRONG, least_px=2) & ~not_paper,
        lost=lost & ~hidden & ~ruling.where,
        hidden=hidden,
        is_better=max(sharper, 1 / least_gain) > _BETTER,
        fault=_fault(aligned.found_share, sharper, drawn, lost, hidden),
    )


def covered() -> Unreadable:
    """The refusal of a photo in which too much of the sheet is hidden."""
    return Unreadable("covered", "Part of the sheet is covered. Take hands and things off it, and try again.")


def _in_contrast_of(before: Image, drawn: Mask, ink: FlatSheet) -> tuple[FlatSheet, float]:
    """An ink map made as strong as the last, and the smaller of the two halves' gains."""
    now, pixels, gains = strength(ink.pixels), ink.pixels.copy(), []
    # Broadly, since blur spreads a stroke without changing how much ink it has.
    broad_before, broad_now = (cv2.blur(levels, (7, 7)) for levels in (before, now))
    for rows in (slice(0, ink.origin_px[1]), slice(ink.origin_px[1], None)):
        both = (before[rows] > STRONG) & (now[rows] > WEAK)
        # The Robot's half has only ruling to go by.
        where = both & drawn[rows] if np.sum(both & drawn[rows]) > _LEAST_SHARED_PX else both
        if where.sum() > _LEAST_SHARED_PX:
            gains.append(
                float(np.clip(np.median(broad_before[rows][where] / broad_now[rows][where]), *_GAINS))
            )
            levels = np.clip((np.arange(256) - PAPER_LEVEL) * gains[-1] + PAPER_LEVEL + 0.5, 0, 255)
            pixels[rows] = cv2.LUT(ink.pixels[rows], levels.astype(np.uint8))
    return replace(ink, pixels=pixels), min(gains, default=1.0)


def _equally_sharp(now: Image, before: Image, drawn: Mask) -> tuple[Image, Image, float]:
    """Both inks, with the sharper one blurred to suit the other, and how many times sharper `now` was."""
    shared = drawn & (_spread(now) > _FADING_ALLOWANCE * before)
    sharpness_now, sharpness_before = _sharpness(now, shared), _sharpness(before, shared)
    sharper = sharpness_now / sharpness_before
    if sharper > _AS_SHARP:
        now = _softened(now, shared, sharpness_before)
    elif sharper < 1 / _AS_SHARP:
        before = _softened(before, shared, sharpness_now)
    return now, before, sharper


def _sharpness(ink: Image, where: Mask) -> float:
    """How much finer than a millimetre the strokes are."""
    if not where.any():
        return 1.0
    fine, broad = (cv2.GaussianBlur(ink, (0, 0), spread)[where].mean() for spread in (0.7, 2.0))
    return max(float(fine / broad - 1), 1e-3)


def _softened(ink: Image, shared: Mask, sharpness: float) -> Image:
    """The ink, blurred to about that sharpness. Beside a blurred photo, every sharp stroke would look new."""
    for blur_px in _BLURS_PX:
        softened = cv2.GaussianBlur(ink, (0, 0), blur_px)
        if _sharpness(softened, shared) <= _AS_SHARP * sharpness:
            break
    return softened


def _spread(ink: Image) -> Image:
    """Ink as wide as it could look with a little blur and a little slip."""
    widened = cv2.dilate(ink, disc(3))
    return np.maximum(widened, cv2.GaussianBlur(widened, (5, 5), 0.9))


def _crossings_out(hidden: Mask, ink: FlatSheet, last: Snapshot) -> Mask:
    """The solid patches that are heads scribbled over: they keep to a head, and have its pen's colour."""
    scribbled = np.zeros_like(hidden)
    for circle in last.circles if hidden.any() else ():
        head = last.discs([circle])
        if hidden[head].any():
            patch = parts_touching(hidden, head)
            beyond = patch & ~last.discs([circle], circle.radius_mm)
            if not beyond.any() and last.pen_at(circle.centre).likeness(ink.pixels[head]) > 0.5:
                scribbled |= patch
    return scribbled


def _table(aligned: Aligned) -> Mask:
    """Where the table shows. Far from any ink, two photos' edges may not be brought quite together."""
    sheet, corners_mm = aligned.ink, aligned.page.corners_mm
    rows, columns = sheet.pixels.shape[:2]
    axes = (np.linspace(0, side, 2 * (side // _RIM_CELL_PX) + 1)[1::2] - 0.5 for side in (columns, rows))
    inside_mm = aligned.inside_own_edge_mm(sheet.to_mm(np.stack(np.meshgrid(*axes), axis=-1)))
    beyond_own = cv2.resize(inside_mm.astype(np.float32), (columns, rows)) < _RIM_MM
    near_rim = sheet.beyond(corners_mm - _BENT_IN_MM * np.sign(corners_mm))
    return grown(sheet.beyond(corners_mm), _RIM_MM) | (beyond_own & near_rim)


def _punch_holes(before: Image, now: Image) -> Mask:
    """Solid spots near an edge, in both photos. The table shows through them, and differently each time."""
    inked = (np.maximum(before, now) > WEAK).astype(np.uint8)
    spots = cv2.morphologyEx(inked, cv2.MORPH_OPEN, disc(_SMALLEST_HOLE_PX))
    rim_px = round(_HOLES_WITHIN_MM * PX_PER_MM)
    spots[rim_px:-rim_px, rim_px:-rim_px] = 0
    there_before = cv2.blur((before > WEAK).astype(np.float32), (21, 21)) > 0.3
    return grown(spots * there_before, 1.7)


def _fault(found_share: float, sharper: float, drawn: Mask, lost: Mask, hidden: Mask) -> Unreadable | None:
    visible = drawn & ~hidden
    kept = 1 - lost[visible].mean() if visible.any() else 1.0
    if found_share >= _ILL_LAID and sharper < _LEAST_SHARPNESS:
        return blurred()
    if kept < (_SAME_IF_ILL_LAID if found_share < _ILL_LAID else _SAME_SHEET):
        advice = "Photograph this battle's sheet, with all four corners in view."
        return Unreadable("other_sheet", f"This does not look like the same sheet. {advice}")
    if hidden.mean() > _MOST_HIDDEN or np.sum(drawn & hidden) > _MOST_DRAWINGS_HIDDEN * drawn.sum():
        return covered()
    return None
