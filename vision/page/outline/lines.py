"""Guesses at the sheet's four corners, from the straight edges in a photo.

Unlike a segmentation, this finds a sheet that is the same colour as what it lies on.
"""

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, within
from vision.page.outline.mask import SheetMask
from vision.page.tones import tone_size

# Slopes are in tone a pixel. Canny takes whole numbers, so they are scaled up for it.
_FAINTEST_SLOPE, _SLOPE_SCALE = 0.0025, 16_000
# A slope is half believed when it equals the first, plus this many times the slopes on the paper inside it.
_HALF_SLOPE, _TIMES_ROUGHNESS = 0.002, 2.0
_INSIDE_PX, _ROUGHNESS_PX = 9, 11
_LEAST_WEIGHT, _STRIDE = 0.42, 2
_ANGLES, _ANGLE_SLACK = 360, 5
_DISTANCE_CELL_PX = 2
_MOST_LINES, _SHORTEST_LINE_PX = 24, 22
# An edge point belongs to a line if it is this near and turned this little from it, as a cosine.
_ON_LINE_PX, _ALONG_LINE = 4.0, 0.95
# A stretch of line is wholly clear with this many points, of this weight.
_CELL_PX, _FULL_CELL, _CLEAN_WEIGHT = 8, 2.5, 0.62
_UNLIKELY = 0.04
# Neighbouring sides turn by a quarter, give or take this many radians.
_CORNER_SLACK = 0.65
_SHORTEST_SIDE_PX = 80
# What a stretch of side is worth outside the photo, and how far out a side that is wholly lost is put.
_UNSEEN, _LOST_SIDE_PX = 0.3, 12
# An edge that runs on this far past a corner belongs to something larger.
_OVERRUN_CELLS, _OVERRUN_COST = 5, 0.25
_SHORTLIST = 300


def line_quadrilaterals(tones: Image, mask: SheetMask) -> tuple[Points, Image]:
    """(n, 4, 2) clockwise corners round the middle of the mask's sheet, and a score for each."""
    middle, size_px = mask.middle_px(), np.array(tones.shape[1::-1])
    points, outwards, weights = _edge_points(tones, mask, middle)
    angles, distances = _strongest_lines(points, outwards, weights, middle, size_px)
    normals = np.column_stack([np.cos(angles), np.sin(angles)])
    sums = _summed_support(tones, middle, normals, distances, points, outwards, weights)
    lines = _fours(angles)
    # Where each line meets each other, measured along it from its nearest point to the middle.
    turns = angles - angles[:, None]
    meets = (distances - distances[:, None] * np.cos(turns)) / (np.sin(turns) + 1e-9)
    starts, ends = meets[lines, np.roll(lines, 1, axis=1)], meets[lines, np.roll(lines, -1, axis=1)]
    long_enough = (ends - starts).min(axis=1, initial=np.inf) > _SHORTEST_SIDE_PX
    lines, starts, ends = lines[long_enough], starts[long_enough], ends[long_enough]

    def summed(along_px: Image, more_cells: int = 0) -> Image:
        cells = np.rint(along_px / _CELL_PX).astype(int) + sums.shape[1] // 2 + more_cells
        return sums[lines, np.clip(cells, 0, sums.shape[1] - 1)]

    sides = (summed(ends) - summed(starts)) * _CELL_PX / (ends - starts)
    beyond = summed(ends, _OVERRUN_CELLS + 1) - summed(ends, 1)
    before = summed(starts, -1) - summed(starts, -_OVERRUN_CELLS - 1)
    overrun = (before + beyond).mean(axis=1) / (2 * _OVERRUN_CELLS)
    scores = 0.75 * sides.mean(axis=1) + 0.25 * sides.min(axis=1, initial=1) - _OVERRUN_COST * overrun
    best = np.argsort(-scores)[:_SHORTLIST]
    corners = middle + (normals * distances[:, None])[lines[best]]
    corners += starts[best, :, None] * quarter_turn(normals)[lines[best]]
    return corners, scores[best]


