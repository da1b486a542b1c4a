"""The small marks in new ink. The network suggests them, and the battle so far says which to believe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from rules.referee.observed import SeenMark
from rules.sheet import Cross
from vision.arrays import Points
from vision.change.blots import Blot, shape_at
from vision.change.new_ink import NewInk
from vision.read.circles import SPOKES, confidence_of
from vision.read.crosses import Shape
from vision.read.layers import Layer
from vision.read.networks import NetworkMaps, close_up_odds
from vision.read.tracing import point

_FAINTEST_PEAK, _EVEN_PEAK, _PEAKS_APART_MM = 0.06, 0.24, 3.0
# If the close-up network denies a mark both alone and among the rest, this share of the confidence is left.
_DENIED_ODDS, _DENIED = (-4.0, -1.0), 0.45
# If it confirms it both ways, this share of the doubt goes.
_CONFIRMED_ODDS, _CONFIRMED = (0.0, 3.0), 0.5
# The share of the paper within 3 mm of its middle that a new mark inks, at the least.
_MARK_INK = 0.1
# Alone on clean paper any X looks like an attack. One over a life must look so among the rest too.
_EVEN_PEAK_OVER_A_LIFE = 0.4
_WRITING = 0.35
# A crossing-out takes up this share of a head's radius at the least.
_MIDDLE_OF_A_HEAD = 0.45
# Enough to pass for the turn that is due, but never for an extra one.
_ENOUGH_IF_DUE = 0.6
# Enough only to be asked about, as likely a turn or as likely none.
_PERHAPS, _PERHAPS_NOT = 0.45, 0.3
# An X this clear may be one though it touches a doodle.
_UNMISTAKABLE = 0.85
# Two small blots are of one kind if their shapes are this alike.
_SAME_SHAPE = 0.94
# What is left of the confidence in a mark of another kind than its player's, or of quite another colour.
_OTHER_KIND, _OTHER_COLOUR = 0.6, 0.62
# A mark is too faint for its pen at the first of these shares of its darkness, and dark enough at the second.
_DARKNESS_SHARES, _TOO_FAINT = (0.3, 0.55), 0.4
# The rubbed double of a dot, or a ring that notes a landing, lies this near to where the mark lands.
_LANDING_MM = 5.0
# A double is surely one up to the first share of its mark's darkness, and surely not from the second.
_DOUBLE_DARKNESS, _A_NOTE = (0.5, 0.72), 0.2
_ON_A_BLOT_MM = 2.5


@dataclass(frozen=True)
class _Candidate:
    at: Points
    confidence: float
    blot: Blot | None
    kind: Shape = Shape.OTHER


def find_new_marks(ink: NewInk, played: Sequence[Points]) -> list[SeenMark]:
    """Every X, dot or other small mark that may be new. `played` is where this sheet's earlier ones are."""
    candidates = _by_the_network(ink)
    for blot in ink.blots:
        on_it = (candidate.confidence for candidate in candidates if candidate.blot is blot)
        if max(on_it, default=0) < _ENOUGH_IF_DUE and _looks_like_a_mark(ink, blot, played):
            candidates = [candidate for candidate in candidates if candidate.blot is not blot]
            candidates.append(_Candidate(blot.centre_mm, _ENOUGH_IF_DUE, blot))
    kinds = _kinds_at(ink.alone, [candidate.at for candidate in candidates])
    played_kinds = _kinds_at(ink.last.maps, list(played)) if candidates else []
    marks = [*played, *(candidate.at for candidate in candidates if candidate.confidence >= _PERHAPS)]
    found = []
    for candidate, kind in zip(candidates, kinds, strict=True):
        own_kinds = {
            own for at, own in zip(played, played_kinds, strict=True) if _same_half(at, candidate.at)
        }
        found.append(_weighed(ink, replace(candidate, kind=kind), own_kinds, marks))
    return found


def _weighed(ink: NewInk, candidate: _Candidate, own_kinds: set[Shape], marks: Sequence[Points]) -> SeenMark:
    confidence = min(candidate.confidence, _by_place(ink, candidate, own_kinds))
    confidence *= _suits_the_player(ink, candidate, own_kinds) * _is_no_note(ink, candidate, own_kinds, marks)
    return SeenMark(Cross(point(candidate.at)), confidence)


def _by_the_network(ink: NewInk) -> list[_Candidate]:
    alone, among = ink.alone.layers[Layer.CROSS], ink.among.layers[Layer.CROSS]
    before = cv2.dilate(ink.last.maps.layers[Layer.CROSS], np.ones((3, 3), np.uint8))
    fresh = np.maximum(among - before, 0)
    chances = (alone + fresh + np.sqrt(alone * fresh)) / 3
    peaks = ink.among.peaks(chances, _FAINTEST_PEAK, _PEAKS_APART_MM)
    second_looks = np.column_stack(
        [close_up_odds(maps, [at for at, _ in peaks])[:, 0] for maps in (ink.alone, ink.among)]
    )
    candidates = []
    for (at, peak), odds in zip(peaks, second_looks, strict=True):
        confidence = confidence_of(peak, _EVEN_PEAK) * np.interp(odds.max(), _DENIED_ODDS, [_DENIED, 1])
        confidence += (1 - confidence) * np.interp(odds.min(), _CONFIRMED_ODDS, [0, _CONFIRMED])
        inked = ink.share(ink.changed.new, at + SPOKES[::2] * np.linspace(0.8, 3, 5)[:, None, None])
        confidence *= min(1.0, inked / _MARK_INK)
        around = at + SPOKES[::6] * [[[0.0]], [[1.5]]]
        on_a_life = any(maps.at(Layer.LIFE, around).max() > _WRITING for maps in (ink.last.maps, ink.among))
        if on_a_life or ink.is_in_a_crossing_out(at, _MIDDLE_OF_A_HEAD):
            among_the_rest = float(ink.among.at(Layer.CROSS, at))
            confidence = min(confidence, confidence_of(among_the_rest, _EVEN_PEAK_OVER_A_LIFE))
        candidates.append(_Candidate(at, float(confidence), _blot_at(ink, at)))
    return candidates


