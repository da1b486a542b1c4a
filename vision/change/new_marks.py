"""The small marks in new ink. The network suggests them, and the battle so far says which to believe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from rules.referee.observed import SeenMark
from rules.sheet import Cross
from vision.arrays import Points
from vision.change.blots import Blot, shape_at
from vision.change.new_ink import NewInk
from vision.read.circles import SPOKES, confidence_of
from vision.read.layers import Layer
from vision.read.tracing import point

_FAINTEST_PEAK, _EVEN_PEAK, _PEAKS_APART_MM = 0.06, 0.24, 3.0
# The share of the paper within 3 mm of its crossing that a new X inks, at the least.
_CROSS_INK = 0.1
# Alone on clean paper any X looks like an attack. One over a life must look so among the rest too.
_EVEN_PEAK_OVER_A_LIFE = 0.4
_WRITING = 0.35
# A crossing-out takes up this share of a head's radius at the least.
_MIDDLE_OF_A_HEAD = 0.45
# Enough to pass for the turn that is due, but never for an extra one; and enough only to be asked about.
_ENOUGH_IF_DUE, _WORTH_ASKING = 0.6, 0.45
# An X this clear may be one though it touches a doodle.
_UNMISTAKABLE = 0.85
# Two small marks are of one kind if their shapes are this alike.
_SAME_SHAPE = 0.94
# What is left of the confidence in a mark of quite another colour than its player's pen.
_OTHER_COLOUR = 0.62
# A mark is too faint for its pen at the first of these shares of its darkness, and dark enough at the second.
_DARKNESS_SHARES, _TOO_FAINT = (0.3, 0.55), 0.4
# The rubbed double of a dot, or a ring that notes a landing, lies this near to where the mark lands.
_LANDING_MM = 5.0
# A double is surely one up to the first share of its dot's darkness, and surely not from the second.
_DOUBLE_DARKNESS, _A_DOUBLE = (0.5, 0.72), 0.2
_ON_A_BLOT_MM = 2.5


@dataclass(frozen=True)
class _Candidate:
    at: Points
    confidence: float
    blot: Blot | None


def find_new_marks(ink: NewInk, played: Sequence[Points]) -> list[SeenMark]:
    """Every X, dot or other small mark that may be new. `played` is where this sheet's earlier ones are."""
    candidates = _by_the_network(ink)
    for blot in ink.blots:
        on_it = (candidate.confidence for candidate in candidates if candidate.blot is blot)
        if max(on_it, default=0) < _ENOUGH_IF_DUE and _is_the_players_kind(ink, blot, played):
            candidates = [candidate for candidate in candidates if candidate.blot is not blot]
            candidates.append(_Candidate(blot.centre_mm, _ENOUGH_IF_DUE, blot))
    marks = [*played, *(candidate.at for candidate in candidates)]
    return [
        SeenMark(Cross(point(candidate.at)), _weighed(ink, candidate) * _is_no_double(ink, candidate, marks))
        for candidate in candidates
    ]


def _by_the_network(ink: NewInk) -> list[_Candidate]:
    alone, among = ink.alone.layers[Layer.CROSS], ink.among.layers[Layer.CROSS]
    before = cv2.dilate(ink.last.maps.layers[Layer.CROSS], np.ones((3, 3), np.uint8))
    fresh = np.maximum(among - before, 0)
    candidates = []
    for at, peak in ink.among.peaks(
        (alone + fresh + np.sqrt(alone * fresh)) / 3, _FAINTEST_PEAK, _PEAKS_APART_MM
    ):
        inked = ink.share(ink.changed.new, at + SPOKES[::2] * np.linspace(0.8, 3, 5)[:, None, None])
        confidence = confidence_of(peak, _EVEN_PEAK) * min(1.0, inked / _CROSS_INK)
        on_a_life = ink.last.maps.at(Layer.LIFE, at + SPOKES[::6] * [[[0.0]], [[1.5]]]).max() > _WRITING
        if on_a_life or ink.is_in_a_crossing_out(at, _MIDDLE_OF_A_HEAD):
            among_the_rest = float(ink.among.at(Layer.CROSS, at))
            confidence = min(confidence, confidence_of(among_the_rest, _EVEN_PEAK_OVER_A_LIFE))
        candidates.append(_Candidate(at, confidence, _blot_at(ink, at)))
    return candidates


def _blot_at(ink: NewInk, at: Points) -> Blot | None:
    at_px = ink.changed.ink.to_px(at)

    def away_mm(blot: Blot) -> float:
        return float(np.hypot(*(blot.points_px - at_px).T).min()) / ink.changed.ink.px_per_mm

    nearest = min(ink.blots, key=away_mm, default=None)
    return nearest if nearest and away_mm(nearest) < _ON_A_BLOT_MM else None


def _is_the_players_kind(ink: NewInk, blot: Blot, played: Sequence[Points]) -> bool:
    """A player keeps one kind of mark, whether or not the network knows its like. A dot is always one."""
    if not blot.is_mark_sized or ink.is_bookkeeping(blot):
        return False
    if blot.is_dot and not ink.is_on_a_limb(blot):
        return True
    shape = shape_at(ink.alone, blot.centre_mm)
    own = (at for at in played if at[1] * blot.centre_mm[1] > 0)
    return any(shape @ shape_at(ink.last.maps, at) > _SAME_SHAPE for at in own)


def _weighed(ink: NewInk, candidate: _Candidate) -> float:
    confidence, blot = candidate.confidence, candidate.blot
    # A scribble is full of crossings, and what was hidden before may be old.
    if ink.is_in_a_crossing_out(candidate.at, 1.0) or ink.was_unseen(candidate.at):
        confidence = min(confidence, _ENOUGH_IF_DUE)
    elif blot and blot.is_foreign and confidence > _UNMISTAKABLE:
        confidence = _ENOUGH_IF_DUE
    elif blot is None or blot.is_foreign or blot.is_speck:
        confidence = min(confidence, _WORTH_ASKING)
    if blot and blot.is_mark_sized:
        pen = ink.last.pen_at(candidate.at)
        confidence *= float(np.interp(pen.likeness(blot.strokes), [0, 1], [_OTHER_COLOUR, 1]))
        confidence *= float(np.interp(pen.darkness_share(blot.strokes), _DARKNESS_SHARES, [_TOO_FAINT, 1]))
    return confidence


def _is_no_double(ink: NewInk, candidate: _Candidate, marks: Sequence[Points]) -> float:
    """The chance that it is not what rubbing the folded sheet left where a darker dot landed.

    The double is in the enemy's ink, which may be darker than this half's, so they are compared in the photo.
    """
    blot = candidate.blot
    facing = ink.last.landing_of(candidate.at)
    landed = [at for at in marks if math.dist(at, facing) < _LANDING_MM]
    if not landed or (blot and blot.length_mm > _LANDING_MM and not blot.is_dot):
        return 1.0
    own_mm = ink.changed.ink.to_mm(blot.points_px) if blot else candidate.at + SPOKES
    share = ink.darkness_of(own_mm) / max(*(ink.darkness_of(at + SPOKES) for at in landed), 1e-3)
    # Where it lies on old ink, only what it adds is its own.
    share *= ink.added_share(own_mm)
    return float(np.interp(share, _DOUBLE_DARKNESS, [_A_DOUBLE, 1]))
