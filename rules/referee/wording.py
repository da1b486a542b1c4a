"""A ruling in words that a child can follow."""

from collections.abc import Container

from rules.referee.rulings import Doubt, MarkRuling
from rules.sheet import Hit

DOUBTS = {
    Doubt.CLOSE: "Close call",
    Doubt.UNCLEAR_MARK: "Is this a mark?",
    Doubt.UNCLEAR_TARGET: "The target is hard to read",
}


def ruling_text(ruling: MarkRuling, names: dict[str, str], old_positions: Container[str] = ()) -> str:
    """What a mark did, given each piece's name by id, and the ids of the figures that soldiers moved from."""

    def friendly(hit: Hit) -> str:
        return " (friendly fire)" * (hit.piece.side is ruling.mark.side)

    hits = " and ".join(
        f"the {names[hit.piece.id]}{f' on the {hit.part}' if hit.part else ''}{friendly(hit)}"
        for hit in ruling.hits
    )
    earlier = " and ".join(
        f"the {names[hit.piece.id]}"
        + (f"'s {hit.part}" if hit.part else "")
        + " (an old position)" * (hit.piece.id in old_positions)
        + friendly(hit)
        for hit in ruling.earlier_hits
    )
    if hits:
        return f"Hits {hits}, and landed on {earlier}" if earlier else f"Hits {hits}"
    return f"Landed on {earlier}" if earlier else "Misses"