def _blot_at(ink: NewInk, at: Points) -> Blot | None:
    at_px = ink.changed.ink.to_px(at)

    def away_mm(blot: Blot) -> float:
        return float(np.hypot(*(blot.points_px - at_px).T).min()) / ink.changed.ink.px_per_mm

    nearest = min(ink.blots, key=away_mm, default=None)
    return nearest if nearest and away_mm(nearest) < _ON_A_BLOT_MM else None


def _looks_like_a_mark(ink: NewInk, blot: Blot, played: Sequence[Points]) -> bool:
    """Whether it is a dot, a ring or a tick, or has the shape of its player's earlier marks, however odd."""
    if not blot.is_mark_sized or ink.is_bookkeeping(blot):
        return False
    is_plain = blot.is_dot or _small_shape_at(ink.alone, blot.centre_mm) > _EVEN_PEAK
    # The scribble on a hurt limb looks like a dot.
    if is_plain and not ink.is_on_a_limb(blot):
        return True
    shape = shape_at(ink.alone, blot.centre_mm)
    own = (at for at in played if _same_half(at, blot.centre_mm))
    return any(shape @ shape_at(ink.last.maps, at) > _SAME_SHAPE for at in own)


def _kinds_at(maps: NetworkMaps, places: list[Points]) -> list[Shape]:
    def kind(at: Points, dot_odds: float) -> Shape:
        if maps.at(Layer.CROSS, at) < max(_small_shape_at(maps, at), _FAINTEST_PEAK):
            return Shape.OTHER
        return Shape.DOT if dot_odds > 0 else Shape.CROSS

    return [kind(at, dot) for at, (_, dot) in zip(places, close_up_odds(maps, places), strict=True)]


def _small_shape_at(maps: NetworkMaps, at: Points) -> float:
    return float(maps.at(Layer.SMALL_SHAPE, at + SPOKES[::6] * [[[0.0]], [[1.0]]]).max())


def _same_half(first: Points, second: Points) -> bool:
    return bool(first[1] * second[1] > 0)


def _by_place(ink: NewInk, candidate: _Candidate, own_kinds: set[Shape]) -> float:
    """The most confidence that its surroundings allow."""
    blot = candidate.blot
    is_odd = candidate.kind not in (Shape.CROSS, *own_kinds) or (
        candidate.confidence < _ENOUGH_IF_DUE and ink.among.at(Layer.CROSS, candidate.at) < _FAINTEST_PEAK
    )
    if blot and is_odd and ink.is_on_a_limb(blot):
        return _PERHAPS_NOT  # the scribble that shows a limb to be hurt
    # A scribble is full of crossings, and what was hidden before may be old.
    if ink.is_in_a_crossing_out(candidate.at, 1.0) or ink.was_unseen(candidate.at):
        return _ENOUGH_IF_DUE
    if blot and blot.is_foreign and candidate.confidence > _UNMISTAKABLE:
        return _ENOUGH_IF_DUE
    return _PERHAPS if blot is None or blot.is_foreign or blot.is_speck else 1.0


def _suits_the_player(ink: NewInk, candidate: _Candidate, own_kinds: set[Shape]) -> float:
    """A player keeps one pen and one kind of mark. It is 1 for a mark of both, and less for any other."""
    suits = _OTHER_KIND if own_kinds and candidate.kind not in own_kinds else 1.0
    if (blot := candidate.blot) and blot.is_mark_sized:
        pen = ink.last.pen_at(candidate.at)
        suits *= np.interp(pen.likeness(blot.strokes), [0, 1], [_OTHER_COLOUR, 1])
        suits *= np.interp(pen.darkness_share(blot.strokes), _DARKNESS_SHARES, [_TOO_FAINT, 1])
    return float(suits)


def _is_no_note(ink: NewInk, candidate: _Candidate, own_kinds: set[Shape], marks: Sequence[Points]) -> float:
    """The chance that it is neither a ring round a landing, nor what rubbing the folded sheet left there.

    A double is in the enemy's ink, which may be darker than this half's, so they are compared in the photo.
    """
    facing, blot = ink.last.landing_of(candidate.at), candidate.blot
    landed = [at for at in marks if math.dist(at, facing) < _LANDING_MM]
    if not landed:
        return 1.0
    if candidate.kind is Shape.OTHER and Shape.OTHER not in own_kinds:
        return _A_NOTE
    own_mm = ink.changed.ink.to_mm(blot.points_px) if blot else candidate.at + SPOKES
    share = ink.darkness_of(own_mm) / max(*(ink.darkness_of(at + SPOKES) for at in landed), 1e-3)
    # A faint pencil's own X may be where a dark pen's landed, but it is no fainter than that pencil.
    if blot and candidate.kind is Shape.CROSS:
        share = max(share, ink.last.pen_at(candidate.at).darkness_share(blot.strokes))
    # Where it lies on old ink, only what it adds is its own.
    return float(np.interp(share * ink.added_share(own_mm), _DOUBLE_DARKNESS, [_A_NOTE, 1]))
