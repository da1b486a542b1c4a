"""A page from six points that a person placed: the sheet's corners, and the ends of its crease."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Image, Points
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page.crease.find import Crease
from vision.page.fold.fit import Fit, fit_fold
from vision.page.page import Page

# Shares of the photo's longer side: how far beyond it a corner may lie, and how near its corners a scan's do.
_BEYOND, _AT_THE_FRAME = 0.25, 0.01
_SHORTEST_SIDE_PX = 80
# Shares of a side: how near its ends the crease may cross it, and how far a raised fold may bend it.
_NEAREST_END, _MOST_BEND = 0.2, 0.06
# A fit that puts a point this far from where it was placed, as a share of the diagonal, is of no sheet.
_MOST_MISSED = 0.08
# With less of the outline than this to be seen, the points are a better guide than the photo.
_LEAST_EDGE_SHARE = 0.5
_FIRST_GUESS = np.array([[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85], [0.15, 0.5], [0.85, 0.5]])


def six_points(photo: Photo, page: Page | None) -> Points:
    """(6, 2) in the photo at full size: the corners clockwise from north-west, then west and east."""
    if page is None:
        return photo.full_size_px(_FIRST_GUESS * photo.pixels.shape[1::-1])
    return page.to_px(np.vstack([page.corners_mm, page.crease_mm]))


def page_by_hand(photo: Photo, points_px: ArrayLike) -> Page:
    """The points are drawn to any edge or crease within 3 mm. Raises Unreadable if they make no sheet."""
    points = photo.decoded_px(np.asarray(points_px, float))
    size = np.array(photo.pixels.shape[1::-1])
    if not (np.abs(points - size / 2) <= size / 2 + _BEYOND * size.max()).all():
        raise _no_sheet("A point is far outside the photo.")
    crease = _crease(_clockwise(points[:4]), points[4:])
    is_scan = bool(
        (np.minimum(crease.corners_px, size - crease.corners_px) < _AT_THE_FRAME * size.max()).all()
    )
    try:
        with np.errstate(all="raise", under="ignore"):
            page = Page(photo, _fit(photo.pixels, crease, is_scan), crease_seen=True)
            placed = photo.full_size_px(np.vstack([crease.corners_px, crease.ends_px]))
            missed = np.abs(six_points(photo, page) - placed).max() / np.linalg.norm(placed[0] - placed[2])
    except (cv2.error, np.linalg.LinAlgError, FloatingPointError):
        missed = np.inf
    if not (missed <= _MOST_MISSED and page.size_mm[1] < 3 * page.size_mm[0] < 1000):
        raise _no_sheet("No sheet of paper has that shape.")
    return page


def _fit(pixels: Image, crease: Crease, is_scan: bool) -> Fit:
    fit = fit_fold(pixels, crease, is_scan)
    if fit.edge_share >= _LEAST_EDGE_SHARE:
        return fit
    # White paper on a white table: the model is fitted to a drawing of the points instead.
    (west, east), corners = crease.ends_px, crease.corners_px
    rim = np.rint([*corners[:2], east, *corners[2:], west]).astype(np.int32)
    drawing = np.zeros_like(pixels)
    cv2.fillPoly(drawing, [rim], (255, 255, 255), cv2.LINE_AA)
    cv2.polylines(drawing, [rim[[2, 5]]], False, (90, 90, 90), 2, cv2.LINE_AA)
    return replace(fit_fold(drawing, crease, is_scan=False), edge_share=fit.edge_share)


def _clockwise(corners: Points) -> Points:
    """The first stays first."""
    across, down = (corners - corners.mean(axis=0)).T
    angles = np.arctan2(down, across)
    corners = corners[np.argsort((angles - angles[0]) % (2 * np.pi))]
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    if sides.min() < _SHORTEST_SIDE_PX or not cv2.isContourConvex(corners.astype(np.float32)):
        raise _no_sheet("Those four corners do not go round a sheet.")
    return corners


def _crease(corners: Points, ends: Points) -> Crease:
    """The crease may be laid across either pair of sides, and need not be drawn right to them."""
    along_x, along_y = ends[1] - ends[0]
    for first in (0, 1):
        turned = np.roll(corners, -first, axis=0)
        north, south = turned[[0, 1]], turned[[3, 2]]
        above, below = ((each - ends[0]) @ (-along_y, along_x) for each in (north, south))
        if (above * below >= 0).any():
            continue
        shares = above / (above - below)
        if np.abs(shares - 0.5).max() <= 0.5 - _NEAREST_END:
            crossings = north + shares[:, None] * (south - north)
            placed = min(ends, ends[::-1], key=lambda each: float(np.linalg.norm(each - crossings)))
            near = np.linalg.norm(placed - crossings, axis=1) < _MOST_BEND * np.linalg.norm(
                south - north, axis=1
            )
            return Crease(turned, np.where(near[:, None], placed, crossings), strength=1.0)
    raise _no_sheet("The crease must run across the middle of the sheet.")


def _no_sheet(problem: str) -> Unreadable:
    advice = "Drag a ring onto each corner of the paper, and a diamond onto each end of the crease."
    return Unreadable("bad_corners", f"{problem} {advice}")
