"""What a mark touches when the sheet is folded. Scoring a photo and playing a turn both ask here."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.sheet import shapes
from rules.sheet.frame import fold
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
    piece: Piece
    part: Part | None


def touches(mark: Mark, pieces: Iterable[Piece], sizes: MarkSizes) -> tuple[Hit, ...]:
    """Each piece that the mark hits, once, on the first of its parts that is touched."""
    hits = []
    for piece, blow in _exposed(mark, pieces, sizes):
        for part, target in _targets(piece, sizes):
            if blow.gap_mm(target) <= 0:
                hits.append(Hit(piece, part))
                break
    return tuple(hits)


def margin_mm(mark: Mark, pieces: Iterable[Piece], sizes: MarkSizes) -> float:
    """How far the mark could slip before it is ruled differently; infinite with nothing to hit."""
    margin = math.inf
    for piece, blow in _exposed(mark, pieces, sizes):
        for _, target in _targets(piece, sizes):
            gap = blow.gap_mm(target)
            margin = min(margin, gap if gap > 0 else blow.overlap_mm(target))
            if gap <= 0:
                break
    return margin


def _targets(piece: Piece, sizes: MarkSizes) -> Targets:
    if sizes.limbs_count:
        return piece.targets
    return tuple((part, shape) for part, shape in piece.targets if part not in (Part.ARM, Part.LEG))


def _exposed(mark: Mark, pieces: Iterable[Piece], sizes: MarkSizes) -> Iterator[tuple[Piece, shapes.Shape]]:
    """The pieces that this mark can harm, each with the shape that the mark has on that half."""
    side = mark.side
    if isinstance(mark, Cross):
        landing = shapes.disc(fold(mark.at), sizes.cross_radius_mm)
        yield from ((piece, landing) for piece in pieces if piece.side is not side)
        return
    drawn = shapes.lines(mark.dashes, sizes.dash_radius_mm)
    landing = shapes.lines((tuple(map(fold, dash)) for dash in mark.dashes), sizes.dash_radius_mm)
    for piece in pieces:
        if piece.side is not side:
            yield piece, landing
        elif sizes.friendly_fire and isinstance(piece, Figure) and piece.id != mark.archer:
            yield piece, drawn
