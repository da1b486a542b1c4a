"""Letters and digits as strokes: real people's where a file of them is given, else a plain script."""

import json
from pathlib import Path

import numpy as np
from numpy.random import Generator

from samples.generator.strokes import Points, Strokes, chance, pick, resampled, turned, wobbly

# Each point is two digits, x then y (down), on a grid of ten. "/" lifts the pen; "|" starts another form.
_SCRIPT = {
    "0": "30 11 04 17 39 57 64 51 30",
    "1": "30 39|12 30 39|12 30 39/19 59|05 40 39",
    "2": "02 11 30 51 53 36 09 69|01 20 40 52 45 19 08 17 49 69",
    "3": "01 20 40 52 43 24 45 56 58 39 19 08|00 50 23 44 56 48 29 08",
    "4": "40 06 66/40 49|49 40 06 76|20 04 15 45 50 49|10 05 65/52 59",
    "5": "50 10 04 33 55 57 39 19 08",
    "6": "50 21 04 07 29 49 57 45 25 06",
    "7": "00 60 29|00 60 29/25 65",
    "8": "51 30 11 13 56 58 39 18 16 53 51",
    "9": "51 30 10 02 14 34 52 57 39 19|51 30 10 02 14 34 52 59",
    "A": "09 30 69/16 56|09 03 11 30 51 63 69/05 65",
    "B": "09 00 40 52 43 14 45 67 58 39 09",
    "C": "61 40 21 04 17 39 68",
    "D": "00 09 38 65 52 30 00",
    "E": "50 00 09 59/04 44",
    "F": "50 00 09/04 44",
    "G": "61 40 21 04 17 39 68 65 35",
    "H": "00 09/60 69/04 64",
    "I": "30 39",
    "J": "50 57 39 18 06",
    "K": "00 09/50 05 69|00 09/60 06/24 69|10 09/61 34 15 36 69|02 20 19/60 34 24 47 69 78|10 19/60 15/03 69",
    "L": "00 09 59",
    "M": "09 00 45 80 89|09 12 21 32 47 52 61 72 89|09 20 48 60 89",
    "N": "09 00 69 60|09 13 20 35 49 64 80|00 09/00 68/60 69",
    "O": "30 11 04 17 39 68 75 61 30",
    "P": "09 00 40 62 44 05",
    "Q": "30 11 04 17 39 68 75 61 30/46 79",
    "R": "09 00 40 52 44 04 69",
    "S": "51 30 10 02 24 56 58 39 08",
    "T": "00 60/30 39",
    "U": "00 07 29 49 67 60",
    "V": "00 39 60",
    "W": "00 29 43 69 80",
    "X": "00 69/60 09",
    "Y": "00 35 60/35 39|00 35/60 19",
    "Z": "00 60 09 69",
    "+": "04 84/40 48",
    "-": "04 84",
    "=": "02 82/06 86",
    "a": "62 31 13 06 18 38 65 62 67 79",
    "b": "00 09 39 57 55 34 05",
    "k": "00 09/43 06 49",
    "m": "01 08 03 21 43 48 43 61 83 88",
    "n": "01 08 04 21 41 53 58",
}
# Doodles that the rules would count as a soldier, a fort or a dash.
_LIKE_PIECES = {
    "circle",
    "face",
    "smiley face",
    "yoga",
    "line",
    "square",
    "hexagon",
    "octagon",
    "potato",
    "pond",
}


