"""What a room and a camera do to a picture: shadows, fingers, blur, noise and compression."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from samples.generator.paper import Colours, smooth_noise
from samples.generator.strokes import Points, chance, heading, pick, turned

_SKIN = np.array([0.5, 0.6, 0.85])


def add_finger(rng: Generator, image: Colours, tip_px: Points, angle: float, px_per_mm: float) -> None:
    """A finger that reaches the tip from the direction of `angle`."""
    tip, base = (tuple(int(v) for v in tip_px + heading(angle) * mm * px_per_mm) for mm in (0, 500))
    width_px, skin = rng.uniform(13, 20) * px_per_mm, _SKIN * rng.uniform(0.3, 0.95)
    for step in np.linspace(0, 0.8, 6):
        cv2.line(image, tip, base, (skin * (0.7 + 0.4 * step)).tolist(), int(width_px * (1 - step)) + 1)


def lit(rng: Generator, image: Colours, px_per_mm: float) -> Colours:
    shape = (image.shape[0] // 2, image.shape[1] // 2)
    light = 1 + smooth_noise(rng, shape, max(shape) / 1.5) * np.float32(rng.uniform(0.02, 0.1))
    tint = rng.uniform(0.6, 0.93) * (1 + rng.normal(0, 0.06) * np.array([1, 0, -1]))
    shade = _shadow(rng, shape, px_per_mm / 2) if chance(rng, 0.45) else np.zeros(shape, np.float32)
    depth = rng.uniform(0.15, 0.5) * rng.uniform(0.85, 1.15, 3)
    channels = [
        light * np.float32(hue) * (1 - shade * np.float32(deep))
        for hue, deep in zip(tint, depth, strict=True)
    ]
    size = (image.shape[1], image.shape[0])
    shone = image * cv2.resize(cv2.merge(channels), size)
    if chance(rng, 0.15):
        # Glare washes the ink out towards white.
        glare = np.clip(smooth_noise(rng, shape, 60 * px_per_mm) - 0.6, 0, 1) * np.float32(
            rng.uniform(0.2, 0.6)
        )
        shone += (1 - shone) * cv2.resize(cv2.merge([glare] * 3), size)
    return np.asarray(shone, np.float32)


def _shadow(rng: Generator, shape: tuple[int, int], px_per_mm: float) -> NDArray[np.float32]:
    """A phone and the arm that holds it."""
    shade = np.zeros(shape, np.float32)
    at, angle = rng.uniform(0.1, 0.9, 2) * shape[::-1], rng.uniform(0, 2 * np.pi)
    box = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    phone = turned(box * rng.uniform(25, 60, 2), rng.uniform(0, np.pi))
    arm = turned((box + np.array([1, 0])) * [300, rng.uniform(15, 35)], angle)
    for outline in (phone, arm):
        cv2.fillPoly(shade, [(outline * px_per_mm + at).astype(np.int32)], 1.0)
    softness = 2 * int(pick(rng, [0.7, 1.5, 4, 12]) * px_per_mm) + 1
    return np.asarray(cv2.blur(cv2.blur(shade, (softness, softness)), (softness, softness)), np.float32)


def captured(rng: Generator, image: Colours, blur_px: float, noise: float) -> NDArray[np.uint8]:
    """The picture as a camera saves it."""
    seen = cv2.GaussianBlur(image, (0, 0), blur_px)
    if chance(rng, 0.3):
        halo = rng.uniform(0.3, 1.0)
        seen = cv2.addWeighted(seen, 1 + halo, cv2.GaussianBlur(seen, (0, 0), 1.5), -halo, 0)
    speckle = rng.standard_normal(image.shape[:2], np.float32) * np.float32(noise)
    pixels = cv2.convertScaleAbs(np.maximum(seen + cv2.merge([speckle] * 3), 0), alpha=255)
    _, saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 96))])
    return np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR), np.uint8)
