"""What is different between two photos of a sheet, in the battle's frame."""

from dataclasses import dataclass, field

from rules.referee.seen import SeenMark, SeenPiece


@dataclass(frozen=True)
class Change:
    marks: tuple[SeenMark, ...] = ()  # new X marks and arrows
    drawn: tuple[SeenPiece, ...] = ()  # new figures and mines
    # By id, the chance that a standing soldier is newly crossed out, or newly rubbed out.
    struck: dict[str, float] = field(default_factory=dict)
    erased: dict[str, float] = field(default_factory=dict)
    lives: dict[str, int] = field(default_factory=dict)  # as they are written now
    error_mm: float = 1.0

    def gone(self, soldier_id: str) -> float:
        return max(self.struck.get(soldier_id, 0.0), self.erased.get(soldier_id, 0.0))
