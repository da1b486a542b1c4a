"""What speaks against an outline, besides its edges. Each cost is taken off a strength from 0 to 1."""

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, sample, unit
from vision.page.chains import STATIONS_A_PIECE
from vision.page.outline.sides import support

# Lenses to try, in long sides of the photo.
_FOCALS = np.array([0.65, 0.8, 1.1, 1.8])
# A sheet's long side over its short, from a Letter sheet whose fold stands well up to Legal.
_SQUAREST, _LONGEST = 1.15, 1.68
# The cosine of a corner, and the sine of the camera's slant, that cost nothing.
_FREE_SKEW, _FREE_SLANT = 0.04, 0.7
_SKEW_COST, _ASPECT_COST, _SLANT_COST, _MOST_SHAPE_COST = 1.2, 0.6, 0.6, 0.25
# The cost if all the ink lies outside. A few specks are not counted as all of it.
_INK_OUTSIDE_COST, _FEWEST_INK_POINTS = 0.4, 600
# A side is followed past each corner between these distances. Up to the first figure, an edge is noise.
_PAST_CORNER_PX, _NO_EDGE, _OVERRUN_COST = (8, 48), 0.5, 0.12
# An edge this clear surely runs on. The other half of a sheet differs in tone by less than these.
_CLEAR_OVERRUN, _OTHER_HALF_SHADE, _OTHER_HALF_HUE = 0.85, 0.5, 0.08
# A drawn crease may stop this short of an edge for nothing. The cost is full at the second distance.
_SHORT_OF_EDGE_PX, _SHORT_COST = (7, 30), 0.06
_PAST_EDGE_PX, _PAST_COST = (6, 20), 0.15
# The same for how far it lies from the middle of the sheet, as a share of the side that it cuts.
_OFF_MIDDLE, _OFF_MIDDLE_COST = (0.03, 0.2), 0.2
# A bent side strays this far from the line between its corners.
_STRAY_PX = 12
_MOST_POINTS = 400
# Winding is in radians.
_FREE_WINDING, _WINDING_COST, _MOST_WINDING_COST = 0.2, 0.15, 0.15


def shape_cost(corners_px: Points, photo_size_px: Points) -> Image:
    """How unlike any view of a sheet of paper the (n, 4, 2) corners are."""
    plane = (corners_px - photo_size_px / 2) / photo_size_px.max()
    depths = _depths(corners_px)[..., None]
    rays = np.concatenate([plane / _FOCALS[:, None, None, None], np.ones((len(_FOCALS), *depths.shape))], -1)
    corners = rays * depths
    across, down = corners[:, :, 1] - corners[:, :, 0], corners[:, :, 3] - corners[:, :, 0]
    skew = np.abs(np.sum(unit(across) * unit(down), axis=-1))
    aspect = np.abs(np.log(np.linalg.norm(across, axis=-1) / np.linalg.norm(down, axis=-1)))
    slant = np.linalg.norm(unit(np.cross(across, down))[..., :2], axis=-1)
    costs = (
        _SKEW_COST * np.maximum(skew - _FREE_SKEW, 0)
        + _ASPECT_COST * np.abs(aspect - np.clip(aspect, np.log(_SQUAREST), np.log(_LONGEST)))
        + _SLANT_COST * np.maximum(slant - _FREE_SLANT, 0)
    )
    return np.asarray(np.minimum(costs.min(axis=0), _MOST_SHAPE_COST))


def ink_cost(corners_px: Points, ink_px: Points) -> Image:
    """The cost of the ink that each of the (n, 4, 2) corners leave outside."""
    outside = len(ink_px) - count_inside(corners_px, ink_px, -_STRAY_PX)
    return np.asarray(_INK_OUTSIDE_COST * outside / max(len(ink_px), _FEWEST_INK_POINTS))


def bend_cost(sides_px: Points) -> float:
    """The cost of sides that wind, as one does that jumps from one sheet of a pile to the next."""
    pieces = unit(np.diff(sides_px[:, ::STATIONS_A_PIECE], axis=1))
    turns = np.abs(_cross(pieces[:, :-1], pieces[:, 1:]))
    # One sharp turn a side is the crease's.
    winding = np.maximum(turns.sum(axis=1) - turns.max(axis=1) - _FREE_WINDING, 0).sum()
    return float(min(_WINDING_COST * winding, _MOST_WINDING_COST))


