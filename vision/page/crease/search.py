"""Searches the middle of a sheet for a crease that runs one given way: a drawn line, or a step in shading."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.page.chains import STATIONS, at_stations, best_chains
from vision.page.outline.find import Outline
from vision.page.tones import BLACK_LEVEL

# The sheet is stretched to a square this wide. Perspective and a fold that stands up move the crease off its
# middle, so a band of rows is searched; the crease rises across it by up to the last figure.
SQUARE_PX, _BAND_PX, _STEEPEST_PX = 480, 164, 44
_MARGIN_PX = _STEEPEST_PX // 2 + 8
_TOP_PX = (SQUARE_PX - _BAND_PX) // 2 - _MARGIN_PX
_COLUMNS = np.linspace(0.05 * SQUARE_PX, 0.95 * SQUARE_PX, STATIONS).astype(int)
_ROWS = np.arange(_BAND_PX) + _MARGIN_PX
_RISES = np.arange(-_STEEPEST_PX, _STEEPEST_PX + 1, 2)
_SHIFTS = np.rint(_RISES[:, None] * (_COLUMNS / SQUARE_PX - 0.5)).astype(int)
# How far from the middle a crease counts for about a third, as a share of the side.
_OFF_MIDDLE = 0.16
# Strengths are in log brightness. A line this dark is drawn, and a step counts up to this height.
FAINTEST_DRAWN, _HIGHEST_STEP = 0.085, 0.04
# A bare crease's own line is no darker than this, and counts this much beside its step.
_DARKEST_BARE, _BARE_LINE_SHARE = 0.05, 0.7
_FAINTEST_RULING = 0.012
# A drawn line on a curled sheet is followed at this cost for each bend.
_BEND_COST = 0.08
# Lines this near are one line.
_SAME_LINE_PX = 8
# A line that ends in a kink of the sheet's edge, within this distance, counts this much more for each end.
_NEAR_KINK_PX, _KINK_BONUS = 6.0, 0.3
# A stroke this dark, on both sides of a line and this near, crosses it.
_STROKE, _TIMES_RULING, _CROSSING_PX = 0.13, 1.8, 4


@dataclass(frozen=True)
class Line:
    points_px: Points  # (stations, 2) in the photo, from west to east
    strength: float
    rival_share: float = 0.0  # the next best line's strength, as a share of this one's


class Band:
    """The middle of a sheet, stretched so that a crease parallel to the outline's first side lies level."""

    def __init__(self, grey: Image, zoom: float, outline: Outline) -> None:
        """`grey` is the photo, shrunk by `zoom`."""
        square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * SQUARE_PX - np.array(
            [0, _TOP_PX], np.float32
        )
        self._from_photo = cv2.getPerspectiveTransform(outline.corners_px.astype(np.float32), square)
        from_grey = np.array([[1, 0, 0.5 - zoom / 2], [0, 1, 0.5 - zoom / 2], [0, 0, zoom]])
        size = (SQUARE_PX, _BAND_PX + 2 * _MARGIN_PX)
        flat = cv2.warpPerspective(grey, self._from_photo @ from_grey, size, borderMode=cv2.BORDER_REPLICATE)
        self._level = np.log(flat.astype(np.float32) + BLACK_LEVEL)
        self._paper = cv2.morphologyEx(self._level, cv2.MORPH_CLOSE, np.ones((9, 1), np.uint8))
        self._dark = cv2.dilate(cv2.blur(self._paper - self._level, (3, 1)), np.ones((3, 1), np.uint8))

    @cached_property
    def is_ruled(self) -> bool:
        """Whether printed lines run this way, among which a bare crease's own fine line is lost."""
        return self._line_scores(self._dark)[1] - float(np.median(self._dark[::3, ::3])) > _FAINTEST_RULING

    def drawn_line(self) -> Line:
        """The straight line that stands out most by its darkness."""
        return self._best_line(self._dark, np.ones(1))

    def bowed_line(self) -> Line:
        """The same for a line that bends, as it does on a curled sheet."""
        dark = self._dark[:, _COLUMNS].T
        ruling = np.percentile(dark, 85)
        rows = at_stations(
            best_chains(np.clip((dark - ruling) / (2 * FAINTEST_DRAWN), 0, 1)[None], _BEND_COST)[0]
        )
        rows = np.clip(rows, 1, dark.shape[1] - 2)
        along = np.max([dark[np.arange(STATIONS), rows + by] for by in (-1, 0, 1)], axis=0)
        # A chain can thread its way through drawings, so it must be dark nearly everywhere.
        strength = (np.percentile(along, 10) - 2 * ruling) * _nearness_to_middle(rows.mean())
        return Line(self._in_photo(rows), float(strength))

    def bare_line(self, kinks_px: list[Points]) -> Line:
        """The line that stands out most by a sharp step in shading. `kinks_px` are where the edges turn."""
        smooth = cv2.blur(self._paper, (15, 1))
        near, far = (np.roll(smooth, by, axis=0) - np.roll(smooth, -by, axis=0) for by in (2, 6))
        # The soft edge of a shadow is nearly a ramp, which this difference cancels.
        step = _HIGHEST_STEP * np.tanh(np.maximum(1.5 * np.abs(near) - 0.5 * np.abs(far), 0) / _HIGHEST_STEP)
        bonus = np.ones((_BAND_PX, len(_RISES)))
        for kink_px in kinks_px:
            column, row = cv2.perspectiveTransform(kink_px[None, None], self._from_photo)[0, 0]
            misses_px = _ROWS[:, None] + _RISES * (column / SQUARE_PX - 0.5) - row
            bonus += _KINK_BONUS * np.exp(-((misses_px / _NEAR_KINK_PX) ** 2))
        fine_line = 0 if self.is_ruled else _BARE_LINE_SHARE * np.minimum(self._dark, _DARKEST_BARE)
        return self._best_line(2 * step + fine_line, bonus)

    def middle_line(self) -> Line:
        """The line that halves the sheet, with no strength."""
        return Line(self._in_photo(np.full(STATIONS, SQUARE_PX / 2 - _TOP_PX)), 0.0)

    def crossings(self, line: Line) -> int:
        """How many drawings lie across a line."""
        columns, rows = cv2.perspectiveTransform(line.points_px[None], self._from_photo)[0].T
        along = np.arange(_COLUMNS[0], _COLUMNS[-1])
        level_rows = np.clip(
            np.interp(along, columns, rows).astype(int), _CROSSING_PX, len(self._level) - 1 - _CROSSING_PX
        )
        strokes = cv2.morphologyEx(self._level, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8))
        # Squares cross every line, so a stroke must be darker than they are.
        inked = (strokes > max(_STROKE, _TIMES_RULING * np.percentile(strokes[::3, ::3], 92))).astype(
            np.uint8
        )
        near = cv2.dilate(inked, np.ones((1, 15), np.uint8))
        crossed = near[level_rows - _CROSSING_PX, along] & near[level_rows + _CROSSING_PX, along]
        return int(np.count_nonzero(np.diff(crossed, prepend=0) == 1))

    @staticmethod
    def _line_scores(evidence: Image) -> tuple[Image, float]:
        """The (rows, rises) score of every straight line, and that of the fourth best, which is ruling's."""
        at_columns = np.ascontiguousarray(evidence[:, _COLUMNS])
        values = np.sort(
            at_columns.take(_ROWS[:, None, None] * STATIONS + (_SHIFTS * STATIONS + np.arange(STATIONS)))
        )
        # A line is as good as its faint stretches, so dashes and drawings score nothing.
        scores = values[..., STATIONS // 8 : STATIONS // 2].mean(axis=-1)
        by_row = scores.max(axis=1)
        for _ in range(3):
            best = int(by_row.argmax())
            by_row[max(best - _SAME_LINE_PX, 0) : best + _SAME_LINE_PX] = 0
        return scores, float(by_row.max())

    def _best_line(self, evidence: Image, bonus: Image) -> Line:
        scores, ruling = self._line_scores(evidence)
        standing_out = (scores - ruling) * _nearness_to_middle(_ROWS)[:, None]
        worth = standing_out * bonus
        row, rise = np.unravel_index(worth.argmax(), worth.shape)
        rival = worth[np.abs(np.arange(_BAND_PX) - row) > _SAME_LINE_PX].max()
        rows = _ROWS[row] + _RISES[rise] * (_COLUMNS / SQUARE_PX - 0.5)
        return Line(
            self._in_photo(rows), float(standing_out[row, rise]), float(rival / max(worth[row, rise], 1e-9))
        )

    def _in_photo(self, rows: Image) -> Points:
        points = np.column_stack([_COLUMNS, rows]).astype(float)
        return np.asarray(cv2.perspectiveTransform(points[None], np.linalg.inv(self._from_photo))[0])


def _nearness_to_middle(rows: Image) -> Image:
    return np.asarray(np.exp(-((((rows + _TOP_PX) / SQUARE_PX - 0.5) / _OFF_MIDDLE) ** 2)))
