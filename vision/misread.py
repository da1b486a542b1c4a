"""A misread file: one sheet, what the reader made of it, and what the players corrected that to.

It is a ZIP archive of `photo.jpg`, `sheet.jpg` and `misread.json`. People keep and share these files, so
fields may be added but never renamed.
"""

import io
import zlib
from dataclasses import dataclass
from typing import Annotated, Literal
from zipfile import BadZipFile, ZipFile, ZipInfo

import cv2
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rules.mending.items import MOST_THINGS, EditorItem
from rules.sheet import Point
from vision.arrays import Image
from vision.decode import MAX_FILE_BYTES, decode_page
from vision.errors import Unreadable
from vision.page import FlatSheet
from vision.report import pictures

_PHOTO, _SHEET, _LABELS = "photo.jpg", "sheet.jpg", "misread.json"

Items = Annotated[list[EditorItem], Field(max_length=MOST_THINGS, fail_fast=True)]
Place = Annotated[float, Field(ge=-100_000, le=100_000)]
Length = Annotated[float, Field(ge=10, le=100_000)]


class Labels(BaseModel):
    """Items are in the millimetres of `sheet.jpg`, and a soldier's `kind` is his letter."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: Literal[1] = 1
    corners_px: tuple[Point, Point, Point, Point]  # in `photo.jpg`, clockwise from north-west
    crease_px: tuple[Point, Point]
    sheet_bounds_mm: tuple[Place, Place, Length, Length]  # the left, top, width and height of `sheet.jpg`
    corners_by_hand: bool  # whether the players had to place them
    # In a battle under way the items are those of its record, which lacks old positions and void marks.
    under_way: bool
    reading: Items
    correction: Items


@dataclass(frozen=True)
class Misread:
    photo: Image  # the sheet as photographed, with a margin, and plain grey beyond that
    sheet: Image  # the same, flat and evenly lit
    labels: Labels

    def flat_sheet(self, px_per_mm: float) -> FlatSheet:
        left, top, width, height = (round(mm * px_per_mm) for mm in self.labels.sheet_bounds_mm)
        pixels = cv2.resize(self.sheet, (width, height), interpolation=cv2.INTER_AREA)
        return FlatSheet(pixels, px_per_mm, (-left, -top))

    def to_bytes(self) -> bytes:
        """The file. Its pictures are encoded afresh and its parts bear no date, so it holds nothing else."""
        parts = {
            _PHOTO: cv2.imencode(".jpg", self.photo, [cv2.IMWRITE_JPEG_QUALITY, 95])[1].tobytes(),
            _SHEET: pictures.encode(self.sheet),
            _LABELS: self.labels.model_dump_json().encode(),
        }
        with ZipFile(file := io.BytesIO(), "w") as archive:
            for name, content in parts.items():
                archive.writestr(ZipInfo(name), content)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Misread":
        """Opens what `to_bytes` gave. Raises Unreadable."""
        try:
            with ZipFile(io.BytesIO(content)) as archive:
                photo, sheet, labels = (_part(archive, name) for name in (_PHOTO, _SHEET, _LABELS))
            return cls(
                decode_page(photo).pixels, decode_page(sheet).pixels, Labels.model_validate_json(labels)
            )
        except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, ValidationError):
            raise Unreadable(
                "damaged", "This is not a misread file, or it is damaged. Save it again."
            ) from None


def _part(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as part:
        return part.read(MAX_FILE_BYTES)
