"""The polygon of a few sides that closely encloses a convex hull."""

import cv2
import numpy as np

from vision.arrays import Image, Points


def enclosing_polygon(hull: Image, sides: int) -> Points:
    """Returns its (sides, 2) corners, or more if it cannot have so few."""
    # OpenCV 4.10, the newest for macOS 12, lacks the function.
    if hasattr(cv2, "approxPolyN"):
        return np.reshape(cv2.approxPolyN(hull, sides), (-1, 2))
    return by_dropping_sides(np.reshape(hull, (-1, 2)).astype(float), sides)


def by_dropping_sides(corners: Points, sides: int) -> Points:
    """Drops the side whose neighbours, extended until they meet, add the least area, again and again."""
    while len(corners) > sides:
        along = np.roll(corners, -1, axis=0) - corners
        before, after = np.roll(along, 1, axis=0), np.roll(along, -1, axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            reach = _cross(along, after) / _cross(before, after)
            # Neighbours that part, or run side by side, never meet beyond the side.
            added_area = np.where(
                np.isfinite(reach) & (reach >= 0), reach * abs(_cross(before, along)), np.inf
            )
        side = int(np.argmin(added_area))
        if np.isinf(added_area[side]):
            break
        meeting = corners[side] + reach[side] * before[side]
        corners = np.vstack([meeting, np.roll(corners, -side, axis=0)[2:]])
    return corners


def _cross(first: Points, second: Points) -> Image:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
