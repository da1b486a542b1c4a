"""Turns the cells of a thin mask into a few polylines."""

import cv2
import numpy as np

from rules.sheet import Point, Polyline
from vision.arrays import Image, Points

# Other ink that crosses a line can hide this much of it.
_WIDEST_GAP_MM = 3.5
_SHORTEST_MM = 1.8
_TOLERANCE_MM = 0.25
# How far short of a limb's end its thinned mask stops: the median on generated photos.
_DRAWN_IN_MM = 0.4


def point(array: Points) -> Point:
    return round(float(array[0]), 2), round(float(array[1]), 2)


def polyline(points: Points, closed: bool = False) -> Polyline:
    simple: Points = cv2.approxPolyDP(points.astype(np.float32), _TOLERANCE_MM, closed).reshape(-1, 2)
    return tuple(map(point, simple))


def traced(points: Points, chances: Image) -> tuple[Polyline, ...]:
    if len(points) < 3:
        return ()
    # Each cell slides to the middle of its neighbours, which thins the mask to its centre line.
    pull = np.exp(-(_distances(points) ** 2) / 0.7) * chances
    thinned = pull @ points / pull.sum(axis=1, keepdims=True)
    _, kept = np.unique(np.rint(thinned / 1.1) @ [1, 10_000], return_index=True)
    nodes = thinned[kept]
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


def _tip(line: Points) -> Points:
    """Where a line's first end was before thinning drew it in."""
    outwards = line[0] - line[min(2, len(line) - 1)]
    return line[0] + _DRAWN_IN_MM * outwards / (np.hypot(*outwards) + 1e-9)


def _distances(points: Points) -> Image:
    x, y = points.T.astype(np.float32)
    return np.sqrt((x[:, None] - x) ** 2 + (y[:, None] - y) ** 2)


def _spanning_tree(nodes: Points) -> tuple[list[int], Image]:
    """Prim's tree from the outermost node, cut at wide gaps: each node's parent or -1, and its depth."""
    apart = _distances(nodes)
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