def crease_cost(corners_px: Points, line_px: Points | None) -> Image:
    """The cost if a drawn line, given by its two ends, does not halve each of the (n, 4, 2) corners."""
    if line_px is None:
        return np.zeros(len(corners_px))
    beside = _cross(unit(line_px[1] - line_px[0]), corners_px - line_px[0])
    # Opposite corners are as far from a line through the middle as their depths say.
    near = beside * _depths(corners_px)
    off_middle = np.abs(near.sum(axis=1)) / (2 * np.abs(near).sum(axis=1) + 1e-9)
    return np.asarray(np.interp(off_middle, _OFF_MIDDLE, (0, _OFF_MIDDLE_COST)))


def crease_ends_cost(sides_px: Points, line_px: Points | None) -> float:
    """The cost if a drawn line stops short of the outline, or runs on past it."""
    if line_px is None:
        return 0.0
    rim = sides_px.reshape(-1, 2).astype(np.float32)
    inside_px = np.array([cv2.pointPolygonTest(rim, end, measureDist=True) for end in line_px.tolist()])
    short = np.interp(inside_px, _SHORT_OF_EDGE_PX, (0, _SHORT_COST))
    return float(np.sum(short + np.interp(-inside_px, _PAST_EDGE_PX, (0, _PAST_COST))))


def overruns(tones: Image, sides_px: Points) -> Image:
    """(2, 4): how clearly each side's edge runs on before its first corner, and beyond its last."""
    past = np.linspace(*_PAST_CORNER_PX, 5)[:, None]
    before = sides_px[:, :1] + past[::-1] * unit(sides_px[:, :1] - sides_px[:, 4:5])
    beyond = sides_px[:, -1:] + past * unit(sides_px[:, -1:] - sides_px[:, -5:-4])
    return np.asarray(np.median(support(tones, np.concatenate([before, beyond])), axis=1).reshape(2, 4))


def overrun_cost(edges: Image) -> float:
    """The cost of these `overruns`. The edges of one half of a sheet have them."""
    return float(_OVERRUN_COST * np.maximum(edges - _NO_EDGE, 0).sum())


def is_part_of_a_sheet(tones: Image, sides_px: Points, edges: Image) -> bool:
    """Whether the paper and both its edges run on beyond one side, which is then a crease."""
    both_run_on = np.minimum(np.roll(edges[1], 1), np.roll(edges[0], -1)) > _CLEAR_OVERRUN
    across = _PAST_CORNER_PX[0] * quarter_turn(unit(sides_px[:, -1] - sides_px[:, 0]))[:, None]
    change = np.abs(sample(tones, sides_px + across) - sample(tones, sides_px - across))
    is_paper = (change[..., 0] < _OTHER_HALF_SHADE) & (change[..., 1:].max(axis=-1) < _OTHER_HALF_HUE)
    return bool((both_run_on & (np.percentile(is_paper.astype(float), 25, axis=1) == 1)).any())


def count_inside(corners_px: Points, points_px: Points, margin_px: float) -> Image:
    """About how many of the points lie at least `margin_px` inside each of the (n, 4, 2) corners."""
    some = points_px[:: len(points_px) // _MOST_POINTS + 1].astype(np.float32)
    inwards = quarter_turn(unit(np.roll(corners_px, -1, axis=1) - corners_px)).astype(np.float32)
    limits = np.asarray(np.sum(inwards * corners_px, axis=-1) + margin_px, np.float32)
    inside = ((inwards.reshape(-1, 2) @ some.T).reshape(*limits.shape, len(some)) > limits[..., None]).all(
        axis=1
    )
    return np.asarray(inside.sum(axis=-1) * len(points_px) / max(len(some), 1))


def _depths(corners_px: Points) -> Image:
    """(n, 4) relative depths. The diagonals of a rectangle halve each other, so their crossing gives them."""
    first, second = corners_px[:, 2] - corners_px[:, 0], corners_px[:, 3] - corners_px[:, 1]
    between = corners_px[:, 1] - corners_px[:, 0]
    along_first, along_second = (_cross(between, each) / _cross(first, second) for each in (second, first))
    return np.column_stack([1 - along_first, 1 - along_second, along_first, along_second])


def _cross(one: Points, other: Points) -> Image:
    return np.asarray(one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0])
