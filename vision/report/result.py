"""The score of one photo. These types are public, and the JSON mirrors them field for field."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal

Px = tuple[float, float]
"""x and y in the photo at full size, after its EXIF orientation."""
SideName = Literal["north", "south"]


@dataclass(frozen=True, kw_only=True)
class Verdict:
    outcome: Literal["north", "south", "draw", "unfinished", "unknown"]
    text: str
    sure: bool
    disagreements: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Tally:
    standing: int
    crossed_out: int
    life: int | None
    marks: int
    hits: int  # on the enemy's pieces, standing or not
    earlier_hits: int = 0  # those of the hits that are only on pieces that are crossed out now
    old_positions: int = 0  # those of the crossed-out figures that a soldier has moved from


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A mine or a fort, and what a soldier has in common with them."""

    name: str
    px: Px
    side: SideName
    crossed_out: bool
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Soldier(Piece):
    kind: str | None
    kind_confidence: float
    life: int | None
    life_confidence: float
    rubbed_out: bool = False  # then he is `crossed_out` too
    fate: Literal["standing", "fell", "moved", "unknown"] = "standing"


@dataclass(frozen=True, kw_only=True)
class Hit:
    what: Literal["soldier", "mine", "fort"]
    name: str
    px: Px
    part: Literal["head", "body", "arm", "leg"] | None


@dataclass(frozen=True, kw_only=True)
class Mark:
    """An X has `px` and `lands_px`. An arrow has `dashes_px`, and `archer` if he is still to be seen."""

    type: Literal["cross", "arrow"]
    side: SideName
    px: Px | None = None
    lands_px: Px | None = None
    dashes_px: tuple[tuple[Px, Px], ...] = ()
    archer: str | None = None
    hits: tuple[Hit, ...]
    earlier_hits: tuple[Hit, ...] = ()  # on pieces that are crossed out or rubbed out
    text: str
    margin_mm: float | None
    error_mm: float | None = None
    sure: bool
    doubt: Literal["close", "unclear_mark", "unclear_target"] | None
    confidence: float


@dataclass(frozen=True, kw_only=True)
class Paper:
    name: str | None
    size_mm: tuple[float, float]
    scale_from: Literal["coins", "paper", "given"]


@dataclass(frozen=True, kw_only=True)
class Score:
    file: str | None
    verdict: Verdict
    page: int | None
    north: Tally
    south: Tally
    notes: tuple[str, ...]
    paper: Paper
    corners: tuple[Px, ...]
    crease: tuple[Px, ...]
    soldiers: tuple[Soldier, ...]
    mines: tuple[Piece, ...]
    forts: tuple[Piece, ...]
    marks: tuple[Mark, ...]

    def as_json(self) -> dict[str, Any]:
        """What `foldwar score --json` prints for this photo."""
        fields: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        return fields
