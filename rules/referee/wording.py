"""A ruling in words that a child can follow."""

from rules.referee.rulings import Doubt, Ruling

DOUBTS = {
    Doubt.CLOSE: "Close call",
    Doubt.UNCLEAR_MARK: "Is this a mark?",
    Doubt.UNCLEAR_TARGET: "The target is hard to read",
}


def ruling_text(ruling: Ruling, names: dict[str, str]) -> str:
    blows = [
        f"the {names[hit.piece.id]}"
        + (f" on the {hit.part}" if hit.part else "")
        + " (friendly fire)" * (hit.piece.side is ruling.mark.side)
        for hit in ruling.hits
    ]
    return f"Hits {' and '.join(blows)}" if blows else "Misses"
