"""What is kept of a battle's photo, as files, and the pictures that are made from them later."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.sheet import Point
from vision.arrays import Points
from vision.errors import Unreadable
from vision.page import Flat, Page
from vision.page.crop import crop_sheet
from vision.report import pictures
from vision.report.overlay import bounds_mm

Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class Framing:
    """Where the sheet lies in the two pictures. Battles store these fields: add, but never rename."""

    corners_px: tuple[Point, ...]  # in the crop, clockwise from north-west
    crease_px: tuple[Point, ...]  # in the crop, west and then east
    origin_px: tuple[int, int]  # of the crop in the photo, whose lens the fold model needs
    photo_px: tuple[int, int]  # the width and height of that photo
    bounds_mm: Bounds  # the left, top, width and height of the flat sheet's picture


@dataclass(frozen=True)
class Keepsake:
    crop_jpeg: bytes
    sheet_jpeg: bytes
    framing: Framing


def keepsake(page: Page) -> Keepsake:
    crop, sheet = crop_sheet(page), pictures.clean_sheet(page)
    height, width = page.photo.pixels.shape[:2]
    framing = Framing(
        _rounded(crop.corners_px), _rounded(crop.crease_px), crop.origin_px, (width, height), bounds_mm(sheet)
    )
    return Keepsake(pictures.encoded(crop.pixels), pictures.encoded(sheet.pixels), framing)


def kept_sheet(sheet_jpeg: bytes, framing: Framing) -> Flat:
    pixels = cv2.imdecode(np.frombuffer(sheet_jpeg, np.uint8), cv2.IMREAD_COLOR) if sheet_jpeg else None
    left, top, width, _ = framing.bounds_mm
    if pixels is None or not width > 0:
        raise Unreadable("damaged", "The stored picture of this sheet is damaged. Take another photo.")
    px_per_mm = pixels.shape[1] / width
    return Flat(pixels, px_per_mm, (round(-left * px_per_mm), round(-top * px_per_mm)))


def _rounded(points_px: Points) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points_px.tolist())
