"""The sheet's outline in a photo, with no markers, and how far it is to be trusted."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import shrunk
from vision.page.outline.mask import SheetMask, area
from vision.page.outline.scan import (
    is_black_ruling_on_white,
    is_blank,
    is_evenly_lit,
    is_plain_scan,
    paper_fills_frame,
)
from vision.page.outline.search import Search, Tracing
from vision.page.outline.sides import straight_sides
from vision.page.tones import tones_of

SEARCH_SIDE_PX = 640
_SHORTEST_PHOTO_SIDE_PX = 100
# The side of a square as large as a usual sheet. It turns pixels into rough millimetres.
_USUAL_SIDE_MM = 246.0
# Strengths: of the weakest outline that is taken for a sheet, and for a sheet among several.
_WEAKEST_SHEET, _WHOLE_SHEET = 0.25, 0.55
# Where the network sees no paper, only edges as clear as this make a sheet.
_UNMISTAKABLE_EDGES = 0.9
_MOST_SHEETS = 4
# An outline of the first strength has the full doubt, and one of the second has none.
_DOUBTED_STRENGTHS, FULL_DOUBT_MM = (0.3, 0.72), 15.0
# A doubt under this is lost among the other errors.
_LEAST_DOUBT_MM = 1.0
# Another outline that is weaker by the first casts its full doubt, and by the second none.
_RIVAL_MARGINS = (0.03, 0.1)
# Outlines that differ by this much are the same, and a landing is off by this share of what is left.
_SAME_OUTLINE_MM, _LANDING_SHARE = 4.0, 0.5


@dataclass(frozen=True)
class Outline:
    """Four clockwise sides, which follow the paper's edges however they bend."""

    sides_px: Points  # (4, 41, 2); side i runs from corner i to corner i + 1
    support: Image  # (4, 41): how clearly the edge shows at each point, from 0 to 1; under 0.4 it is a guess
    strength: float  # up to 1
    doubt_mm: float = 0.0  # how far a landing may be off because this may be the wrong outline
    is_frame: bool = False  # the paper fills the picture, as in a scan
    is_part: bool = False  # the paper runs on beyond one side, which may be its crease
    ink_px: float = 0.0  # the amount of drawing on it, in pixels at the search size

    @property
    def corners_px(self) -> Points:
        return self.sides_px[:, 0].copy()

    @property
    def px_per_mm(self) -> float:
        """The photo's rough scale, if the sheet is of a usual size."""
        return _px_per_mm(self.corners_px)

    def halves(self) -> tuple["Outline", "Outline"]:
        """The outlines, with straight sides, of the parts left and right of the middle of the first side."""
        north, south = self.sides_px[[0, 2], self.sides_px.shape[1] // 2]
        first, second, third, fourth = self.corners_px
        west, east = (
            replace(self, sides_px=straight_sides(np.array(corners_px)), support=0 * self.support)
            for corners_px in ([first, north, south, fourth], [north, second, third, south])
        )
        return west, east

    def turned(self, first: int) -> "Outline":
        """The same outline, starting at side `first`."""
        sides_px, support = (np.roll(each, -first, axis=0) for each in (self.sides_px, self.support))
        return replace(self, sides_px=sides_px, support=support)


def find_outline(pixels: Image) -> Outline | None:
    """The outline of the largest sheet in a BGR photo, or None if there is no sheet."""
    finder = OutlineFinder.of(pixels)
    return finder.largest() if finder else None


class OutlineFinder:
    """Finds the outlines in one photo, in the photo's own pixels."""

    def __init__(self, pixels: Image) -> None:
        self._pixels = pixels
        self._colours = shrunk(pixels, SEARCH_SIDE_PX / max(pixels.shape[:2]))
        # The median lifts off ruling and fine strokes, but leaves the thin shadow under an edge.
        self._tones = tones_of(cv2.medianBlur(self._colours, 3))
        self._mask = SheetMask.of(self._colours)

    @classmethod
    def of(cls, pixels: Image) -> "OutlineFinder | None":
        """None for a picture too small or too narrow to hold a sheet."""
        zoom = min(SEARCH_SIDE_PX / max(pixels.shape[:2]), 1)
        return cls(pixels) if min(pixels.shape[:2]) * zoom >= _SHORTEST_PHOTO_SIDE_PX else None

    def largest(self) -> Outline | None:
        """The largest sheet's outline; the picture's frame if it is all paper; None if there is no paper."""
        if is_plain_scan(self._colours, self._mask) or is_black_ruling_on_white(self._pixels):
            return self._frame()
        sheets = self._mask.sheets()
        search = Search(self._colours, self._tones, sheets[0] if sheets else self._mask)
        least_edges = 0 if sheets else _UNMISTAKABLE_EDGES
        ranked = [
            each
            for each in search.ranked()
            if each.strength >= _WEAKEST_SHEET and each.edges_worth >= least_edges
        ]
        if sheets and paper_fills_frame(self._colours, ranked[0] if ranked else None):
            return self._frame()
        return self._outline(search, ranked) if ranked else None

    def several(self) -> list[Outline]:
        """The outline of each whole sheet, if there seem to be several. They may be two halves of one."""
        masks = self._mask.touching_sheets()[:_MOST_SHEETS]
        if len(masks) < 2:
            return []
        searches = [Search(self._colours, self._tones, mask) for mask in masks]
        return [
            self._outline(search, traced)
            for search, mask in zip(searches, masks, strict=True)
            if (traced := search.traced(mask.guesses(), 1)) and traced[0].edges_worth >= _WHOLE_SHEET
        ]

    def _outline(self, search: Search, ranked: list[Tracing]) -> Outline:
        best = ranked[0]
        to_photo = np.divide(self._pixels.shape[1::-1], self._colours.shape[1::-1])
        padded = np.pad(best.support, ((0, 0), (1, 1)), mode="edge")
        return Outline(
            (best.sides_px + 0.5) * to_photo - 0.5,
            (padded[:, :-1] + padded[:, 1:]) / 2,
            best.strength,
            doubt_mm=FULL_DOUBT_MM if best.is_part else _doubt_mm(ranked),
            is_part=best.is_part,
            ink_px=search.ink_within(best),
        )

    def _frame(self) -> Outline | None:
        """The picture's own frame; None if nothing is drawn in it, since a blank wall looks the same."""
        if is_blank(self._colours):
            return None
        corners_px = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * self._pixels.shape[1::-1] - 0.5
        sides_px = straight_sides(corners_px)
        doubt_mm = 0.0 if is_evenly_lit(self._colours) else FULL_DOUBT_MM
        return Outline(sides_px, np.zeros(sides_px.shape[:2]), 1.0, doubt_mm, is_frame=True)


def _doubt_mm(ranked: list[Tracing]) -> float:
    """How far landings may be off because the best outline is weak, or another is nearly as good."""
    best, *rivals = ranked
    doubts_mm = [np.interp(best.strength_in_view, _DOUBTED_STRENGTHS, (FULL_DOUBT_MM, 0))]
    for rival in rivals:
        apart_mm = max(best.furthest_from(rival), rival.furthest_from(best)) / _px_per_mm(best.corners_px)
        off_mm = np.clip(_LANDING_SHARE * (apart_mm - _SAME_OUTLINE_MM), 0, FULL_DOUBT_MM)
        doubts_mm.append(np.interp(best.strength - rival.strength, _RIVAL_MARGINS, (off_mm, 0)))
    doubt_mm = round(float(max(doubts_mm)), 1)
    return doubt_mm if doubt_mm >= _LEAST_DOUBT_MM else 0.0


def _px_per_mm(corners_px: Points) -> float:
    return float(np.sqrt(area(corners_px)) / _USUAL_SIDE_MM)
