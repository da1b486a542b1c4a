"""Lays a new photo on the last one, however the sheet was turned and bent in between."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Image, Points
from vision.change.bend import BentFrame
from vision.change.features import page_by_ink
from vision.change.masks import grown
from vision.change.patches import Patches, Search
from vision.change.snapshot import Snapshot
from vision.decode import Photo
from vision.errors import Unreadable
from vision.geometry import quarter_turn, unit
from vision.page import BattleFrame, FlatSheet, Page, find_page
from vision.page.fold.model import crease_ends_mm
from vision.page.page import sides_mm
from vision.read.ink import PAPER_LEVEL, flat_ink
from vision.read.scale import factor_for

# The order of the corners when the sheet is as it was, turned round, or seen in a mirror either way.
_TURNED_ROUND = [2, 3, 0, 1]
_PLACINGS = ([0, 1, 2, 3], _TURNED_ROUND, [1, 0, 3, 2], [3, 2, 1, 0])
# The first search is too blurred to see printed squares, which would match one square off.
_COARSE = Search(px_per_mm=0.6, blur_mm=2.0, side_mm=46, within_mm=17, least_error_mm=1.2)
_MEDIUM = Search(px_per_mm=1.2, blur_mm=1.0, side_mm=30, within_mm=6, least_error_mm=0.2)
_FINE = Search(px_per_mm=2.0, blur_mm=0.45, side_mm=19, within_mm=2, least_error_mm=0.05)
# Shares of the last photo's ink that is found again. From the first up, no other placing is tried.
_PLAINLY_RIGHT, _WELL_LAID, _CLEARLY_MORE = 0.75, 0.6, 0.06
# The fine search is repeated until nine matches in ten are this near to their places.
_MOST_FINE_ROUNDS, _SETTLED_MM = 3, 0.5
# What a stroke counts for in a search if it is no part of a drawing, as ruling and a pencil are not.
_UNDRAWN_WEIGHT = 0.35
_NEAR_DRAWN_MM, _CREASE_PX = 2.0, 5
# Ink is cut off at this level in a search, so that a blot counts for no more than a line.
_STRONGEST_LEVEL = 160
# No bend moves the edge of the paper this far.
_CUT_OFF_MM = 14.0
# A square whose ink is centred this near the crease holds little else.
_ON_CREASE_MM = 5.0


@dataclass(frozen=True)
class Aligned:
    """A new photo on exactly the pixels of the last one's snapshot."""

    page: Page  # in the battle's frame
    colours: FlatSheet
    ink: FlatSheet
    found_share: float  # how much of the last photo's ink was found again, from 0 to 1

    @property
    def own_page(self) -> Page:
        """The page as this photo alone shows it."""
        return replace(self.page, frame=None)

    def inside_own_edge_mm(self, points_mm: Points) -> Array:
        """How far (..., 2) points of the battle's frame are inside the paper's edge in this photo."""
        assert self.page.frame
        corners_mm = self.own_page.corners_mm
        inwards = quarter_turn(unit(np.roll(corners_mm, -1, axis=0) - corners_mm))
        from_corners = self.page.frame.to_page_mm(points_mm)[..., None, :] - corners_mm
        return np.asarray(np.sum(from_corners * inwards, axis=-1).min(axis=-1))

    @property
    def shows_more_paper(self) -> bool:
        """Whether a whole side of the battle's frame lies well inside the paper, as a shadow can make it."""
        inside = self.inside_own_edge_mm(
            (self.page.corners_mm + np.roll(self.page.corners_mm, 1, axis=0)) / 2
        )
        return bool(inside.max() > _CUT_OFF_MM) and not (
            self.page.fit.outline_doubt_mm or self.page.is_doubtful
        )


@dataclass(frozen=True)
class _Laid:
    page: Page
    own_ink: FlatSheet  # of one channel, in the photo's own millimetres
    frame: BentFrame
    found_share: float = 0.0


def strength(ink: Image) -> Image:
    """An ink map as one float32 channel, with paper at 0."""
    return np.maximum(cv2.cvtColor(ink, cv2.COLOR_BGR2GRAY).astype(np.float32) - PAPER_LEVEL, 0)


def page_turned_round(page: Page) -> Page:
    """The same page, with the other half as north."""
    return replace(page, frame=_frame_for(page, -page.corners_mm[_TURNED_ROUND], _TURNED_ROUND))


def align(photo: Photo | Page, last: Snapshot) -> Aligned:
    """Finds the sheet by its outline or else by its ink, and bends it until the old ink lies where it did.

    A `Page` was placed by the players, and is not looked for again. Raises Unreadable if there is no sheet.
    """
    aligner = _Aligner(last)
    laid = aligner.lay(photo) if isinstance(photo, Page) else aligner.find(photo)
    laid = aligner.refine(laid)
    page = replace(laid.page, frame=laid.frame)
    colours = on_grid(page, last.ink)
    return Aligned(page, colours, flat_ink(page, colours), laid.found_share)


