"""Turns the cells of a thin mask into a few polylines."""

import cv2
import numpy as np
from scipy.spatial.distance import cdist
from skimage.morphology import skeletonize

from rules.sheet import Point, Polyline
from vision.arrays import Array, Points
from vision.read.layers import CELLS_PER_MM

# Other ink that crosses a line can hide this much of it.
_WIDEST_GAP_MM = 3.5
_SHORTEST_MM = 1.8
_TOLERANCE_MM = 0.25
# How far short of a limb's end its thinned mask stops: the median on generated photos.
_DRAWN_IN_MM = 0.4
_PULL_MM2, _NODE_SPACING_MM = 0.7, 1.1


def point(array: Points) -> Point:
    return round(float(array[0]), 2), round(float(array[1]), 2)


def polyline(points: Points, closed: bool = False) -> Polyline:
    simple: Points = cv2.approxPolyDP(points.astype(np.float32), _TOLERANCE_MM, closed).reshape(-1, 2)
    return tuple(map(point, simple))


def traced(points: Points, chances: Array, cell_mm: float = 1 / CELLS_PER_MM) -> tuple[Polyline, ...]:
    """The centre lines of a mask, given as the (n, 2) middles of its cells and their chances."""
    if len(points) < 3:
        return ()
    nodes = _centre_line(points, chances, cell_mm)
    parents, depths = _spanning_tree(nodes)
    lines, drawn = [], np.zeros(len(nodes), bool)
    for tip in np.argsort(-depths):
        path, joins_another = [int(tip)], True
        while not drawn[path[-1]]:
            drawn[path[-1]] = True
            if parents[path[-1]] >= 0:
                path.append(parents[path[-1]])
            else:
                joins_another = False
        if depths[path[0]] - depths[path[-1]] >= _SHORTEST_MM:
            line = nodes[path]
            line[0] = _tip(line)
            if not joins_another:
                line[-1] = _tip(line[::-1])
            lines.append(polyline(line))
    return tuple(lines)


def _centre_line(points: Points, chances: Array, cell_mm: float) -> Points:
    """Points along the mask's skeleton, each placed finer than a cell by the cells round it."""
    columns, rows = np.rint((points - points.min(axis=0)) / cell_mm).astype(int).T
    mask = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    mask[rows, columns] = True
    skeleton = points[skeletonize(mask)[rows, columns]]
    pull = np.exp(-cdist(skeleton, points, "sqeuclidean") / _PULL_MM2) * chances
    nodes = pull @ points / pull.sum(axis=1, keepdims=True)
    return np.asarray(nodes[np.unique(np.rint(nodes / _NODE_SPACING_MM) @ [1, 1j], return_index=True)[1]])


def _tip(line: Points) -> Points:
    """Where a line's first end was before thinning drew it in."""
    outwards = line[0] - line[min(2, len(line) - 1)]
    return line[0] + _DRAWN_IN_MM * outwards / (np.hypot(*outwards) + 1e-9)


def _spanning_tree(nodes: Points) -> tuple[list[int], Array]:
    """Prim's tree from the outermost node, cut at wide gaps: each node's parent or -1, and its depth."""
    apart = cdist(nodes, nodes)
    parents, depths = [-1] * len(nodes), np.zeros(len(nodes))
    nearest, via = np.full(len(nodes), np.inf), np.zeros(len(nodes), int)
    node = int(apart.sum(axis=0).argmax())
    for _ in nodes:
        if nearest[node] <= _WIDEST_GAP_MM:
            parents[node], depths[node] = int(via[node]), depths[via[node]] + nearest[node]
        apart[:, node] = nearest[node] = np.inf
        closer = apart[node] < nearest
        nearest[closer], via[closer] = apart[node, closer], node
        node = int(nearest.argmin())
    return parents, depths
