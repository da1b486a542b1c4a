"""What a hasty photo loses. Each function takes and returns a BGR picture of bytes."""

import cv2
import numpy as np
from numpy.random import Generator

from samples.generator.strokes import heading
from vision.arrays import Image


def shaken(rng: Generator, photo: Image, px_per_mm: float) -> Image:
    reach = heading(rng.uniform(0, np.pi)) * rng.uniform(0.3, 0.8) * px_per_mm
    side = 2 * int(np.abs(reach).max()) + 3
    ends = np.rint((np.array([-reach, reach]) + side // 2) * 16).astype(np.int32)
    path = cv2.polylines(np.zeros((side, side), np.uint8), [ends], False, 255, 1, cv2.LINE_AA, 4)
    return cv2.filter2D(photo, -1, path / path.sum())


def sent_by_chat(rng: Generator, photo: Image, px_per_mm: float) -> Image:
    """Shrunk and saved at a low quality, then shown at its first size."""
    zoom = min(1.0, rng.uniform(1.9, 3) / px_per_mm)
    small = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    _, saved = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 75))])
    return cv2.resize(np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR)), photo.shape[1::-1])


def by_lamplight(rng: Generator, photo: Image, px_per_mm: float) -> Image:
    """Dim, orange and grainy."""
    tint = np.array([rng.uniform(0.35, 0.8), rng.uniform(0.7, 0.9), 1], np.float32) * rng.uniform(0.35, 0.7)
    grain = rng.standard_normal(photo.shape, np.float32) * rng.uniform(1, 4)
    return np.clip(photo * tint + cv2.GaussianBlur(grain, (0, 0), 0.2 * px_per_mm), 0, 255).astype(np.uint8)


def filtered(rng: Generator, photo: Image, px_per_mm: float) -> Image:
    """A scanning app's filter: white paper, and everything on it darker and sharper."""
    side = int(20 * px_per_mm)
    evened = cv2.divide(photo, cv2.blur(photo, (side, side)), scale=235)
    levels = 255 * np.clip(np.arange(256) / rng.uniform(225, 238), 0, 1) ** rng.uniform(1.5, 3.5)
    return cv2.LUT(evened, levels.astype(np.uint8))
