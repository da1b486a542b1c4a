"""What the reader saw, in the fold frame: all that `vision` tells `rules`. Each confidence runs from 0 to 1.

A battle stores these fields by name while a question waits.
"""

import math
from dataclasses import dataclass, field, replace

from rules.sheet import Figure, Fort, Mark, Mine, Piece, Point, Polyline

# Below this, a thing is only a suspicion: it is not reported, but it can make a ruling unsure.
BELIEVED = 0.5
# From this up, nobody is asked about it.
CERTAIN = 0.7
_SAME_HEAD_MM = 3.0


@dataclass(frozen=True)
class SeenPiece:
    """A soldier, mine or fort as it was read."""

    piece: Piece
    confidence: float
    struck: float = 0.0  # the chance that it is crossed out
    other_shapes: tuple[Piece, ...] = ()  # the same piece, read more boldly and more warily
    letter: str | None = None
    letter_confidence: float = 0.0
    life: int | None = None
    life_confidence: float = 0.0
    rubbed_out: bool = False  # crossed out with an eraser

    @property
    def crossed_out(self) -> bool:
        return self.struck >= BELIEVED

    @property
    def standing(self) -> bool:
        return self.confidence >= BELIEVED and not self.crossed_out

    @property
    def in_doubt(self) -> bool:
        """Whether it may be standing and may not."""
        return 1 - CERTAIN < min(self.confidence, 1 - self.struck) < CERTAIN


@dataclass(frozen=True)
class SeenMark:
    """An X or an arrow as it was read."""

    mark: Mark
    confidence: float

    @property
    def at(self) -> Point:
        """Where a question about it points."""
        return self.mark.first_dash_end

    @property
    def noun(self) -> str:
        return self.mark.noun


@dataclass(frozen=True)
class SeenSheet:
    """A whole sheet as it was read."""

    outline: Polyline
    pieces: tuple[SeenPiece, ...]
    marks: tuple[SeenMark, ...]
    error_mm: float  # how far a landing may be from where it was read
    ghosts: tuple[SeenPiece, ...] = ()  # what the eraser left of soldiers; only scoring looks at them

    def with_ghosts(self) -> "SeenSheet":
        """The sheet with each ghost as a soldier who is rubbed out, unless another is drawn just there."""
        ghosts = (
            replace(ghost, struck=1.0, other_shapes=(), rubbed_out=True)
            for ghost in self.ghosts
            if ghost.confidence >= BELIEVED
            and all(
                math.dist(ghost.piece.centre, seen.piece.centre) > _SAME_HEAD_MM for seen in self.soldiers
            )
        )
        return replace(self, pieces=(*self.pieces, *ghosts), ghosts=())

    @property
    def soldiers(self) -> tuple[SeenPiece, ...]:
        return self._believed(Figure)

    @property
    def mines(self) -> tuple[SeenPiece, ...]:
        return self._believed(Mine)

    @property
    def forts(self) -> tuple[SeenPiece, ...]:
        return self._believed(Fort)

    def _believed(self, shape: type[Piece]) -> tuple[SeenPiece, ...]:
        return tuple(
            each for each in self.pieces if isinstance(each.piece, shape) and each.confidence >= BELIEVED
        )


@dataclass(frozen=True)
class Change:
    """What is different between two photos of a sheet, in the battle's frame."""

    marks: tuple[SeenMark, ...] = ()  # new X marks and arrows
    drawn: tuple[SeenPiece, ...] = ()  # new figures and mines
    # By id, the chance that a standing soldier is newly crossed out, or newly rubbed out.
    struck: dict[str, float] = field(default_factory=dict)
    erased: dict[str, float] = field(default_factory=dict)
    lives: dict[str, int] = field(default_factory=dict)  # as they are written now
    error_mm: float = 1.0
    way_to_settle: str | None = None  # what would make that error smaller in another photo
    unexplained: tuple[Point, ...] = ()  # clear new ink that is not bookkeeping, whatever else it may be
    covered: bool = False  # whether anything lies on the sheet
    notes: tuple[str, ...] = ()  # for the players
    by_hand: bool = False  # whether the players gave it in the editor, and so every mark is a turn

    def gone(self, soldier_id: str) -> float:
        return max(self.struck.get(soldier_id, 0.0), self.erased.get(soldier_id, 0.0))
