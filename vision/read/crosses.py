"""Attack marks as they look: X marks, dots and other small shapes, and the many crossings that are none."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from scipy.special import expit

from rules.referee.observed import BELIEVED, CERTAIN, SeenMark
from rules.sheet import Cross
from vision.arrays import Points
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps, close_up_odds
from vision.read.tracing import point

_FAINTEST_PEAK, _FAINTEST_SHAPE = 0.1, 0.2
_APART_MM = 2.0
# The log odds of a mark, by a logistic regression on generated photos.
_BY_PEAK, _BY_CLOSE_UP, _BY_WRITING, _AT_NOUGHT = 4.63, 0.76, -3.7, -1.9
# A small shape gets no second look, so its peak alone gives its log odds.
_BY_SHAPE_PEAK, _EVEN_SHAPE_PEAK = 10.0, 0.25
# The chances from which a mark is believed, and from which nobody is asked about it.
_BELIEVED_CHANCE, _CERTAIN_CHANCE = 0.6, 0.87


class Shape(Enum):
    CROSS = auto()  # an X, a + or an asterisk
    DOT = auto()
    OTHER = auto()  # a ring, a tick or the like


@dataclass(frozen=True)
class Suspect:
    """A spot where there may be an attack mark."""

    at: Points
    shape: Shape
    log_odds: float

    @property
    def chance(self) -> float:
        return float(expit(self.log_odds))

    @property
    def seen(self) -> SeenMark:
        confidence = np.interp(
            self.chance, [0, _BELIEVED_CHANCE, _CERTAIN_CHANCE, 1], [0, BELIEVED, CERTAIN, 1]
        )
        return SeenMark(Cross(point(self.at)), float(confidence))


def find_crosses(maps: NetworkMaps) -> list[Suspect]:
    """Every suspected mark, judged by its looks alone."""
    peaks = maps.peaks(maps.layers[Layer.CROSS], _FAINTEST_PEAK, _APART_MM)
    suspects = []
    for (at, peak), (close_up, dot) in zip(peaks, close_up_odds(maps, [at for at, _ in peaks]), strict=True):
        writing = max(float(maps.at(layer, at)) for layer in (Layer.LIFE, Layer.LETTER))
        log_odds = _BY_PEAK * peak + _BY_CLOSE_UP * close_up + _BY_WRITING * writing + _AT_NOUGHT
        suspects.append(Suspect(at, Shape.DOT if dot > 0 else Shape.CROSS, float(log_odds)))
    for at, peak in maps.peaks(maps.layers[Layer.SMALL_SHAPE], _FAINTEST_SHAPE, _APART_MM):
        if maps.at(Layer.CROSS, at) < peak:
            suspects.append(Suspect(at, Shape.OTHER, _BY_SHAPE_PEAK * (peak - _EVEN_SHAPE_PEAK)))
    return suspects
