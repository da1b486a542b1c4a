"""The map between a photo and the fold frame, and the flat sheet that it gives."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Image, Points
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import model
from vision.page.crease import find_crease
from vision.page.fit import Fit, fit_fold
from vision.page.outline import find_outline
from vision.page.sampling import shrunk


@dataclass(frozen=True)
class Flat:
    """A picture of the sheet lying flat, with north up and the crease level between two rows."""

    pixels: Image
    px_per_mm: float
    origin_px: tuple[int, int]  # the columns left of x = 0, and the rows above the crease

    def to_px(self, points_mm: ArrayLike) -> Points:
        return np.asarray(points_mm, float) * self.px_per_mm + self.origin_px - 0.5

    def to_mm(self, points_px: ArrayLike) -> Points:
        return (np.asarray(points_px, float) + 0.5 - self.origin_px) / self.px_per_mm


@dataclass(frozen=True)
class Page:
    photo: Photo
    fit: Fit
    crease_seen: bool
    scale: float = 1.0  # true millimetres for each of the model's

    @property
    def corners_mm(self) -> Points:
        """Clockwise from north-west."""
        return model.corners_mm(self.fit.parameters) * self.scale

    @property
    def crease_mm(self) -> Points:
        return model.crease_ends_mm(self.corners_mm)

    @property
    def size_mm(self) -> tuple[float, float]:
        """Short side, long side."""
        sides = np.linalg.norm(self.corners_mm - np.roll(self.corners_mm, 1, axis=0), axis=1)
        short, long = sorted(((sides[0] + sides[2]) / 2, (sides[1] + sides[3]) / 2))
        return float(short), float(long)

    @property
    def px_per_mm(self) -> float:
        """How much detail the decoded photo holds."""
        area_px = cv2.contourArea(self._working_px(self.corners_mm).astype(np.float32))
        return float(np.sqrt(area_px) / (model.NOMINAL_SIDE_MM * self.scale))

    def to_px(self, points_mm: ArrayLike) -> Points:
        """(n, 2) points of the fold frame, in the photo at full size."""
        return self.photo.full_size_px(self._working_px(np.asarray(points_mm, float)))

    def flat(self, px_per_mm: float) -> Flat:
        low = np.floor(self.corners_mm.min(axis=0) * px_per_mm).astype(int)
        high = np.ceil(self.corners_mm.max(axis=0) * px_per_mm).astype(int)
        x_mm, y_mm = (
            (np.arange(low[i], high[i], dtype=np.float32) + 0.5) / (px_per_mm * self.scale) for i in (0, 1)
        )
        pixels = self.photo.pixels
        if self.px_per_mm > 2.2 * px_per_mm:
            pixels = shrunk(pixels, 0.5)
        detail = self.px_per_mm * len(pixels) / len(self.photo.pixels) / px_per_mm
        if detail > 1.3:
            # Sampling a sharp photo sparsely would break thin strokes into dots.
            pixels = cv2.GaussianBlur(pixels, (3, 3), 0.35 * detail)
        size = (pixels.shape[1], pixels.shape[0])
        columns, rows = model.project(self.fit.parameters.astype(np.float32), x_mm[None], y_mm[:, None], size)
        flat = cv2.remap(pixels, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return Flat(flat, px_per_mm, (-int(low[0]), -int(low[1])))

    def off_the_paper(self, flat: Flat) -> Image:
        """A mask of the flat picture's table, with the paper's own edge."""
        outside = np.ones(flat.pixels.shape[:2], np.uint8)
        corners = np.rint(flat.to_px(self.corners_mm)).astype(np.int32)
        cv2.fillPoly(outside, [corners], 0)
        cv2.polylines(outside, [corners], True, 1, round(flat.px_per_mm))
        return outside > 0

    def _working_px(self, points_mm: Points) -> Points:
        height, width = self.photo.pixels.shape[:2]
        return model.project_points(self.fit.parameters, points_mm / self.scale, (width, height))


def find_page(photo: Photo) -> Page:
    outline = find_outline(photo.pixels)
    if outline is None:
        advice = (
            "Lay the sheet open on a darker table and take the photo from above, with all four corners in it."
        )
        raise Unreadable("no_sheet", f"There is no sheet of paper to be seen. {advice}")
    crease = find_crease(photo.pixels, outline)
    return Page(photo, fit_fold(photo.pixels, crease, outline.is_frame), crease.seen)
