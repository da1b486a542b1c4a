"""Cuts a picture out of the plain surround that a screenshot or a document gives it."""

from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Image
from vision.decode import Photo

# No camera gives a table this even.
_SAME_LEVELS = 2
_LEAST_PLAIN_RIM = 0.35
# The search is on every few pixels, and JPEG smears an edge over a block.
_STRIDE_PX, _SMEAR_PX = 4, 16
# A picture covers this share of the screen, and fills this share of its own box.
_LEAST_AREA, _LEAST_FILLED = 0.1, 0.7
# With a second patch of this share of its size, it may be one of two sheets on a plain table.
_LARGEST_SECOND = 0.5
_LEAST_MARGIN = 0.02
_LEAST_STRAIGHT = 0.8


def without_surround(photo: Photo) -> Photo:
    """The photo itself, unless an upright rectangle lies between two bars of one colour."""
    pixels = photo.pixels
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    colours, counts = np.unique(rim[::_STRIDE_PX], axis=0, return_counts=True)
    if counts.max() < _LEAST_PLAIN_RIM * counts.sum():
        return photo
    blue, green, red = cv2.split(cv2.absdiff(pixels, np.full_like(pixels, colours[counts.argmax()])))
    unlike = np.maximum(np.maximum(blue, green), red)
    rough = _largest_block(unlike)
    if rough is None:
        return photo
    rough_rows, rough_columns = rough
    rows, columns = _ends(unlike[:, rough_columns], rough_rows), _ends(unlike[rough_rows].T, rough_columns)
    height, width = unlike.shape
    if not (rows and columns and (_is_between_bars(rows, height) or _is_between_bars(columns, width))):
        return photo
    left, top = photo.origin_px
    return replace(
        photo, pixels=pixels[rows, columns].copy(), origin_px=(left + columns.start, top + rows.start)
    )


def _largest_block(unlike: Image) -> tuple[slice, slice] | None:
    """The rows and columns of the largest solid patch. Text, icons and pencil lines are too thin to count."""
    mask = (unlike[::_STRIDE_PX, ::_STRIDE_PX] > _SAME_LEVELS).astype(np.uint8)
    solid = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    patches = cv2.connectedComponentsWithStats(solid)[2][1:].tolist()
    (left, top, width, height, area), second, *_ = sorted(
        [*patches, [0] * 5, [0] * 5], key=lambda each: -each[4]
    )
    if second[4] > _LARGEST_SECOND * area:
        return None
    if area < max(_LEAST_AREA * mask.size, _LEAST_FILLED * width * height) or min(width, height) < _SMEAR_PX:
        return None
    return (
        slice(top * _STRIDE_PX, (top + height) * _STRIDE_PX),
        slice(left * _STRIDE_PX, (left + width) * _STRIDE_PX),
    )


def _ends(unlike: Image, rough: slice) -> slice | None:
    """The picture's rows, if it starts and stops on straight lines."""
    count = len(unlike)
    before, after = _start(unlike, rough.start), _start(unlike[::-1], max(count - rough.stop, 0))
    return None if before is None or after is None else slice(before, count - after)


def _start(unlike: Image, rough: int) -> int | None:
    if rough == 0:
        return 0
    first = max(rough - _STRIDE_PX - 1, 0)
    edge = first + 1 + int(np.diff(unlike[first : rough + _SMEAR_PX].mean(axis=1)).argmax())
    outside, inside = unlike[max(edge - 2, 0)], unlike[edge + 1]
    is_straight = np.mean((inside > _SAME_LEVELS) & (outside < inside / 2)) >= _LEAST_STRAIGHT
    # The first row may be a blend of the two.
    return edge + 1 if is_straight else None


def _is_between_bars(span: slice, length: int) -> bool:
    """One bar alone may be the brighter half of a scan."""
    thinner, thicker = sorted((span.start, length - span.stop))
    return bool(thinner >= max(_LEAST_MARGIN * length, thicker / 4))
