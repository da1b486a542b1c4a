"""X marks, and the many crossings that are not."""

import numpy as np

from rules.referee.seen import BELIEVED, CERTAIN, SeenMark
from rules.sheet import Cross
from vision.read.layers import Layer
from vision.read.networks import Maps, close_up_odds
from vision.read.tracing import point

_FAINTEST_PEAK = 0.12
# The log odds of an X, from its peak and its close-up: a logistic regression on generated photos.
_BY_PEAK, _BY_CLOSE_UP, _AT_NOUGHT = 5.2, 0.74, -2.38
# A sure ruling should almost never be wrong, so an X is certain only from this chance.
_CERTAIN_CHANCE = 0.85


def find_crosses(maps: Maps) -> list[SeenMark]:
    peaks = maps.peaks(maps.layers[Layer.CROSS], _FAINTEST_PEAK, 2.0)
    crosses = []
    for (at, peak), close_up in zip(peaks, close_up_odds(maps, [at for at, _ in peaks]), strict=True):
        chance = 1 / (1 + np.exp(-(_BY_PEAK * peak + _BY_CLOSE_UP * close_up + _AT_NOUGHT)))
        confidence = np.interp(chance, [0, 0.5, _CERTAIN_CHANCE, 1], [0, BELIEVED, CERTAIN, 1])
        crosses.append(SeenMark(Cross(point(at)), float(confidence)))
    return crosses
