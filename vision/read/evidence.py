"""Weighs suspected marks against the game, which the networks know nothing of.

A player keeps one pen and one kind of mark, and attacks within reach. Print that shows through, a
wire, a note of a landing and the double that a rubbed dot leaves each break one of these. Each
rule gives log odds to add, so none is final: a clear mark that breaks one becomes a question.
"""

from dataclasses import dataclass, replace

import numpy as np

from rules.house import Ability, HouseRules
from vision.arrays import Array, Mask, Points
from vision.geometry import quarter_turn, unit
from vision.read.crosses import Shape, Suspect

# Looks can give this much and no more, since the networks are as sure of a printed x as of a drawn one.
_MOST_BY_LOOKS = 5.0
# With the first share of the darkness of its half's rings a mark loses this much; with the second, nothing.
_PALE_SHARES, _PALE = (0.35, 0.7), 7.0
# The same for the distance between two colours of ink, each of length 1.
_COLOUR_GAPS, _OTHER_COLOUR = (0.22, 0.45), 4.0
# A rubbed double or a note lies this near a mark's landing, besides the landing's own error.
_AT_LANDING_MM = 2.0
# A double has the first share of its mark's darkness, or less; with the second it is as dark.
_DOUBLE_SHARES, _DOUBLE = (0.65, 0.85), 9.0
_NOTE_OF_A_LANDING, _HAS_A_TRACE = 6.0, 2.0
# What a mark loses for each factor of e by which another shape outnumbers its own, and the most it loses.
_BY_SHAPE, _OTHER_SHAPE = 1.8, 5.0
# Marks on the other half count this much towards a player's kind, and each kind starts with these.
_OTHER_HALF, _USUAL_MARKS = 0.3, {Shape.CROSS: 0.8, Shape.DOT: 0.4, Shape.OTHER: 0.15}
_OUT_OF_REACH, _REACH_SLACK_MM = 1.5, 10.0
# A row is this many suspects near an edge, at one depth, at multiples of one spacing.
_LEAST_IN_A_ROW, _EDGE_MM, _ROW_WIDTH_MM, _IN_A_ROW = 6, 16.0, 1.5, 7.0
_ROW_SPACINGS_MM, _EVEN_ROW = np.arange(4.5, 15, 0.02), 0.93


@dataclass(frozen=True)
class Game:
    """What the rest of the sheet shows. Pens are (n, 3) shares of blue, green and red light."""

    heads_mm: Points  # every soldier's, whether standing, crossed out or rubbed out
    rings_mm: Points  # the centres of the clear rings
    ring_pens: Array
    corners_mm: Points
    error_mm: float
    rules: HouseRules


def weigh_marks(suspects: list[Suspect], pens: Array, game: Game) -> list[Suspect]:
    """The suspects, whose ink is `pens`, with the game's evidence added to their log odds."""
    if not suspects:
        return []
    at = np.array([each.at for each in suspects])
    shapes = np.array([each.shape for each in suspects])
    same_half = at[:, 1, None] * at[:, 1] > 0
    log_odds = np.minimum([each.log_odds for each in suspects], _MOST_BY_LOOKS)
    log_odds += _by_row(at, game.corners_mm)
    by_pen = _by_pen(at, pens, same_half & (log_odds > 0), game)
    log_odds += by_pen
    # An X in the player's own pen is his answer, even if the enemy's pen is darker.
    may_be_double = (shapes == Shape.DOT) | (by_pen < 0)
    log_odds += _by_landing(at, shapes, pens.max(axis=1), log_odds > -1, may_be_double, game.error_mm)
    log_odds += _by_shape(shapes, np.where(same_half, 1, _OTHER_HALF) * np.clip(log_odds / 3, 0, 1))
    log_odds += _by_reach(at, log_odds > 0, game)
    return [replace(each, log_odds=float(odds)) for each, odds in zip(suspects, log_odds, strict=True)]


