"""Finds small squares of the last photo's ink again in a new photo that is roughly laid on it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Image, Points
from vision.change.bend import Matches
from vision.geometry import peak_offset, sample
from vision.page import BattleFrame, FlatSheet

# A square whose ink varies by less than this share of the most inked squares' is bare paper.
_LEAST_CONTRAST_SHARE = 0.22
# The correlation below which a square has not been found, and that from which it clearly has.
_LEAST_LIKENESS, _CLEAR_LIKENESS = 0.4, 0.7
_MOST_PATCHES = 170
# A match's error, as a share of the width of its peak.
_ERROR_A_WIDTH = 0.35
# The map between two photos is smooth, so it is worked out for cells of this size and enlarged.
_CELL_PX = 4
# A second match this nearly as good is the next line of a ruling, and the first counts for next to nothing.
_RIVAL_SHARE, _RIVAL_ERRORS = 0.85, 3


@dataclass(frozen=True)
class Search:
    """One round of matching, at one fineness."""

    px_per_mm: float
    blur_mm: float
    side_mm: float
    within_mm: float  # how far from its place a square is looked for
    least_error_mm: float  # new ink beside a square pulls its match about, the more so the more it is blurred

    def grid_mm(self, sheet: FlatSheet) -> Points:
        """(rows, columns, 2) points that cover a sheet at this fineness."""
        (left, top), (right, bottom) = sheet.to_mm([(0, 0), sheet.pixels.shape[1::-1]])
        step_mm = 1 / self.px_per_mm
        axes = (np.arange(*span, step_mm, dtype=np.float32) for span in ((left, right), (top, bottom)))
        return np.stack(np.meshgrid(*axes), axis=-1)

    def blurred(self, ink: FlatSheet) -> FlatSheet:
        """Ink of one channel, blurred enough to be sampled at this fineness."""
        return replace(ink, pixels=cv2.GaussianBlur(ink.pixels, (0, 0), self.blur_mm * ink.px_per_mm))


class Patches:
    """The squares of the last photo that hold enough ink to be found again."""

    def __init__(self, ink: FlatSheet, search: Search) -> None:
        self.search, self.grid_mm = search, search.grid_mm(ink)
        self._ink = sample(search.blurred(ink).pixels, ink.to_px(self.grid_mm))
        self._half_px = round(search.side_mm * search.px_per_mm / 2)
        side = (2 * self._half_px + 1,) * 2
        variance = cv2.blur(self._ink**2, side) - cv2.blur(self._ink, side) ** 2
        step = self._half_px
        contrast = np.sqrt(np.maximum(variance[step:-step:step, step:-step:step], 0))
        inked = np.flatnonzero(contrast > _LEAST_CONTRAST_SHARE * np.percentile(contrast, 97))
        chosen = inked[np.argsort(-contrast.ravel()[inked])[:_MOST_PATCHES]]
        self._middles_px = (np.column_stack(np.divmod(chosen, contrast.shape[1])) + 1) * step

    def __len__(self) -> int:
        return len(self._middles_px)

    def find(self, blurred_ink: FlatSheet, frame: BattleFrame) -> tuple[Matches, Array]:
        """Where the squares lie in another photo's ink, and how clear each match is, from 0 to 1."""
        rows, columns = self.grid_mm.shape[:2]
        cells_mm = cv2.resize(self.grid_mm, (columns // _CELL_PX, rows // _CELL_PX))
        cells_px = blurred_ink.to_px(frame.to_page_mm(cells_mm)).astype(np.float32)
        laid = sample(blurred_ink.pixels, cv2.resize(cells_px, (columns, rows)))
        half, margin = self._half_px, round(self.search.within_mm * self.search.px_per_mm)
        padded = cv2.copyMakeBorder(laid, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
        found = []
        for row, column in self._middles_px:
            patch = self._ink[row - half : row + half + 1, column - half : column + half + 1]
            around = padded[
                row - half : row + half + 2 * margin + 1, column - half : column + half + 2 * margin + 1
            ]
            likeness = cv2.matchTemplate(around, patch, cv2.TM_CCOEFF_NORMED)
            _, best, _, (x, y) = cv2.minMaxLoc(likeness)
            # A best match at the rim of the search is only the slope of one beyond it.
            if best > _LEAST_LIKENESS and 0 < x < 2 * margin and 0 < y < 2 * margin:
                middle_mm = self._middle_of_ink_mm(patch, row, column)
                slopes = *likeness[y, x - 1 : x + 2], *likeness[y - 1 : y + 2, x]
                found.append([*middle_mm, x, y, *slopes, _has_rival(likeness, best)])
        table = np.array(found, float).reshape(-1, 11)
        before, peak, after = table[:, 4:10].reshape(-1, 2, 3).transpose(2, 0, 1)
        shifts_px = table[:, 2:4] - margin + peak_offset(before, peak, after)
        # The flatter the peak and the poorer the match, the less exactly it is placed.
        errors_px = _ERROR_A_WIDTH * np.sqrt((1.01 - peak) / np.maximum(2 * peak - before - after, 1e-5))
        errors_px += _RIVAL_ERRORS * margin * table[:, 10:]
        px_per_mm = self.search.px_per_mm
        errors_mm = self.search.least_error_mm + errors_px / px_per_mm
        clearness = np.interp(peak[:, 0], [_LEAST_LIKENESS, _CLEAR_LIKENESS], [0, 1])
        return Matches(table[:, :2], shifts_px / px_per_mm, errors_mm), clearness

    def _middle_of_ink_mm(self, patch: Image, row: int, column: int) -> Points:
        """A square's shift is that of its ink, which may all lie in one corner."""
        moments = cv2.moments(patch * patch)
        off_px = np.array([moments["m10"], moments["m01"]]) / moments["m00"] - self._half_px
        return np.asarray(self.grid_mm[row, column] + off_px / self.search.px_per_mm)


def _has_rival(likeness: Array, best: float) -> bool:
    return bool(cv2.connectedComponents((likeness > _RIVAL_SHARE * best).astype(np.uint8))[0] > 2)
