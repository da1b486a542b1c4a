"""The map between a photo and the fold frame, and the flat sheet that it gives."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Image, Points
from vision.decode import Photo
from vision.errors import Unreadable
from vision.geometry import sample, shrunk, within
from vision.page.fold.fit import Fit, fit_fold
from vision.page.fold.model import crease_ends_mm
from vision.page.one_battle import find_battle_crease
from vision.page.surround import without_surround

_MAP_CELL_PX = 4


@dataclass(frozen=True)
class FlatSheet:
    """A picture of the sheet lying flat, with north up and the crease level between two rows."""

    pixels: Image
    px_per_mm: float
    origin_px: tuple[int, int]  # the columns left of x = 0, and the rows above the crease

    def to_px(self, points_mm: ArrayLike) -> Points:
        return np.asarray(points_mm, float) * self.px_per_mm + self.origin_px - 0.5

    def to_mm(self, points_px: ArrayLike) -> Points:
        return (np.asarray(points_px, float) + 0.5 - self.origin_px) / self.px_per_mm

    def beyond(self, corners_mm: Points) -> Image:
        """A mask of the table round the sheet, with the paper's own edge."""
        outside = np.ones(self.pixels.shape[:2], np.uint8)
        corners = np.rint(self.to_px(corners_mm)).astype(np.int32)
        cv2.fillPoly(outside, [corners], 0)
        cv2.polylines(outside, [corners], True, 1, round(self.px_per_mm))
        return outside > 0


@dataclass(frozen=True)
class BattleFrame:
    """A battle's own millimetres, and the way from them to one photo's, a half at a time."""

    corners_mm: Points
    halves: Image  # (2, 3, 3): a homography for north and one for south

    def to_page_mm(self, points_mm: Points) -> Points:
        row = np.concatenate([points_mm, np.ones_like(points_mm[..., :1])], axis=-1)
        north, south = (row @ half.T for half in self.halves)
        mapped = np.where(points_mm[..., 1:] < 0, north, south)
        return mapped[..., :2] / mapped[..., 2:]


@dataclass(frozen=True)
class Page:
    photo: Photo
    fit: Fit
    crease_seen: bool
    scale: float = 1.0  # true millimetres for each of the model's
    frame: BattleFrame | None = None

    @property
    def corners_mm(self) -> Points:
        """Clockwise from north-west."""
        return self.frame.corners_mm if self.frame else self.fit.model.landmarks_mm[:4] * self.scale

    @property
    def crease_mm(self) -> Points:
        return crease_ends_mm(self.corners_mm)

    @property
    def size_mm(self) -> tuple[float, float]:
        return sides_mm(self.corners_mm)

    @property
    def px_per_mm(self) -> float:
        """How much detail the decoded photo holds."""
        area_px = cv2.contourArea(self._decoded_px(self.corners_mm).astype(np.float32))
        return float(np.sqrt(area_px / np.prod(self.size_mm)))

    @property
    def is_doubtful(self) -> bool:
        """Whether so little of its edge was found that it may be no sheet at all."""
        return self.fit.edge_share < 0.5

    @property
    def corners_cut_off(self) -> int:
        seen = within(self.photo.pixels, self._decoded_px(self.corners_mm), 12)
        return 0 if self.fit.is_scan else int((~seen).sum())

    def to_px(self, points_mm: ArrayLike) -> Points:
        """(n, 2) points of the fold frame, in the photo at full size."""
        return self.photo.full_size_px(self._decoded_px(np.asarray(points_mm, float)))

    def flat(self, px_per_mm: float) -> FlatSheet:
        # The map is smooth, so it is worked out on a coarse grid, one cell wider all round, and enlarged.
        cell_mm = _MAP_CELL_PX / px_per_mm
        low = np.floor(self.corners_mm.min(axis=0) / cell_mm).astype(int)
        high = np.ceil(self.corners_mm.max(axis=0) / cell_mm).astype(int)
        axes = [(np.arange(low[axis] - 1, high[axis] + 1) + 0.5) * cell_mm for axis in (0, 1)]
        grid_px = self._decoded_px(np.stack(np.meshgrid(*axes), axis=-1).astype(np.float32))
        pixels, detail = self.photo.pixels, self.px_per_mm / px_per_mm
        if detail > 2.2:
            pixels, detail = shrunk(pixels, 0.5), detail / 2
            grid_px = (grid_px + 0.5) * np.divide(pixels.shape[1::-1], self.photo.pixels.shape[1::-1]) - 0.5
        if detail > 1.3:
            # Sampling a sharp photo sparsely would break thin strokes into dots.
            pixels = cv2.GaussianBlur(pixels, (3, 3), 0.3 * detail)
        fine_px = cv2.resize(grid_px.astype(np.float32), None, fx=_MAP_CELL_PX, fy=_MAP_CELL_PX)
        inner = slice(_MAP_CELL_PX, -_MAP_CELL_PX)
        left, top = (-low * _MAP_CELL_PX).tolist()
        return FlatSheet(sample(pixels, fine_px[inner, inner]), px_per_mm, (left, top))

    def to_model_mm(self, points_mm: Points) -> Points:
        """Points of the fold frame, in the millimetres of this photo's own fold model."""
        return (self.frame.to_page_mm(points_mm) if self.frame else points_mm) / float(self.scale)

    def _decoded_px(self, points_mm: Points) -> Points:
        return self.fit.model.mm_to_px(self.to_model_mm(points_mm))


def sides_mm(corners_mm: Points) -> tuple[float, float]:
    """A sheet's short side and long side."""
    sides = np.linalg.norm(corners_mm - np.roll(corners_mm, 1, axis=0), axis=1)
    short, long = sorted(((sides[0] + sides[2]) / 2, (sides[1] + sides[3]) / 2))
    return float(short), float(long)


def find_page(photo: Photo) -> Page:
    """Finds the sheet in a photo and fits its fold. Raises Unreadable if there is none, or two battles."""
    picture = without_surround(photo)
    # A blank sheet on a very even table looks like a screenshot of a blank wall.
    for view in (photo,) if picture is photo else (picture, photo):
        crease = find_battle_crease(view.pixels)
        if crease and crease.outline:
            return Page(view, fit_fold(view.pixels, crease, crease.outline.is_frame), crease.seen)
    raise no_sheet()


def no_sheet(corners: list[list[float]] | None = None) -> Unreadable:
    """The refusal of a photo that shows no sheet."""
    advice = "Lay it open on a darker table and take the photo from above, with all four corners in it."
    return Unreadable("no_sheet", f"There is no sheet of paper to be seen. {advice}", corners)
