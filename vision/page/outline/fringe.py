"""Moves a side out past a notebook's row of holes, which looks more like an edge than the true edge does."""

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import crossing, quarter_turn, sample, unit

# Pixels outwards from the side: where the paper's own level is taken, and where a fringe may lie.
_INSIDE_PX, _WIDEST_PX = -6, 24
_NARROWEST_PX = 5
_SAMPLES = 400
# A pixel is paper if no channel differs from the paper's by more than this share.
_LIKE_PAPER = 0.16
# A fringe has this many holes at least, and this share of paper all the way out. The table has half that.
_FEWEST_HOLES, _LEAST_PAPER = 14, 0.2


def beyond_fringes(colours: Image, sides_px: Points) -> Points:
    """The sides, with any side that runs inside a row of holes moved out to the edge."""
    outwards = -quarter_turn(unit(sides_px[:, -1] - sides_px[:, 0]))
    widths_px = [_width_px(colours, side, way) for side, way in zip(sides_px, outwards, strict=True)]
    side = int(np.argmax(widths_px))
    # A notebook has one fringe. More are a table's pattern.
    if np.count_nonzero(widths_px) != 1:
        return sides_px
    sides_px = sides_px.copy()
    moved, before, after = sides_px[side], sides_px[side - 1], sides_px[(side + 1) % 4]
    moved += widths_px[side] * outwards[side]
    moved[0] = before[-1] = crossing(before[[-5, -1]], moved[[0, 4]])
    moved[-1] = after[0] = crossing(after[[0, 4]], moved[[-5, -1]])
    return sides_px


def _width_px(colours: Image, side_px: Points, outwards: Points) -> float:
    """How far paper with holes in it runs on outside a side; 0 if it does not."""
    along = cv2.resize(side_px[1:-1].astype(np.float32), (2, _SAMPLES))
    steps = np.array([_INSIDE_PX, *range(_WIDEST_PX)], np.float32)
    strip = sample(colours, along[:, None] + steps[:, None] * outwards.astype(np.float32))
    paper = cv2.dilate(strip[:, :1], np.ones((9, 1), np.uint8)).astype(np.int16)
    unlike = np.abs(strip[:, 1:] - paper) > _LIKE_PAPER * paper
    is_paper = ~(unlike[..., 0] | unlike[..., 1] | unlike[..., 2])
    shares = is_paper.mean(axis=0)
    ends = np.flatnonzero(shares[2:] < _LEAST_PAPER) + 2
    if not len(ends) or ends[0] < _NARROWEST_PX or shares[-3:].max() > _LEAST_PAPER / 2:
        return 0.0
    holes = np.count_nonzero(is_paper[1:, : ends[0]] & ~is_paper[:-1, : ends[0]], axis=0).max()
    return float(ends[0] - 0.5) if holes >= _FEWEST_HOLES else 0.0
