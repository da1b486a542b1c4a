"""Small pieces of image geometry that every stage of the reader uses."""

import cv2
import numpy as np

from vision.arrays import Image, Points


def sample(image: Image, points_px: Points) -> Image:
    """The image at a (rows, columns, 2) grid of points, interpolated."""
    return cv2.remap(
        image, np.asarray(points_px, np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )


def within(image: Image, points_px: Points, margin_px: float = 0.0) -> Image:
    """Whether each point is in the image, and at least the margin from its edges."""
    x, y = points_px[..., 0], points_px[..., 1]
    right, bottom = image.shape[1] - 1 - margin_px, image.shape[0] - 1 - margin_px
    return (x >= margin_px) & (y >= margin_px) & (x <= right) & (y <= bottom)


def unit(vectors: Points) -> Points:
    """The vectors, scaled to length 1 along the last axis."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def quarter_turn(vectors: Points) -> Points:
    """Along a clockwise outline, this points inwards."""
    return np.stack([-vectors[..., 1], vectors[..., 0]], axis=-1)


def crossing(first: Points, second: Points) -> Points:
    """Where two lines meet, each given by two points. Parallel lines meet very far away."""
    along, normal = first[1] - first[0], quarter_turn(second[1] - second[0])
    return np.asarray(first[0] + along * (normal @ (second[0] - first[0])) / ((normal @ along) or 1e-9))


def shrunk(image: Image, zoom: float) -> Image:
    """Averaged down by `zoom`. Halving first is much quicker than one odd step."""
    size = (max(1, round(image.shape[1] * zoom)), max(1, round(image.shape[0] * zoom)))
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, size, interpolation=cv2.INTER_LINEAR)


def peak_offset(before: Image, at: Image, after: Image) -> Image:
    """Where the top of a parabola through three evenly spaced values lies, from the middle one."""
    return np.asarray(np.clip(0.5 * (before - after) / np.minimum(before - 2 * at + after, -1e-9), -0.5, 0.5))
