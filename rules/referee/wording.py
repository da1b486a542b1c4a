"""A ruling in words that a child can follow."""

from rules.referee.rulings import Doubt, MarkRuling

DOUBTS = {
    Doubt.CLOSE: "Close call",
    Doubt.UNCLEAR_MARK: "Is this a mark?",
    Doubt.UNCLEAR_TARGET: "The target is hard to read",
}


def ruling_text(ruling: MarkRuling, names: dict[str, str]) -> str:
    hits = [
        f"the {names[hit.piece.id]}"
        + (f" on the {hit.part}" if hit.part else "")
        + " (friendly fire)" * (hit.piece.side is ruling.mark.side)
        for hit in ruling.hits
    ]
    return f"Hits {' and '.join(hits)}" if hits else "Misses"
