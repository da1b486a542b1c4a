"""Batches and loss for the network that takes a second look at each suspected mark."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from samples.generator.strokes import chance
from samples.training.labels import Labelled
from samples.training.loop import Batch
from samples.training.store import Store
from vision.arrays import Image
from vision.page import FlatSheet
from vision.read import layers
from vision.read.ink import PX_PER_MM
from vision.read.layers import Layer
from vision.read.networks import ink_maps

CROPS_PER_BATCH = 96
# The ink network has to read each sheet first, and each suspect is kept in memory.
_MOST_SHEETS = 2000
# Each suspect is kept as a patch this large, which leaves room to turn its crop.
_PATCH_PX = 116
_FAINTEST_PEAK = 0.06
# A mark that the ink network is already sure of teaches little, so only a share of them is kept.
_EASY_PEAK, _EASY_SHARE = 0.8, 0.4
# A peak between these distances from a mark is neither on it nor clear of it.
_ON_MM, _CLEAR_MM = 2.0, 3.0


@dataclass(frozen=True)
class _Suspect:
    patch: Image
    is_mark: bool
    is_dot: bool


def batches(rng: Generator, store: Store) -> Iterator[Batch]:
    pool = [
        suspect
        for sheet in islice(store, _MOST_SHEETS)
        if sheet.known.all()
        for suspect in _suspects(rng, sheet)
    ]
    while True:
        chosen = [pool[i] for i in rng.integers(len(pool), size=CROPS_PER_BATCH)]
        crops = layers.network_input(np.stack([_posed(rng, each) for each in chosen]))[:, None]
        contrast = rng.uniform(0.75, 1.25, (CROPS_PER_BATCH, 1, 1, 1)).astype(np.float32)
        truth = torch.tensor([(each.is_mark, each.is_dot) for each in chosen], dtype=torch.float32)
        yield torch.from_numpy(crops * contrast), truth


def loss(outputs: Tensor, truth: Tensor) -> Tensor:
    surprise = binary_cross_entropy_with_logits(outputs.flatten(1), truth, reduction="none")
    # Only a mark is a dot or not.
    return (surprise[:, 0] + 0.3 * surprise[:, 1] * truth[:, 0]).mean()


def _suspects(rng: Generator, sheet: Labelled) -> Iterator[_Suspect]:
    """Wherever the ink network suspects a mark, rightly or not."""
    maps = ink_maps(FlatSheet(sheet.ink, PX_PER_MM, (0, 0)))
    for at, peak in maps.peaks(maps.layers[Layer.CROSS], _FAINTEST_PEAK, 2.0):
        centre_px = maps.flat.to_px(at)
        off_mm = np.hypot(*(sheet.marks["px"] - centre_px).T) / PX_PER_MM
        on = off_mm <= _ON_MM
        if (off_mm >= _CLEAR_MM).all() or (on.any() and (peak < _EASY_PEAK or chance(rng, _EASY_SHARE))):
            patch = cv2.getRectSubPix(maps.grey_ink, (_PATCH_PX, _PATCH_PX), centre_px.tolist())
            yield _Suspect(patch, bool(on.any()), bool(sheet.marks["is_dot"][on].any()))


def _posed(rng: Generator, suspect: _Suspect) -> Image:
    # An X stands about square to the paper, so it is turned only a little between quarter turns.
    turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.2)
    centre_px = (_PATCH_PX - 1) / 2 + rng.normal(0, 0.6, 2)
    side_mm = layers.CLOSE_UP_MM * rng.uniform(0.88, 1.12)
    crop = layers.square_crop(suspect.patch, centre_px, side_mm, layers.CLOSE_UP_PX, turn)
    return crop[:, ::-1] if chance(rng, 0.5) else crop