def _edge_points(tones: Image, mask: SheetMask, middle: Points) -> tuple[Points, Points, Image]:
    """Points on edges, measured from the middle; the way each faces outwards; and a weight from 0 to 1."""
    smooth = cv2.blur(tones, (3, 3))
    right, down = (
        cv2.Sobel(smooth, cv2.CV_32F, across, 1 - across, scale=_SLOPE_SCALE / 8).astype(np.int16)
        for across in (1, 0)
    )
    faintest = _FAINTEST_SLOPE * _SLOPE_SCALE
    # Where the network is sure of plain table or of the sheet's inside, an edge is a pattern,
    # a stroke or a shadow.
    unsure = (mask.rim > _UNLIKELY) | ((mask.paper > _UNLIKELY) & (mask.paper < 1 - _UNLIKELY))
    near_rim = cv2.resize(
        cv2.dilate(unsure.astype(np.uint8), np.ones((3, 3))),
        tones.shape[1::-1],
        interpolation=cv2.INTER_NEAREST,
    )
    flat_indices = np.flatnonzero(
        np.logical_and(cv2.Canny(right, down, faintest, 1.5 * faintest, L2gradient=True), near_rim)
    )[::_STRIDE]
    rows, columns = np.divmod(flat_indices, tones.shape[1])
    slopes = np.stack([each.reshape(-1, 3)[flat_indices] for each in (right, down)], axis=-1).astype(
        np.float32
    )
    sizes = tone_size(slopes)
    steepest = np.arange(len(rows)), sizes.argmax(axis=1)
    points = np.column_stack([columns, rows]) - middle
    outwards = slopes[steepest] / sizes[steepest][:, None]
    outwards *= np.where(np.einsum("nc,nc->n", outwards, points) < 0, -1, 1)[:, None]
    brightness_slope = cv2.magnitude(
        right[::2, ::2, 0].astype(np.float32), down[::2, ::2, 0].astype(np.float32)
    )
    roughness = cv2.blur(brightness_slope, (_ROUGHNESS_PX // 2, _ROUGHNESS_PX // 2))
    x, y = (
        np.clip((points + middle - _INSIDE_PX * outwards) / 2, 0, np.array(roughness.shape[::-1]) - 1)
        .astype(int)
        .T
    )
    size = sizes[steepest]
    weights = size / (size + _HALF_SLOPE * _SLOPE_SCALE + _TIMES_ROUGHNESS * roughness[y, x])
    kept = weights > _LEAST_WEIGHT
    return points[kept], outwards[kept], weights[kept]


def _strongest_lines(
    points: Points, outwards: Points, weights: Image, middle: Points, size_px: Points
) -> tuple[Image, Image]:
    """The angle of each line's outward normal, rising, and its distance from the middle."""
    turn = 2 * np.pi / _ANGLES
    own = np.rint(np.arctan2(outwards[:, 1], outwards[:, 0]) / turn).astype(int)
    angles = (own[:, None] + np.arange(-_ANGLE_SLACK, _ANGLE_SLACK + 1)) % _ANGLES
    cosines, sines = np.cos(np.arange(_ANGLES) * turn), np.sin(np.arange(_ANGLES) * turn)
    cells = np.abs(points[:, :1] * cosines[angles] + points[:, 1:] * sines[angles]) / _DISTANCE_CELL_PX
    width = int(np.linalg.norm(size_px) / _DISTANCE_CELL_PX) + 2
    cell_of_vote = angles * width + cells.astype(int)
    votes = np.bincount(cell_of_vote.ravel(), np.repeat(weights, angles.shape[1]), _ANGLES * width)
    found = []
    unused = np.ones(len(points), bool)
    for _ in range(_MOST_LINES):
        peak = int(votes.argmax())
        if votes[peak] * _STRIDE < _SHORTEST_LINE_PX:
            break
        angle, distance = peak // width * turn, (peak % width + 0.5) * _DISTANCE_CELL_PX
        found.append((angle, distance))
        # A point votes for one line only, or each edge would come back at several slants.
        normal = np.array([np.cos(angle), np.sin(angle)])
        used = unused & (np.abs(points @ normal - distance) < _DISTANCE_CELL_PX + 0.5)
        used[used] = outwards[used] @ normal > _ALONG_LINE
        np.subtract.at(votes, cell_of_vote[used].ravel(), np.repeat(weights[used], angles.shape[1]))
        votes[peak], unused = 0, unused & ~used
    found += [
        (side * np.pi / 2, to_frame + _LOST_SIDE_PX)
        for side, to_frame in enumerate([*(size_px - middle), *middle])
    ]
    line_angles, distances = np.array(sorted(found)).T
    return line_angles, distances


def _summed_support(
    tones: Image,
    middle: Points,
    normals: Points,
    distances: Image,
    points: Points,
    outwards: Points,
    weights: Image,
) -> Image:
    """The (lines, cells) running sums of how clearly an edge shows along each line."""
    half = int(np.hypot(*tones.shape[:2]) / _CELL_PX)
    line, point = np.nonzero(np.abs(normals @ points.T - distances[:, None]) < _ON_LINE_PX)
    aligned = np.einsum("nc,nc->n", normals[line], outwards[point]) > _ALONG_LINE
    line, point = line[aligned], point[aligned]
    ways = quarter_turn(normals)
    cells = (np.einsum("nc,nc->n", ways[line], points[point]) / _CELL_PX + half).astype(int)
    shape = (len(normals), 2 * half)
    counts, totals = (
        np.bincount(line * shape[1] + cells, each, np.prod(shape)).reshape(shape)
        for each in (None, weights[point])
    )
    clearness = np.minimum(totals / np.maximum(counts, _FULL_CELL) / _CLEAN_WEIGHT, 1)
    along = (np.arange(2 * half)[:, None] - half + 0.5) * _CELL_PX
    at = middle + (normals * distances[:, None])[:, None] + along * ways[:, None]
    sums = np.where(within(tones, at), clearness, _UNSEEN).cumsum(axis=1)
    return np.pad(sums, ((0, 0), (1, 0)))


def _fours(angles: Image) -> Image:
    """(n, 4): each choice of lines that goes round the middle, turning about a quarter at each corner."""
    follows = np.abs((angles - angles[:, None]) % (2 * np.pi) - np.pi / 2) < _CORNER_SLACK
    later = np.triu(follows)
    chains = np.argwhere(later)
    for _ in range(2):
        chain, line = np.nonzero(later[chains[:, -1]])
        chains = np.column_stack([chains[chain], line])
    return np.asarray(chains[follows[chains[:, -1], chains[:, 0]]])
