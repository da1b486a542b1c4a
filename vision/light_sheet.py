"""An old turn's flat sheet in few bytes: a light picture of it all, and its evidence at full quality."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from rules.referee.rulings import MarkRuling
from vision.arrays import Image
from vision.page import FlatSheet
from vision.report.pictures import JPEG_QUALITY, evidence_square

# Sixty sheets of this size leave room under 10 MB for the rest of a battle, so a smaller one is left alone.
LIGHT_ENOUGH_BYTES = 80_000
# The light picture aims lower, since its evidence comes on top. A screen shows a whole sheet no larger.
_LIGHT_BYTES, _LIGHT_SCALE = 56_000, 0.7
_LIGHT_QUALITIES = (70, 50, 35, 25)
# The evidence of a long arrow shows more of the sheet than this, but too small for a loss to be seen.
_WIDEST_DETAIL_MM = 70.0
# A JPEG is made of squares this wide. One that is copied whole comes out of a second encoding as it went in.
_BLOCK_PX = 16
_BLACK_LEVEL = 16


@dataclass(frozen=True)
class LightSheet:
    jpeg: bytes
    detail_jpeg: bytes  # as large as the sheet, and black but for the evidence


def lighten(sheet: FlatSheet, rulings: Iterable[MarkRuling]) -> LightSheet:
    """Keeps the squares that these rulings' evidence shows, on both halves, and compresses the rest hard."""
    detail = np.zeros_like(sheet.pixels)
    for ruling in rulings:
        centre_mm, side_mm = evidence_square(ruling.mark, ruling.hits)
        reach_px = min(side_mm, _WIDEST_DETAIL_MM) / 2 * sheet.px_per_mm
        for centre_px in sheet.to_px(np.array([centre_mm, centre_mm * (1, -1)])):
            edges = np.floor((centre_px - reach_px) / _BLOCK_PX), np.ceil((centre_px + reach_px) / _BLOCK_PX)
            (left, top), (right, bottom) = (np.maximum(edge, 0).astype(int) * _BLOCK_PX for edge in edges)
            detail[top:bottom, left:right] = sheet.pixels[top:bottom, left:right]
    smaller = cv2.resize(sheet.pixels, None, fx=_LIGHT_SCALE, fy=_LIGHT_SCALE, interpolation=cv2.INTER_AREA)
    for quality in _LIGHT_QUALITIES:
        if len(light := _encoded(smaller, quality)) <= _LIGHT_BYTES:
            break
    return LightSheet(light, _encoded(detail, JPEG_QUALITY))


def with_detail(light: Image, detail: Image) -> Image:
    """The whole sheet again, from the two pictures of a LightSheet."""
    height, width = detail.shape[:2]
    light = cv2.resize(light, (width, height), interpolation=cv2.INTER_CUBIC)
    rows, columns = (np.arange(0, length, _BLOCK_PX) for length in (height, width))
    brightest = np.maximum.reduceat(np.maximum.reduceat(detail[..., 1], rows), columns, axis=1)
    kept = (brightest > _BLACK_LEVEL).repeat(_BLOCK_PX, axis=0).repeat(_BLOCK_PX, axis=1)
    return np.where(kept[:height, :width, None], detail, light)


def _encoded(picture: Image, quality: int) -> bytes:
    settings = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_PROGRESSIVE, 1]
    return cv2.imencode(".jpg", picture, settings)[1].tobytes()