def _by_pen(at: Points, pens: Array, fellows: Mask, game: Game) -> Array:
    """Against marks far paler than the player's rings, or of a colour that nothing else of his has."""
    change, colours = np.zeros(len(at)), unit(pens)
    alike = (np.linalg.norm(colours[:, None] - colours, axis=2) < _COLOUR_GAPS[0]) & fellows
    # Some players attack with a second pen, which then most of their marks share.
    second_pen = alike.sum(axis=1) > np.maximum(1, fellows.sum(axis=1) / 2)
    for sign in (-1, 1):
        own, rings = at[:, 1] * sign > 0, game.ring_pens[game.rings_mm[:, 1] * sign > 0]
        if len(rings):
            darkness = pens[own].max(axis=1) / np.percentile(rings.max(axis=1), 30)
            gaps = np.linalg.norm(colours[own, None] - unit(rings), axis=2).min(axis=1)
            change[own] -= np.interp(darkness, _PALE_SHARES, [_PALE, 0])
            change[own] -= np.interp(gaps, _COLOUR_GAPS, [0, _OTHER_COLOUR]) * ~second_pen[own]
    return change


def _by_landing(
    at: Points, shapes: Array, darkness: Array, likely: Mask, may_be_double: Mask, error_mm: float
) -> Array:
    """Against what lies where another mark lands and is its pale double or a note; for that other mark."""
    lands_on = np.linalg.norm(at[:, None] * (1, -1) - at, axis=2) < _AT_LANDING_MM + error_mm
    # Row i, column j: i is a trace of j.
    pairs = lands_on & likely & (at[:, 1, None] * at[:, 1] < 0)
    plainness = np.array([list(Shape).index(shape) for shape in shapes])
    doubles = np.interp(darkness[:, None] / darkness, _DOUBLE_SHARES, [_DOUBLE, 0]) * (
        shapes[:, None] == shapes
    )
    traces = pairs * np.maximum(
        doubles * may_be_double[:, None], _NOTE_OF_A_LANDING * (plainness[:, None] > plainness)
    )
    return np.asarray(_HAS_A_TRACE * (traces.max(axis=0) >= _NOTE_OF_A_LANDING) - traces.max(axis=1))


def _by_shape(shapes: Array, votes: Array) -> Array:
    """Against a kind of mark that the player's others are not. Row i of `votes` weighs each for mark i."""
    votes = votes * (1 - np.eye(len(shapes)))
    counts = np.stack([votes @ (shapes == shape) + usual for shape, usual in _USUAL_MARKS.items()], axis=1)
    own = shapes[:, None] == np.array(list(_USUAL_MARKS))
    return np.clip(_BY_SHAPE * np.log(counts[own] / (counts * ~own).max(axis=1)), -_OTHER_SHAPE, 0)


def _by_reach(at: Points, likely: Mask, game: Game) -> Array:
    """Against marks that no soldier could reach, unless these players pay reach no heed."""
    reach_mm = max(
        (kind.reach_mm for kind in game.rules.kinds if kind.action is Ability.ATTACK), default=np.inf
    )
    away_mm = np.linalg.norm(at[:, None] - game.heads_mm, axis=2)
    within = (away_mm <= reach_mm + _REACH_SLACK_MM) & (at[:, 1, None] * game.heads_mm[:, 1] > 0)
    beyond = ~within.any(axis=1)
    return -_OUT_OF_REACH * beyond * ((beyond & likely).sum() <= max(1, likely.sum() / 5))


def _by_row(at: Points, corners_mm: Points) -> Array:
    """Against an evenly spaced row along an edge: a wire, or its holes."""
    in_a_row = np.zeros(len(at), bool)
    for corner, way in zip(corners_mm, unit(np.roll(corners_mm, -1, axis=0) - corners_mm), strict=True):
        along_mm, depth_mm = (at - corner) @ way, (at - corner) @ quarter_turn(way)
        for row in np.abs(depth_mm[depth_mm < _EDGE_MM, None] - depth_mm) < _ROW_WIDTH_MM:
            if row.sum() >= _LEAST_IN_A_ROW:
                phases = np.exp(2j * np.pi * along_mm[row, None] / _ROW_SPACINGS_MM)
                in_a_row |= row & (np.abs(phases.mean(axis=0)).max() > _EVEN_ROW)
    return -_IN_A_ROW * in_a_row
