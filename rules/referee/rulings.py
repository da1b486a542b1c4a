"""What a mark that was read hits, and whether that can be trusted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.referee.observed import BELIEVED, SeenMark, SeenPiece
from rules.sheet import Arrow, Figure, Hit, Mark, MarkSizes, Piece, margin_mm, touches

# On generated sheets, about one in four marks just under this confidence is not there.
_CLEAR_MARK = 0.75
# A dash's end is placed less exactly than the middle of an X.
_ARROW_ERROR_FACTOR = 1.2
# From this error up, a better photo could settle a close call.
LOOSE_MM = 1.8


class Doubt(StrEnum):
    """Why a ruling is not sure. The codes are public."""

    CLOSE = "close"
    UNCLEAR_MARK = "unclear_mark"
    UNCLEAR_TARGET = "unclear_target"


@dataclass(frozen=True)
class MarkRuling:
    """What one mark hits, how far it is from being ruled otherwise, and any doubt."""

    seen: SeenMark
    hits: tuple[Hit, ...]
    margin_mm: float
    error_mm: float  # how far it may land from where it was read
    doubt: Doubt | None
    earlier_hits: tuple[Hit, ...] = ()  # what it touches of pieces that are crossed out or rubbed out

    @property
    def all_hits(self) -> tuple[Hit, ...]:
        return *self.hits, *self.earlier_hits

    @property
    def mark(self) -> Mark:
        return self.seen.mark

    @property
    def sure(self) -> bool:
        return self.doubt is None

    @property
    def hangs_on_loose_fit(self) -> bool:
        """Whether it is a close call that a better photo could settle."""
        return self.doubt is Doubt.CLOSE and self.error_mm >= LOOSE_MM


def rule_on(seen: SeenMark, pieces: Sequence[SeenPiece], error_mm: float, sizes: MarkSizes) -> MarkRuling:
    """What a mark hits of the pieces that stand, how nearly it is ruled otherwise, and any doubt of that."""
    standing = [each.piece for each in pieces if each.standing]
    hits, margin = touches(seen.mark, standing, sizes), margin_mm(seen.mark, standing, sizes)
    error_mm *= _ARROW_ERROR_FACTOR if isinstance(seen.mark, Arrow) else 1
    doubt = None
    if seen.confidence < _CLEAR_MARK:
        doubt = Doubt.UNCLEAR_MARK
    elif margin < error_mm:
        doubt = Doubt.CLOSE
    elif any(_could_differ(seen.mark, each, sizes) for each in pieces):
        doubt = Doubt.UNCLEAR_TARGET
    gone = [each.piece for each in pieces if each.confidence >= BELIEVED and each.crossed_out]
    earlier_hits = touches(seen.mark, [piece for piece in gone if not _starts_at(seen.mark, piece)], sizes)
    return MarkRuling(seen, hits, margin, error_mm, doubt, earlier_hits)


def _starts_at(mark: Mark, piece: Piece) -> bool:
    """Whether this is the Archer of an arrow, which may have been read without him."""
    return (
        isinstance(mark, Arrow)
        and isinstance(piece, Figure)
        and math.dist(mark.start, piece.head) < piece.radius_mm
    )


def _could_differ(mark: Mark, seen: SeenPiece, sizes: MarkSizes) -> bool:
    if not (seen.in_doubt or seen.other_shapes):
        return False

    def outcome(piece: Piece) -> list[object]:
        return [hit.part for hit in touches(mark, [piece], sizes)]

    if seen.in_doubt and outcome(seen.piece):
        return True
    return seen.standing and any(outcome(other) != outcome(seen.piece) for other in seen.other_shapes)
