"""The pen strokes in a small photo, found before its outline is, so that they can test an outline."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, unit
from vision.page.outline.drawn_line import find_drawn_line
from vision.page.tones import BLACK_LEVEL

# A stroke is narrower than this. A clear one takes the first share of the light, and a faint one the second.
_WIDEST_PX, _CLEAR, _FAINT = 7, 0.16, 0.04
# A stroke is also this many times darker than the grain of the patch around it.
_TIMES_GRAIN, _PATCH_PX = 2.0, 41
# The grain of paper takes less than the first share of the light. No pixel adds more than the second to it.
_PLAIN_PAPER, _DARKEST_GRAIN = 0.035, 0.09
# A crease runs this share of the way across, and leaves no more than this over half of the paper on one side.
_LEAST_WAY_ACROSS, _MOST_UNEVEN = 0.65, 0.2


@dataclass(frozen=True)
class Strokes:
    all_px: Points  # (n, 2) points on every stroke, however faint
    ink_px: Points  # (n, 2) points on clear strokes
    line_px: Points | None  # (2, 2): the ends of the line over the crease, if it stands out


def find_strokes(colours: Image, may_be_paper: Image) -> Strokes:
    """The sparse dark strokes of a BGR picture, within a mask of the same size."""
    grey = cv2.cvtColor(colours, cv2.COLOR_BGR2GRAY)
    lifted = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_WIDEST_PX, _WIDEST_PX), np.uint8))
    darkness = cv2.divide(
        cv2.subtract(lifted, grey, mask=may_be_paper), cv2.add(lifted, BLACK_LEVEL), dtype=cv2.CV_32F
    )
    grain = cv2.blur(np.minimum(darkness, _DARKEST_GRAIN), (_PATCH_PX, _PATCH_PX))
    found = np.flatnonzero((darkness > _FAINT + _TIMES_GRAIN * grain) & (grain < _PLAIN_PAPER))
    strokes_px = np.column_stack(np.divmod(found, grey.shape[1])[::-1]).astype(np.float32)
    ink_px = strokes_px[darkness.ravel()[found] > _CLEAR]
    line_px = find_drawn_line(darkness, strokes_px, ink_px)
    return Strokes(
        strokes_px, ink_px, line_px if line_px is not None and _halves(line_px, may_be_paper) else None
    )


def _halves(line_px: Points, paper: Image) -> bool:
    """Whether a line runs most of the way across the paper, near its middle."""
    cells_px = 8 * np.argwhere(paper[::8, ::8])[:, ::-1]
    way = unit(line_px[1] - line_px[0])
    beside = (cells_px - line_px[0]) @ quarter_turn(way)
    across_px = np.ptp(cells_px[np.argsort(np.abs(beside))[: len(cells_px) // 10 + 1]] @ way)
    is_long = np.linalg.norm(line_px[1] - line_px[0]) > _LEAST_WAY_ACROSS * across_px
    return bool(is_long and abs(np.mean(beside > 0) - 0.5) < _MOST_UNEVEN)