class Handwriting:
    """Characters and doodles. Each file holds, for each name, a list of `{"strokes": [[[x, y], ...]]}`."""

    def __init__(self, *paths: Path) -> None:
        self._plain = {
            character: [_parsed(form) for form in forms.split("|")] for character, forms in _SCRIPT.items()
        }
        self._real: dict[str, list[Strokes]] = {}
        self._doodles: list[Strokes] = []
        for path in paths:
            for name, samples in json.loads(path.read_text(encoding="utf-8")).items():
                forms = [[np.array(stroke, float) for stroke in sample["strokes"]] for sample in samples]
                if len(name) == 1:
                    self._real.setdefault(name, []).extend(forms)
                elif name not in _LIKE_PIECES:
                    self._doodles += forms

    def doodle(self, rng: Generator) -> Strokes | None:
        """A real doodle about the origin, its longest side 1; None if no file held any."""
        if not self._doodles:
            return None
        return _centred(
            [np.vstack([stroke, stroke[-1]]) for stroke in pick(rng, self._doodles) if len(stroke)]
        )

    def glyph(self, rng: Generator, character: str) -> Strokes:
        """One character, upright about the origin, its longest side 1."""
        character = character if character in self._plain else character.upper()
        real = character in self._real and chance(rng, 0.85)
        form = pick(rng, (self._real if real else self._plain)[character])
        strokes = _centred([np.vstack([stroke, stroke[-1]]) for stroke in form if len(stroke)])
        if character.isalpha() and chance(rng, 0.25):
            strokes = _flourished(rng, strokes)
        lean = np.array([[rng.uniform(0.7, 1.3), 0], [rng.normal(-0.05, 0.17), 1]])
        ripple, phase = rng.normal(0, 0.04, 2), rng.uniform(0, 2 * np.pi, 2)
        strokes = [resampled(stroke, 0.06) + rng.normal(0, 0.025, 2) for stroke in strokes]
        return _centred([(each + ripple * np.sin(5 * each[:, ::-1] + phase)) @ lean for each in strokes])

    def word(self, rng: Generator, text: str) -> Strokes:
        """A word of height 1 whose first letter is at the origin."""
        strokes, edge = [], None
        for character in text:
            glyph = self.glyph(rng, character)
            half_width = max(float(np.abs(stroke[:, 0]).max()) for stroke in glyph)
            x = 0.0 if edge is None else edge + half_width + rng.uniform(0.1, 0.3)
            strokes += [stroke + np.array([x, rng.normal(0, 0.04)]) for stroke in glyph]
            edge = x + half_width
        return strokes


def tally(rng: Generator, count: int) -> Strokes:
    """Up to five tally marks about the origin, their longest side 1."""
    gap = rng.uniform(0.22, 0.32)
    strokes = [
        turned([[0, -0.5], [0, 0.5]], rng.normal(0, 0.05)) + np.array([gap * index, rng.normal(0, 0.04)])
        for index in range(min(count, 4))
    ]
    if count == 5:
        strokes.append(np.array([[-0.15, 0.3], [3 * gap + 0.15, -0.3]]) * [1, pick(rng, [1, -1])])
    return _centred([wobbly(rng, stroke, 0.01, 0.1) for stroke in strokes])


def _flourished(rng: Generator, strokes: Strokes) -> Strokes:
    """Joined-up writing curls into a letter and out of it."""
    curled = []
    for stroke in strokes:
        for _ in range(2):
            stroke = resampled(stroke[::-1], 0.05)
            if len(stroke) > 8 and chance(rng, 0.55):
                way_x, way_y = stroke[-1] - stroke[-4]
                # A curl turns away from the middle of the letter.
                outwards = np.sign(way_x * stroke[-1, 1] - way_y * stroke[-1, 0]) * pick(rng, [1, -1], [4, 1])
                angles = np.arctan2(way_y, way_x) + outwards * np.linspace(0, rng.uniform(1.5, 5.5), 12)
                steps = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.025, 0.075)
                stroke = np.vstack([stroke, stroke[-1] + np.cumsum(steps, axis=0)])
        curled.append(stroke)
    return _centred(curled)


def _parsed(form: str) -> Strokes:
    return [np.array([[int(x), int(y)] for x, y in map(tuple, s.split())], float) for s in form.split("/")]


def _centred(strokes: Strokes) -> Strokes:
    points: Points = np.vstack(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    return [(stroke - (low + high) / 2) / max((high - low).max(), 1e-6) for stroke in strokes]
