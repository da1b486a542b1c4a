"""A player's pen. Ink of another colour, or much fainter, is less likely to be that player's turn."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from vision.arrays import Array
from vision.read.ink import PAPER_LEVEL

# Two inks are surely alike up to the first angle between their colours, and unlike from the second.
_COLOUR_DEGREES = (9.0, 20.0)
# A stroke's darkness is that of its core, not its edges.
_CORE_PERCENTILE = 85
_LEAST_PX = 6


@dataclass(frozen=True)
class Pen:
    colour: Array  # how much blue, green and red it takes, as a unit vector; zeros if that is not known
    darkness: float  # in levels of the ink map; 0 if that is not known

    @classmethod
    def of(cls, strokes: Array) -> Self:
        """The pen that drew these (n, 3) pixels of an ink map."""
        if len(strokes) < _LEAST_PX:
            return cls(np.zeros(3), 0.0)
        levels = np.maximum(strokes.astype(float) - PAPER_LEVEL, 0)
        colour = levels.sum(axis=0)
        darkness = np.percentile(levels.mean(axis=1), _CORE_PERCENTILE)
        return cls(colour / max(np.linalg.norm(colour), 1), float(darkness))

    def likeness(self, strokes: Array) -> float:
        """How well the colour of these pixels suits this pen, from 0 to 1. It is 1 if either is not known."""
        other = Pen.of(strokes)
        if not (self.darkness and other.darkness):
            return 1.0
        degrees = np.degrees(np.arccos(np.clip(self.colour @ other.colour, 0, 1)))
        return float(np.interp(degrees, _COLOUR_DEGREES, [1, 0]))

    def darkness_share(self, strokes: Array) -> float:
        """How dark these pixels are, as a share of this pen's usual stroke. It is 1 if that is not known."""
        return Pen.of(strokes).darkness / self.darkness if self.darkness else 1.0
