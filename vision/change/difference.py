"""Which ink is new, which is gone, and whether the photo is fit to say."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Image
from vision.change.align import Aligned, strength
from vision.change.snapshot import Snapshot
from vision.errors import Unreadable
from vision.page import FlatSheet
from vision.page.quality import blurred
from vision.read.ink import PAPER_LEVEL, PX_PER_MM, paper_colour
from vision.read.layers import Layer

# Old ink may look this much stronger in another light without being new.
_LIGHTING_ALLOWANCE = 1.5
# In levels of the ink map: a new stroke must reach the second somewhere, and is followed down to the first.
_WEAK, _STRONG = 14, 34
# Shares of the old soldiers' ink that must still be there.
_SAME_SHEET, _UNCOVERED = 0.3, 0.68
_MOST_HIDDEN = 0.12
# Paper in most shadows keeps its colour to within this, as a log ratio; a hand does not.
_OFF_COLOUR = 0.2
_LEAST_INK_IN_SHADOW_PX, _MOST_LOST_IN_SHADOW = 150, 0.25
_HOLES_WITHIN_MM = 22.0
_LEAST_SHARPNESS = 0.3


@dataclass(frozen=True)
class Difference:
    new: Image  # a mask
    lost: Image  # a mask
    hidden: Image  # a mask of what a hand or some other thing covers
    new_ink: FlatSheet  # the ink map with nothing but the new ink


def difference(aligned: Aligned, last: Snapshot) -> Difference:
    """Raises Unreadable if the photo is of another sheet, blurred or covered."""
    now, before = strength(aligned.ink.pixels), strength(aligned.old_ink)
    drawn = last.maps.layers[: Layer.FORT_FILL].max(axis=0)
    drawn = (cv2.resize(drawn, None, fx=2, fy=2)[: now.shape[0], : now.shape[1]] > 0.5) & (before > _STRONG)
    crease_row = aligned.ink.origin_px[1]
    for rows in (slice(0, crease_row), slice(crease_row, None)):
        # Each photo's contrast was set on its own.
        both = drawn[rows] & (now[rows] > _WEAK)
        if both.sum() > 100:
            before[rows] *= np.clip(now[rows][both].mean() / before[rows][both].mean(), 0.6, 1.6)
    lost = (before > _STRONG) & (_spread(now) < 0.42 * before)
    hidden = _hidden(aligned, before > _STRONG, lost)
    _check_same_sheet(now, before, drawn, lost, hidden)
    new = _strokes(now - _LIGHTING_ALLOWANCE * _spread(before)) & ~hidden & ~_punch_holes(before, now)
    # Closing mends a new stroke where it crosses old ink.
    bridged = cv2.morphologyEx(new.astype(np.uint8), cv2.MORPH_CLOSE, _disc(11))
    soft = cv2.GaussianBlur(cv2.dilate(bridged, _disc(3)).astype(np.float32), (3, 3), 0)[..., None]
    pixels = (PAPER_LEVEL + (aligned.ink.pixels.astype(np.float32) - PAPER_LEVEL) * soft).astype(np.uint8)
    return Difference(new, lost & ~hidden, hidden, replace(aligned.ink, pixels=pixels))


def covered() -> Unreadable:
    return Unreadable("covered", "Part of the sheet is covered. Take hands and things off it, and try again.")


def _disc(width_px: int) -> Image:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width_px, width_px))


def _spread(ink: Image) -> Image:
    """Ink as wide as it could look with a little blur and a little slip."""
    widened = cv2.dilate(ink, _disc(3))
    return np.maximum(widened, cv2.GaussianBlur(widened, (5, 5), 0.9))


def _strokes(excess: Image) -> Image:
    blots: Image = cv2.connectedComponents((excess > _WEAK).astype(np.uint8))[1]
    strong_px = np.bincount(blots[excess > _STRONG], minlength=blots.max() + 1)
    return (strong_px >= 2)[blots] & (blots > 0)


def _punch_holes(before: Image, now: Image) -> Image:
    """Solid spots near an edge, in both photos. The table shows through them, and differently each time."""
    darker = cv2.morphologyEx((np.maximum(before, now) > _WEAK).astype(np.uint8), cv2.MORPH_OPEN, _disc(13))
    rim_px = round(_HOLES_WITHIN_MM * PX_PER_MM)
    darker[rim_px:-rim_px, rim_px:-rim_px] = 0
    there_before = cv2.blur((before > _WEAK).astype(np.float32), (21, 21)) > 0.3
    return cv2.dilate(darker * there_before, _disc(11)) > 0


def _hidden(aligned: Aligned, old_ink: Image, lost: Image) -> Image:
    paper = np.log(paper_colour(aligned.colours.pixels)[::4, ::4].astype(np.float32) + 8)
    on_paper = ~aligned.colours.beyond(aligned.page.corners_mm)[::4, ::4]
    hues = paper[..., [0, 2]] - paper[..., [1]]
    brighter = on_paper & (paper[..., 1] >= np.median(paper[on_paper][:, 1]))
    tints = hues - np.median(hues[brighter], axis=0)
    off = (np.linalg.norm(tints, axis=-1) > _OFF_COLOUR) & on_paper
    # Skin is judged apart from the rest, as a hand may lie in its own shadow.
    reddish = tints[..., 1] > _OFF_COLOUR / 2
    things = np.maximum(*(_opaque(off & each, old_ink, lost) for each in (reddish, ~reddish)))
    # Where a thumb crosses the paper's edge its corners are lost, and would pass for new ink.
    edge: Image = cv2.dilate((~on_paper).astype(np.uint8), _disc(9))
    solid = np.maximum(cv2.dilate(things, _disc(5)), cv2.dilate(things, _disc(13)) * edge)
    return cv2.resize(solid, aligned.colours.pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0


def _opaque(patches: Image, old_ink: Image, lost: Image) -> Image:
    """The patches, less those that the old ink shows through: they are only tinted shadows."""
    solid = cv2.morphologyEx(patches.astype(np.uint8), cv2.MORPH_OPEN, _disc(7))
    count, numbers = cv2.connectedComponents(solid)
    within = cv2.resize(
        numbers * cv2.erode(solid, _disc(3)), lost.shape[::-1], interpolation=cv2.INTER_NEAREST
    )
    old_px, lost_px = (np.bincount(within[each], minlength=count) for each in (old_ink, lost))
    is_shadow = (old_px > _LEAST_INK_IN_SHADOW_PX) & (lost_px < _MOST_LOST_IN_SHADOW * old_px)
    return solid * ~is_shadow[numbers.astype(np.intp)]


def _check_same_sheet(now: Image, before: Image, drawn: Image, lost: Image, hidden: Image) -> None:
    kept = 1 - lost[drawn].mean() if drawn.any() else 1.0
    broad_now, broad_before = (cv2.GaussianBlur(each, (0, 0), 5) for each in (now, before))
    alike = cv2.matchTemplate(broad_now, broad_before, cv2.TM_CCOEFF_NORMED)[0, 0]
    seen = drawn & ~lost & ~hidden
    if alike > 0.5 and seen.any() and _sharpness(now, seen) < _LEAST_SHARPNESS * _sharpness(before, seen):
        raise blurred()
    if hidden.mean() > _MOST_HIDDEN or (_SAME_SHEET <= kept < _UNCOVERED and alike > 0.4):
        raise covered()
    if kept < _UNCOVERED:
        advice = "Photograph this battle's sheet, with all four corners in view."
        raise Unreadable("other_sheet", f"This does not look like the same sheet. {advice}")


def _sharpness(ink: Image, where: Image) -> float:
    """How much finer than a millimetre the strokes are."""
    fine, broad = (cv2.GaussianBlur(ink, (0, 0), spread)[where].mean() for spread in (0.7, 2.0))
    return float(fine / broad - 1)
