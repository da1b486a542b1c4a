"""Batches and loss for the network that reads letters and digits."""

from collections.abc import Iterator

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from samples.generator.strokes import chance
from samples.training.loop import Batch
from samples.training.store import Store
from vision.arrays import Image
from vision.read import layers

CROPS_PER_BATCH = 96
# Each glyph is kept as a patch this large, which leaves room to turn and shift its crop.
_PATCH_PX = 96
_MIRRORED_SHARE = 0.1
_ALLOWED = torch.from_numpy(np.stack([layers.AS_DIGIT, layers.AS_LETTER]).repeat(layers.POSES, axis=1))


def batches(rng: Generator, store: Store) -> Iterator[Batch]:
    pool = [
        (cv2.getRectSubPix(grey, (_PATCH_PX, _PATCH_PX), glyph["px"].tolist()), glyph)
        for sheet in store
        for grey in [cv2.cvtColor(sheet.ink, cv2.COLOR_BGR2GRAY)]
        for glyph in sheet.glyphs
    ]
    # Rare letters are shown more often than they are drawn.
    classes = np.array([glyph["index"] for _, glyph in pool])
    shares = np.cumsum(np.bincount(classes)[classes] ** -0.4)
    while True:
        chosen = [pool[index] for index in np.searchsorted(shares, rng.random(CROPS_PER_BATCH) * shares[-1])]
        crops, wanted = zip(*(_posed(rng, *each) for each in chosen), strict=True)
        contrast = rng.uniform(0.6, 1.3, (CROPS_PER_BATCH, 1, 1, 1)).astype(np.float32)
        allowed = _ALLOWED[[int(glyph["is_letter"]) for _, glyph in chosen]]
        yield (
            torch.from_numpy(layers.network_input(np.stack(crops))[:, None] * contrast),
            torch.tensor(wanted),
            allowed,
        )


def loss(outputs: Tensor, classes: Tensor, allowed: Tensor) -> Tensor:
    return torch.nn.functional.cross_entropy(outputs.flatten(1).masked_fill(~allowed, -1e4), classes)


def _posed(rng: Generator, patch: Image, glyph: Image) -> tuple[Image, int]:
    """A crop of the glyph in a random pose, and its class."""
    quarters, mirrored = int(rng.integers(4)), chance(rng, _MIRRORED_SHARE)
    centre_px = (_PATCH_PX - 1) / 2 + rng.normal(0, 1.3, 2)
    turn = glyph["turn"] + np.clip(rng.normal(0, 0.22), -0.7, 0.7)
    crop = layers.square_crop(
        patch, centre_px, glyph["side_mm"] * rng.uniform(0.88, 1.12), layers.GLYPH_PX, turn
    )
    pose = quarters + 4 * mirrored
    return np.rot90(crop[:, ::-1] if mirrored else crop, quarters), int(glyph["index"]) * layers.POSES + pose
