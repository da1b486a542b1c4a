"""What a mark that was read hits, and whether that can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.referee.observed import SeenMark, SeenPiece
from rules.sheet import Arrow, Hit, Mark, MarkSizes, Piece, margin_mm, touches

# On generated sheets, about one in four marks just under this confidence is not there.
_CLEAR_MARK = 0.75
# A dash's end is placed less exactly than the middle of an X.
_ARROW_ERROR_FACTOR = 1.2


class Doubt(StrEnum):
    CLOSE = "close"
    UNCLEAR_MARK = "unclear_mark"
    UNCLEAR_TARGET = "unclear_target"


@dataclass(frozen=True)
class MarkRuling:
    seen: SeenMark
    hits: tuple[Hit, ...]
    margin_mm: float
    doubt: Doubt | None

    @property
    def mark(self) -> Mark:
        return self.seen.mark

    @property
    def sure(self) -> bool:
        return self.doubt is None


def rule_on(seen: SeenMark, pieces: Sequence[SeenPiece], error_mm: float, sizes: MarkSizes) -> MarkRuling:
    standing = [each.piece for each in pieces if each.standing]
    hits, margin = touches(seen.mark, standing, sizes), margin_mm(seen.mark, standing, sizes)
    doubt = None
    if seen.confidence < _CLEAR_MARK:
        doubt = Doubt.UNCLEAR_MARK
    elif margin < error_mm * (_ARROW_ERROR_FACTOR if isinstance(seen.mark, Arrow) else 1):
        doubt = Doubt.CLOSE
    elif any(_could_differ(seen.mark, each, sizes) for each in pieces):
        doubt = Doubt.UNCLEAR_TARGET
    return MarkRuling(seen, hits, margin, doubt)


def _could_differ(mark: Mark, seen: SeenPiece, sizes: MarkSizes) -> bool:
    if not (seen.in_doubt or seen.other_shapes):
        return False

    def outcome(piece: Piece) -> list[object]:
        return [hit.part for hit in touches(mark, [piece], sizes)]

    if seen.in_doubt and outcome(seen.piece):
        return True
    return seen.standing and any(outcome(other) != outcome(seen.piece) for other in seen.other_shapes)
