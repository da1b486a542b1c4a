"""What is kept of a battle's photo, as files, and the pictures that are made from them later."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.sheet import Point
from vision.arrays import Image, Points
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import FlatSheet, Page
from vision.page.crop import crop_sheet
from vision.report import pictures
from vision.report.overlay import bounds_mm

Bounds = tuple[float, float, float, float]
_MOST_PIXELS = 60_000_000


@dataclass(frozen=True)
class Framing:
    """Where the sheet lies in the two pictures. Battles store these fields: add, but never rename."""

    corners_px: tuple[Point, ...]  # in the crop, clockwise from north-west
    crease_px: tuple[Point, ...]  # in the crop, west and then east
    origin_px: tuple[int, int]  # of the crop in the photo, whose lens the fold model needs
    photo_px: tuple[int, int]  # the width and height of that photo
    bounds_mm: Bounds  # the left, top, width and height of the flat sheet's picture


@dataclass(frozen=True)
class PhotoFiles:
    crop_jpeg: bytes
    sheet_jpeg: bytes
    framing: Framing


def photo_files(page: Page) -> PhotoFiles:
    """The cropped photo and the flat sheet as JPEGs, with how they are framed."""
    crop, sheet = crop_sheet(page), pictures.clean_sheet(page)
    height, width = page.photo.pixels.shape[:2]
    framing = Framing(
        _rounded(crop.corners_px), _rounded(crop.crease_px), crop.origin_px, (width, height), bounds_mm(sheet)
    )
    return PhotoFiles(pictures.encode(crop.pixels), pictures.encode(sheet.pixels), framing)


def load_flat_sheet(sheet_jpeg: bytes, framing: Framing) -> FlatSheet:
    """Decodes a stored flat sheet. Raises Unreadable if it is damaged."""
    pixels = cv2.imdecode(np.frombuffer(sheet_jpeg, np.uint8), cv2.IMREAD_COLOR) if sheet_jpeg else None
    left, top, width, _ = framing.bounds_mm
    if pixels is None or not width > 0:
        raise Unreadable("damaged", "The stored picture of this sheet is damaged. Take another photo.")
    px_per_mm = pixels.shape[1] / width
    return FlatSheet(pixels, px_per_mm, (round(-left * px_per_mm), round(-top * px_per_mm)))


def load_photo(crop_jpeg: bytes, framing: Framing) -> Photo:
    """The crop, back in its place in a grey photo, since the fold model needs to know where the lens was."""
    crop, (left, top), (width, height) = _crop(crop_jpeg, framing), framing.origin_px, framing.photo_px
    pixels = np.full((height, width, 3), 128, np.uint8)
    pixels[top : top + crop.shape[0], left : left + crop.shape[1]] = crop
    return Photo(pixels)


def crop_bounds(crop_jpeg: bytes, framing: Framing) -> Bounds:
    """In the pixels of `load_photo`."""
    height, width = _crop(crop_jpeg, framing).shape[:2]
    return (*framing.origin_px, width, height)


def _crop(crop_jpeg: bytes, framing: Framing) -> Image:
    crop = cv2.imdecode(np.frombuffer(crop_jpeg, np.uint8), cv2.IMREAD_COLOR) if crop_jpeg else None
    (left, top), (width, height) = framing.origin_px, framing.photo_px
    fits = crop is not None and 0 <= left <= width - crop.shape[1] and 0 <= top <= height - crop.shape[0]
    if crop is None or not fits or width * height > _MOST_PIXELS:
        raise Unreadable("damaged", "The stored photo of this sheet is damaged. Take another photo.")
    return crop


def _rounded(points_px: Points) -> tuple[Point, ...]:
    return tuple((round(x, 1), round(y, 1)) for x, y in points_px.tolist())
