"""X marks, and the many crossings that are not."""

import numpy as np

from rules.referee.observed import BELIEVED, CERTAIN, SeenMark
from rules.sheet import Cross
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps, close_up_odds
from vision.read.tracing import point

_FAINTEST_PEAK = 0.12
# The log odds of an X, by a logistic regression on generated photos.
_BY_PEAK, _BY_CLOSE_UP, _BY_WRITING, _AT_NOUGHT = 4.63, 0.76, -3.7, -1.9
# That fit is mostly to crowded sheets. On tidy ones, believing from 0.7 makes the fewest mistakes.
_BELIEVED_CHANCE, _CERTAIN_CHANCE = 0.7, 0.87


def find_crosses(maps: NetworkMaps) -> list[SeenMark]:
    peaks = maps.peaks(maps.layers[Layer.CROSS], _FAINTEST_PEAK, 2.0)
    crosses = []
    for (at, peak), close_up in zip(peaks, close_up_odds(maps, [at for at, _ in peaks]), strict=True):
        writing = max(float(maps.at(layer, at)) for layer in (Layer.LIFE, Layer.LETTER))
        log_odds = _BY_PEAK * peak + _BY_CLOSE_UP * close_up + _BY_WRITING * writing + _AT_NOUGHT
        chance = 1 / (1 + np.exp(-log_odds))
        confidence = np.interp(chance, [0, _BELIEVED_CHANCE, _CERTAIN_CHANCE, 1], [0, BELIEVED, CERTAIN, 1])
        crosses.append(SeenMark(Cross(point(at)), float(confidence)))
    return crosses
