"""X marks, and the many crossings that are not."""

import numpy as np

from rules.referee.seen import SeenMark
from rules.sheet import Cross
from vision.read.circles import Circle, confidence_of
from vision.read.layers import Layer
from vision.read.networks import Maps
from vision.read.tracing import point

_FAINTEST_PEAK = 0.12
_EVEN_PEAK = 0.44
# How much of its peak a crossing loses where a digit, a letter, a dash or a crossing-out explains it too.
_EXPLAINED = 0.35


def find_crosses(maps: Maps, circles: list[Circle]) -> list[SeenMark]:
    crosses = []
    for at, peak in maps.peaks(maps.layers[Layer.CROSS], _FAINTEST_PEAK, 2.0):
        written = [1.5 * float(maps.at(layer, at)) for layer in (Layer.LIFE, Layer.LETTER)]
        struck = [each.struck for each in circles if np.hypot(*(each.centre - at)) < each.radius_mm + 1]
        explained = min(1.0, max(*written, *struck, 0.8 * float(maps.at(Layer.DASH, at))))
        # A clear X stays one wherever it is.
        peak -= _EXPLAINED * explained * min(peak, 2 * max(0.9 - peak, 0))
        crosses.append(SeenMark(Cross(point(at)), confidence_of(peak, _EVEN_PEAK)))
    return crosses
