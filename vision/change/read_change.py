"""Reads new ink as marks, figures, crossings-out and lives."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rules.record import Record
from rules.referee.observed import BELIEVED, Change, SeenPiece
from rules.sheet import Cross, Figure, Mine, Point
from vision.change.blots import Blot
from vision.change.masks import grown
from vision.change.new_ink import NewInk, standing_peak
from vision.change.new_marks import find_new_marks
from vision.read.arrows import find_arrows
from vision.read.circles import SPOKES, Circle, confidence_of, find_circles
from vision.read.layers import STRIDE, Layer
from vision.read.limbs import find_figures
from vision.read.networks import NetworkMaps
from vision.read.tracing import point
from vision.read.writing import read_writing

_EVEN_HEAD_PEAK, _FAINTEST_HEAD = 0.3, 0.2
# A new head's ring is new ink for this share of the way round; the rest may lie on old ink.
_NEW_RING = 0.65
# Shares of a radius within which two circles are one that was found twice, or one that was gone over again.
_SAME_CIRCLE, _GONE_OVER = 0.5, 0.3
# A ring this much larger or smaller than the others on its half keeps this share of its confidence.
_SIZE_FACTOR, _ODD_SIZE = 1.45, 0.3
# The most confidence that a figure is new, where no earlier photo showed the paper.
_UNCOVERED_FIGURE = 0.3
_UNCOVERED_NOTE = (
    "A soldier shows here who was hidden in the first photo. If he is missing, mend the reading."
)
_INKED_LEVEL = 30
# Ink is clear from this area, and from this share of its pen's darkness.
_CLEAR_AREA_MM2, _CLEAR_DARKNESS = 4.0, 0.6
_MOST_UNEXPLAINED = 3


def read_change(ink: NewInk, record: Record, error_mm: float) -> Change:
    """All that the new ink might be. The referee decides which of it is a turn."""
    battle = record.battle
    heads = {soldier.id: _circle_of(soldier.figure) for soldier in battle.soldiers if soldier.life}
    new_circles = {f"new{number}": circle for number, circle in enumerate(_new_circles(ink), 1)}
    new_heads = {name: circle for name, circle in new_circles.items() if not circle.is_mine}
    figures = find_figures(ink.alone, new_heads)
    writings = read_writing(ink.among, heads | new_heads, battle.rules)
    drawn = []
    for name, circle in new_circles.items():
        confidence = min(circle.confidence, _UNCOVERED_FIGURE if _was_unseen(ink, circle) else 1.0)
        if circle.is_mine:
            drawn.append(SeenPiece(Mine(name, point(circle.centre), round(circle.radius_mm, 2)), confidence))
        else:
            (figure, *other_shapes), writing = figures[name], writings[name]
            drawn.append(
                SeenPiece(
                    figure,
                    confidence,
                    other_shapes=tuple(other_shapes),
                    letter=writing.letter,
                    letter_confidence=writing.letter_confidence,
                    life=writing.life,
                    life_confidence=writing.life_confidence,
                )
            )
    marks = (step.mark for step in record.steps_on_this_sheet)
    played = [ink.last.drawn_at(mark.at) for mark in marks if isinstance(mark, Cross)]
    arrows = find_arrows(
        _new_dashes(ink), heads | new_heads, battle.paper, battle.rules, as_far_as_drawn=True
    )
    uncovered = any(head.confidence >= BELIEVED and _was_unseen(ink, head) for head in new_heads.values())
    return Change(
        marks=(*find_new_marks(ink, played), *arrows),
        drawn=tuple(drawn),
        struck={name: ink.struck(head) for name, head in heads.items()},
        erased={name: ink.erased(head) for name, head in heads.items()},
        lives={name: life for name in heads if (life := writings[name].life) is not None},
        error_mm=error_mm,
        unexplained=_unexplained(ink),
        covered=bool(ink.changed.hidden.any()),
        notes=(_UNCOVERED_NOTE,) if uncovered else (),
    )


def _circle_of(figure: Figure) -> Circle:
    return Circle(
        centre=np.array(figure.head),
        radius_mm=figure.radius_mm,
        roughness=0.0,
        confidence=1.0,
        is_mine=False,
        struck=0.0,
    )


def _new_circles(ink: NewInk) -> list[Circle]:
    found: list[Circle] = []
    for circle in (*find_circles(ink.alone), *find_circles(ink.among)):
        if _is_near(circle, found, _SAME_CIRCLE) or _is_near(circle, ink.last.circles, _GONE_OVER):
            continue
        ring = ink.share(ink.near_new, circle.centre + SPOKES * circle.radius_mm)
        peak = (standing_peak(ink.among, circle) + standing_peak(ink.alone, circle)) / 2
        confidence = confidence_of(peak, _EVEN_HEAD_PEAK) * min(1.0, ring / _NEW_RING) ** 2
        confidence *= 1.0 if _is_the_size_of_its_comrades(circle, ink.last.circles) else _ODD_SIZE
        if confidence > _FAINTEST_HEAD:
            found.append(replace(circle, confidence=confidence))
    return found


def _is_the_size_of_its_comrades(circle: Circle, others: Sequence[Circle]) -> bool:
    radii_mm = [other.radius_mm for other in others if other.centre[1] * circle.centre[1] > 0]
    return not radii_mm or min(radii_mm) / _SIZE_FACTOR < circle.radius_mm < max(radii_mm) * _SIZE_FACTOR


def _is_near(circle: Circle, others: Sequence[Circle], radius_share: float) -> bool:
    return any(math.dist(circle.centre, other.centre) < radius_share * other.radius_mm for other in others)


def _was_unseen(ink: NewInk, circle: Circle) -> bool:
    return ink.share(ink.last.unseen, circle.centre + SPOKES * circle.radius_mm) > 1 - _NEW_RING


def _new_dashes(ink: NewInk) -> NetworkMaps:
    """The maps, with only new dashes in them."""
    layers = ink.alone.layers.copy()
    inked = grown(ink.alone.grey_ink > _INKED_LEVEL, 0.7)[::STRIDE, ::STRIDE]
    rows, columns = inked.shape
    dashes = layers[Layer.DASH, :rows, :columns]
    np.maximum(dashes, ink.among.layers[Layer.DASH, :rows, :columns] * inked, out=dashes)
    return replace(ink.alone, layers=layers)


def _unexplained(ink: NewInk) -> tuple[Point, ...]:
    """The middles of clear pieces of new ink that are not bookkeeping, the likeliest to be marks first."""

    def is_clear(blot: Blot) -> bool:
        darkness = ink.last.pen_at(blot.centre_mm).darkness_share(blot.strokes)
        return blot.area_mm2 >= _CLEAR_AREA_MM2 and darkness >= _CLEAR_DARKNESS

    near_covers = grown(ink.changed.hidden, 1.5) | ink.last.unseen
    blots = [
        blot
        for blot in ink.blots
        if is_clear(blot)
        and not (ink.is_bookkeeping(blot) or ink.is_on_a_limb(blot))
        and not near_covers[tuple(blot.points_px.T[::-1])].any()
    ]
    blots.sort(key=lambda blot: not blot.is_mark_sized)
    return tuple(point(blot.centre_mm) for blot in blots[:_MOST_UNEXPLAINED])
