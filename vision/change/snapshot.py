"""A sheet's ink at one moment, kept to lay the next photo on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from rules.referee.observed import BELIEVED
from rules.sheet import Point
from vision.arrays import Mask, Points
from vision.change.folding import Folding
from vision.change.masks import outlines_mm
from vision.change.pen import Pen
from vision.errors import Unreadable
from vision.page import FlatSheet
from vision.page.landing import FOLD
from vision.read.circles import Circle, find_circles
from vision.read.layers import STRIDE, Layer
from vision.read.networks import NetworkMaps, ink_maps

_FORMAT = 1
_INKED_LEVEL = 40


@dataclass(frozen=True)
class Snapshot:
    """All the ink that a battle's photos have shown on one sheet, in the battle's frame."""

    ink: FlatSheet
    corners_mm: Points
    known_maps: NetworkMaps | None = field(default=None, repr=False)  # saves reading the ink again
    unseen_mm: tuple[Points, ...] = ()  # the outlines of what has been hidden in every photo so far
    folding: Folding = field(default_factory=Folding.unknown, repr=False)

    @classmethod
    def of(cls, maps: NetworkMaps, corners_mm: Points, unseen: Mask) -> Self:
        return cls(maps.flat, corners_mm, maps, outlines_mm(unseen, maps.flat))

    @cached_property
    def maps(self) -> NetworkMaps:
        return self.known_maps or ink_maps(self.ink)

    @cached_property
    def circles(self) -> list[Circle]:
        """The heads and mines, standing or crossed out."""
        return [circle for circle in find_circles(self.maps) if circle.confidence >= BELIEVED]

    @cached_property
    def drawn(self) -> Mask:
        """Where there are soldiers, mines and forts, as against ruling, writing and stray things."""
        chances = self.maps.layers[[Layer.RING, Layer.BODY, Layer.ARM, Layer.LEG, Layer.FORT_LINE]].max(
            axis=0
        )
        height, width = self.ink.pixels.shape[:2]
        return cv2.resize(chances, None, fx=STRIDE, fy=STRIDE)[:height, :width] > BELIEVED

    @cached_property
    def unseen(self) -> Mask:
        mask = np.zeros(self.ink.pixels.shape[:2], np.uint8)
        for outline in self.unseen_mm:
            cv2.fillPoly(mask, [np.rint(self.ink.to_px(outline)).astype(np.int32)], 1)
        return mask > 0

    def turned_round(self, corners_mm: Points) -> "Snapshot":
        """The same ink with the other half as north, on a sheet with these corners."""
        left, top = np.subtract(self.ink.pixels.shape[1::-1], self.ink.origin_px).tolist()
        ink = FlatSheet(cv2.rotate(self.ink.pixels, cv2.ROTATE_180), self.ink.px_per_mm, (left, top))
        return Snapshot(
            ink,
            corners_mm,
            unseen_mm=tuple(-outline for outline in self.unseen_mm),
            folding=self.folding.turned_round(),
        )

    def discs(self, circles: Iterable[Circle], margin_mm: float = 0.0) -> Mask:
        mask = np.zeros(self.ink.pixels.shape[:2], np.uint8)
        for circle in circles:
            centre_px = np.rint(self.ink.to_px(circle.centre)).astype(int).tolist()
            cv2.circle(
                mask, centre_px, round((circle.radius_mm + margin_mm) * self.ink.px_per_mm), 1, cv2.FILLED
            )
        return mask > 0

    def drawn_at(self, played_mm: Point) -> Points:
        """Where the ink is of a mark that the record has at this point, which allows for the folding."""
        return np.asarray(played_mm - self._shift_mm(np.array(played_mm)))

    def landing_of(self, drawn_mm: Points) -> Points:
        """Where on the other half's ink a mark lands."""
        return np.asarray((drawn_mm + self._shift_mm(drawn_mm)) * FOLD)

    def _shift_mm(self, at_mm: Points) -> Points:
        return np.asarray(self.folding.at(at_mm[None], self.corners_mm)[0][0])

    def pen_at(self, at_mm: Points) -> Pen:
        """The pen that drew the army on that half."""
        return self._pens[int(at_mm[1] > 0)]

    @cached_property
    def _pens(self) -> list[Pen]:
        strokes, crease_row = self.drawn & (self.maps.grey_ink > _INKED_LEVEL), self.ink.origin_px[1]
        halves = slice(0, crease_row), slice(crease_row, None)
        return [Pen.of(self.ink.pixels[rows][strokes[rows]]) for rows in halves]

    def to_bytes(self) -> bytes:
        """A line of JSON, then the ink map as a JPEG."""
        head = {
            "format": _FORMAT,
            "px_per_mm": self.ink.px_per_mm,
            "origin_px": self.ink.origin_px,
            "corners_mm": self.corners_mm.tolist(),
            "unseen_mm": [outline.round(1).tolist() for outline in self.unseen_mm],
            "folding": self.folding.as_json(),
        }
        settings = [
            cv2.IMWRITE_JPEG_QUALITY,
            92,
            cv2.IMWRITE_JPEG_SAMPLING_FACTOR,
            cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444,
        ]
        return (
            json.dumps(head).encode() + b"\n" + cv2.imencode(".jpg", self.ink.pixels, settings)[1].tobytes()
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        """Opens what `to_bytes` gave. Raises Unreadable if it is damaged."""
        line, _, jpeg = content.partition(b"\n")
        try:
            head = json.loads(line)
            pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            left, top = map(int, head["origin_px"])
            if head["format"] == _FORMAT and pixels is not None:
                ink = FlatSheet(pixels, float(head["px_per_mm"]), (left, top))
                unseen_mm = tuple(np.array(line, float).reshape(-1, 2) for line in head.get("unseen_mm", ()))
                return cls(
                    ink,
                    np.array(head["corners_mm"], float).reshape(4, 2),
                    unseen_mm=unseen_mm,
                    folding=Folding.from_json(head.get("folding")),
                )
        except (ValueError, KeyError, TypeError, cv2.error):
            pass
        raise Unreadable(
            "damaged", "The last photo of this sheet cannot be opened. Carry the battle over to a new photo."
        )
