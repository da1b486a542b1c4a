"""One player's pen and habits."""

from colorsys import hsv_to_rgb
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from samples.generator.strokes import chance, pick


@dataclass(frozen=True)
class Pen:
    absorbs: tuple[float, float, float]  # the share of blue, green and red light
    width_mm: float
    grain: float
    fading: float
    blur_mm: float = 0.0


# name: absorbs, strength, width in mm, grain, fading
_PENS = {
    "pencil": ((1, 1, 1), (0.45, 0.8), (0.35, 0.7), 0.3, 0.2),
    "faint pencil": ((1, 1, 1), (0.22, 0.42), (0.3, 0.6), 0.35, 0.25),
    "black": ((1, 1, 1), (0.75, 0.95), (0.3, 0.6), 0.08, 0.1),
    "blue": ((0.45, 0.85, 0.95), (0.7, 0.97), (0.3, 0.6), 0.1, 0.12),
    "red": ((0.88, 0.93, 0.25), (0.7, 0.97), (0.3, 0.65), 0.1, 0.1),
    "green": ((0.8, 0.45, 0.95), (0.6, 0.95), (0.35, 1.0), 0.15, 0.1),
    "felt": ((1, 1, 1), (0.8, 0.97), (0.7, 1.4), 0.03, 0.04),
}


def random_pen(rng: Generator) -> Pen:
    absorbs, strength, width_mm, grain, fading = pick(rng, list(_PENS.values()), [7, 3, 3, 2.5, 2, 0.6, 2])
    blue, green, red = np.clip(np.array(absorbs) * rng.uniform(*strength) * rng.normal(1, 0.03, 3), 0, 0.98)
    return Pen((blue, green, red), rng.uniform(*width_mm), grain, fading * rng.uniform(0.4, 1.8))


def coloured_pen(
    rng: Generator,
    strength: tuple[float, float],
    width_mm: tuple[float, float],
    grain: float,
    fading: float = 0.1,
) -> Pen:
    """A pen of any colour, whose strength and width are drawn from these ranges."""
    hue = np.array(hsv_to_rgb(rng.random(), pick(rng, [rng.uniform(0.7, 1), 0.0], [5, 1]), 1))
    red, green, blue = (1 - hue * rng.uniform(0.2, 0.9) * (hue.min() < 1)) * rng.uniform(*strength)
    return Pen((blue, green, red), rng.uniform(*width_mm), grain, fading)


@dataclass(frozen=True)
class Hand:
    pen: Pen
    turn: float  # how far this player's "down" is turned from +y
    head_radius_mm: float
    traces_coin: bool
    sloppy: float
    bodies: bool
    kind_as: str  # letter, face, beside, word or nothing
    life_as: str  # digit, tally, inside or nothing
    cross_as: str  # x, plus, dot, or a kind in marks.py
    gear: float  # the chance that a soldier carries any
    cross_size_mm: float
    dash_slip_mm: float  # how far a dash's ends miss their inch
    erases: bool  # rather than crossing out
    uneven: bool  # the pressure differs much from one drawing to the next
    invents: bool = False  # soldiers with any letter, and lives of up to two digits


def random_hand(rng: Generator, turn: float, freehand: bool, quirks: float = 1.0) -> Hand:
    """`quirks` scales the chance of habits that the rules do not ask for, such as tally marks."""
    radius_mm = (
        pick(rng, [rng.uniform(3, 8), rng.uniform(8, 12)], [3, 1]) if freehand else rng.normal(10, 0.15)
    )
    kinds = (
        [2 * (radius_mm > 4.5), 2, quirks, quirks / 2, 4]
        if freehand
        else [11, 3.5, quirks / 2, quirks / 3, 0.6]
    )
    uneven = chance(rng, 0.5 if freehand else 0.12)
    bodies = chance(rng, 0.94 if freehand else 0.8)
    return Hand(
        pen=random_pen(rng),
        turn=turn,
        head_radius_mm=radius_mm,
        traces_coin=not freehand,
        sloppy=rng.uniform(0.7, 1.6) if freehand else rng.uniform(0.3, 1.4),
        bodies=bodies,
        kind_as=pick(rng, ["letter", "face", "beside", "word", "nothing"], kinds),
        life_as=pick(rng, ["digit", "tally", "nothing"], [10, 0.6 * quirks, 9 if freehand else 0.4]),
        cross_as=pick(rng, ["x", "plus", "dot"], [30, 1.0 * quirks, 0.5 * quirks]),
        gear=pick(rng, [0.0, 0.5, 1.0], [6, 1, 2]),
        cross_size_mm=rng.triangular(4.5, 7, 11.5),
        dash_slip_mm=pick(rng, [0.3, 1.0, 2.5], [4, 3, 1]),
        erases=not uneven and chance(rng, 0.35),
        uneven=uneven,
    )


def tidy(hand: Hand) -> Hand:
    """The same player, drawing as the rules suggest with a pen that shows well."""
    strength = max(hand.pen.absorbs)
    blue, green, red = (share * max(1, 0.7 / strength) for share in hand.pen.absorbs)
    pen = replace(hand.pen, absorbs=(blue, green, red), width_mm=min(max(hand.pen.width_mm, 0.45), 0.7))
    habits = replace(
        hand, bodies=True, kind_as="letter", life_as="digit", cross_as="x", gear=0.0, uneven=False
    )
    return replace(habits, pen=pen, sloppy=min(hand.sloppy, 0.7), dash_slip_mm=0.3)
