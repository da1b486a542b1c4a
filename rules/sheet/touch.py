"""What a mark touches when the sheet is folded. Scoring a photo and playing a turn both ask here."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.sheet import shapes
from rules.sheet.frame import Polyline, fold
from rules.sheet.marks import Cross, Mark
from rules.sheet.pieces import Figure, Part, Piece, Targets


@dataclass(frozen=True)
class MarkSizes:
    """How large a mark counts, however it was drawn, and what it can harm."""

    cross_radius_mm: float = 2.5
    dash_radius_mm: float = 0.5
    friendly_fire: bool = True
    limbs_count: bool = True


@dataclass(frozen=True)
class Hit:
    """A piece that a mark touches, and the part if it is a soldier."""

    piece: Piece
    part: Part | None


class _MarkShape:
    """A mark as it lies on one half. Most pieces are nowhere near, so its exact shape is made on demand."""

    def __init__(self, strokes: tuple[Polyline, ...], radius_mm: float) -> None:
        self._strokes = strokes
        self._radius_mm = radius_mm
        self._boxes = [shapes.box(stroke, radius_mm) for stroke in strokes if stroke]

    def is_near(self, piece: Piece) -> bool:
        return any(map(piece.box.meets, self._boxes))

    @cached_property
    def shape(self) -> shapes.Shape:
        match self._strokes:
            case [[point]]:
                return shapes.disc(point, self._radius_mm)
        return shapes.lines(self._strokes, self._radius_mm)


def touches(mark: Mark, pieces: Iterable[Piece], sizes: MarkSizes) -> tuple[Hit, ...]:
    """Each piece that the mark hits, once, on the first of its parts that is touched."""
    hits = []
    for piece, shape in _exposed(mark, pieces, sizes):
        if not shape.is_near(piece):
            continue
        for part, target in _targets(piece, sizes):
            if shape.shape.gap_mm(target) <= 0:
                hits.append(Hit(piece, part))
                break
    return tuple(hits)


def margin_mm(mark: Mark, pieces: Iterable[Piece], sizes: MarkSizes) -> float:
    """How far the mark could slip before it is ruled differently; infinite with nothing to hit."""
    margin = math.inf
    for piece, shape in _exposed(mark, pieces, sizes):
        for _, target in _targets(piece, sizes):
            gap = shape.shape.gap_mm(target)
            margin = min(margin, gap if gap > 0 else shape.shape.overlap_mm(target))
            if gap <= 0:
                break
    return margin


def _targets(piece: Piece, sizes: MarkSizes) -> Targets:
    if sizes.limbs_count:
        return piece.targets
    return tuple((part, shape) for part, shape in piece.targets if part not in (Part.ARM, Part.LEG))


def _exposed(mark: Mark, pieces: Iterable[Piece], sizes: MarkSizes) -> Iterator[tuple[Piece, _MarkShape]]:
    """The pieces that this mark can harm, each with the shape that the mark has on that half."""
    side = mark.side
    if isinstance(mark, Cross):
        landing = _MarkShape(((fold(mark.at),),), sizes.cross_radius_mm)
        yield from ((piece, landing) for piece in pieces if piece.side is not side)
        return
    drawn = _MarkShape(mark.dashes, sizes.dash_radius_mm)
    landing = _MarkShape(tuple(tuple(map(fold, dash)) for dash in mark.dashes), sizes.dash_radius_mm)
    for piece in pieces:
        if piece.side is not side:
            yield piece, landing
        elif sizes.friendly_fire and isinstance(piece, Figure) and piece.id != mark.archer:
            yield piece, drawn
