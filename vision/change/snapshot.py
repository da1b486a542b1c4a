"""A sheet's ink at one moment, kept to lay the next photo on."""

import json
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Points
from vision.errors import Unreadable
from vision.page import FlatSheet
from vision.read.networks import NetworkMaps, ink_maps

_FORMAT = 1


@dataclass(frozen=True)
class Snapshot:
    ink: FlatSheet
    corners_mm: Points
    known_maps: NetworkMaps | None = field(default=None, repr=False)  # saves reading the ink again

    @cached_property
    def maps(self) -> NetworkMaps:
        return self.known_maps or ink_maps(self.ink)

    def to_bytes(self) -> bytes:
        """A line of JSON, then the ink map as a JPEG."""
        head = {
            "format": _FORMAT,
            "px_per_mm": self.ink.px_per_mm,
            "origin_px": self.ink.origin_px,
            "corners_mm": self.corners_mm.tolist(),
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
    def from_bytes(cls, content: bytes) -> "Snapshot":
        """Opens what `to_bytes` gave. Raises Unreadable if it is damaged."""
        line, _, jpeg = content.partition(b"\n")
        try:
            head = json.loads(line)
            pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            left, top = map(int, head["origin_px"])
            if head["format"] == _FORMAT and pixels is not None:
                ink = FlatSheet(pixels, float(head["px_per_mm"]), (left, top))
                return cls(ink, np.array(head["corners_mm"], float).reshape(4, 2))
        except (ValueError, KeyError, TypeError, cv2.error):
            pass
        raise Unreadable(
            "damaged", "The last photo of this sheet cannot be opened. Carry the battle over to a new photo."
        )