class _Aligner:
    def __init__(self, last: Snapshot) -> None:
        self._last, self._ink = last, _searchable(last.ink)
        # Only what cannot have moved is searched for far and wide: the rim of an eraser can.
        fixed, crease_row = grown(last.drawn, _NEAR_DRAWN_MM), last.ink.origin_px[1]
        fixed[crease_row - _CREASE_PX : crease_row + _CREASE_PX] = True
        self._coarse = Patches(replace(self._ink, pixels=self._ink.pixels * fixed), _COARSE)
        weights = np.where(fixed, np.float32(1), np.float32(_UNDRAWN_WEIGHT))
        self._medium = Patches(replace(self._ink, pixels=self._ink.pixels * weights), _MEDIUM)

    def find(self, photo: Photo) -> _Laid:
        try:
            by_outline = self.lay(find_page(photo))
        except Unreadable:
            if (by_ink := self._by_ink(photo)) and by_ink.found_share >= _WELL_LAID:
                return by_ink
            raise
        if by_outline.found_share >= _PLAINLY_RIGHT:
            return by_outline
        by_ink = self._by_ink(photo)
        return (
            by_ink if by_ink and by_ink.found_share > by_outline.found_share + _CLEARLY_MORE else by_outline
        )

    def lay(self, page: Page) -> _Laid:
        """The page whichever way round suits the last photo best, to within a millimetre or so."""
        corners_mm = self._last.corners_mm
        page = replace(page, frame=None)
        page = replace(page, scale=page.scale * factor_for(sides_mm(corners_mm), page.size_mm))
        own_ink = _searchable(flat_ink(page))
        blurred, tried = _COARSE.blurred(own_ink), []
        for order in _PLACINGS:
            frame = BentFrame.unbent(_frame_for(page, corners_mm, order))
            tried.append(_bent(_Laid(page, own_ink, frame), self._coarse, blurred))
            if tried[-1].found_share >= _PLAINLY_RIGHT:
                break
        laid = max(tried, key=lambda placing: placing.found_share)
        if laid.found_share < _PLAINLY_RIGHT:
            # Squares that were too far off to be found are nearer now.
            laid = _bent(laid, self._coarse, blurred)
        return _bent(laid, self._medium, _MEDIUM.blurred(own_ink))

    def refine(self, laid: _Laid) -> _Laid:
        """On ruled paper each round brings more of the ruling into step, outwards from the drawings."""
        patches, blurred, frame = Patches(self._ink, _FINE), _FINE.blurred(laid.own_ink), laid.frame
        for _ in range(_MOST_FINE_ROUNDS):
            matches, _ = patches.find(blurred, frame)
            frame, believed = frame.corrected(matches)
            if np.sum(believed * (np.hypot(*matches.shifts_mm.T) > _SETTLED_MM)) <= believed.sum() / 10:
                break
        return replace(laid, frame=frame)

    def _by_ink(self, photo: Photo) -> _Laid | None:
        page = page_by_ink(photo, self._ink, self._last.corners_mm)
        return self.lay(page) if page else None


def _bent(laid: _Laid, patches: Patches, blurred_ink: FlatSheet) -> _Laid:
    matches, clearness = patches.find(blurred_ink, laid.frame)
    # The crease says nothing of a shift along itself, and printed squares across it can match one square off.
    on_crease = np.abs(matches.at_mm[:, 1:]) < _ON_CREASE_MM
    errors_mm = matches.errors_mm + on_crease * np.array([patches.search.within_mm, 0])
    frame, believed = laid.frame.refitted(replace(matches, errors_mm=errors_mm))
    found = np.sum(clearness * np.minimum(2 * believed, 1))
    return replace(laid, frame=frame, found_share=float(found / max(len(patches), 1)))


def _searchable(ink: FlatSheet) -> FlatSheet:
    return replace(ink, pixels=np.minimum(strength(ink.pixels), _STRONGEST_LEVEL))


def _frame_for(page: Page, corners_mm: Points, order: list[int]) -> BattleFrame:
    """The frame that lays a battle's corners on the page's own, taken in this order."""
    own = replace(page, frame=None).corners_mm[order]
    halves = [
        cv2.getPerspectiveTransform(ours.astype(np.float32), theirs.astype(np.float32))
        for ours, theirs in zip(_halves(corners_mm), _halves(own), strict=True)
    ]
    return BattleFrame(corners_mm, np.array(halves))


def _halves(corners_mm: Points) -> tuple[Points, Points]:
    west, east = crease_ends_mm(corners_mm)
    return np.array([*corners_mm[:2], east, west]), np.array([west, east, *corners_mm[2:]])


def on_grid(page: Page, grid: FlatSheet) -> FlatSheet:
    """The flat sheet, on exactly the pixels of another."""
    flat = page.flat(grid.px_per_mm)
    right, down = np.subtract(grid.origin_px, flat.origin_px)
    shift = np.array([[1, 0, right], [0, 1, down]], float)
    size = (grid.pixels.shape[1], grid.pixels.shape[0])
    return replace(grid, pixels=cv2.warpAffine(flat.pixels, shift, size, borderMode=cv2.BORDER_REPLICATE))
