"""Where pieces may stand on a sheet."""

import math
from collections.abc import Iterator, Sequence

from rules.battle.refusals import Reason, Refusal
from rules.battle.state import Battle
from rules.battle.wording import refusal
from rules.sheet import Figure, Fort, Paper, Piece, touches_crease
from rules.text import name_fault, quoted


def shape_faults(paper: Paper, pieces: Sequence[Piece]) -> Iterator[Refusal]:
    """What makes a sheet no drawing at all. Nothing else can be asked of it until these are mended."""
    if not paper.is_folded_sheet:
        yield refusal(Reason.MALFORMED, "the sheet needs its corners in order, on both sides of the crease")
    seen = set()
    for piece in pieces:
        if fault := name_fault(piece.id):
            yield refusal(Reason.MALFORMED, f"the id {quoted(piece.id)} will not do: {fault}", piece.id)
        if piece.id in seen:
            yield refusal(Reason.MALFORMED, f"Two pieces are called {quoted(piece.id)}; rename one", piece.id)
        seen.add(piece.id)
        if isinstance(piece, Fort):
            if len(piece.outline) < 3 or not piece.area_mm2:
                yield refusal(
                    Reason.MALFORMED, f"the fort {quoted(piece.id)} needs a closed outline", piece.id
                )
        elif not piece.radius_mm > 0:
            yield refusal(Reason.MALFORMED, f"the radius of {quoted(piece.id)} must be above 0", piece.id)


def place_faults(battle: Battle, paper: Paper, piece: Piece) -> Iterator[Refusal]:
    """What is wrong with one of the battle's pieces being drawn like this."""

    def fault(reason: Reason, words: str) -> Refusal:
        return refusal(reason, f"{battle.name_of(piece.id)} {words}", piece.id)

    if isinstance(piece, Figure):
        if touches_crease(piece):
            yield fault(Reason.ON_CREASE, "touches the crease; every part of him must be clear of it")
        if not paper.holds(piece.head, piece.radius_mm):
            yield fault(Reason.OFF_PAPER, "is over the edge; his whole head must be on the paper")
    elif isinstance(piece, Fort):
        if touches_crease(piece):
            yield fault(Reason.ON_CREASE, "touches the crease; it must be clear of it")
        if not all(map(paper.holds, piece.outline)):
            yield fault(Reason.OFF_PAPER, "is over the edge; all of it must be on the paper")
        if piece.area_mm2 <= math.pi * (battle.rules.coin_mm / 2) ** 2:
            yield fault(Reason.BAD_FORT, "is too small; it must be larger than the coin")
    elif not piece.centre[1]:
        yield fault(Reason.ON_CREASE, "is on the crease; its centre must be on one half")
    elif not paper.holds(piece.centre):
        yield fault(Reason.OFF_PAPER, "is over the edge; its centre must be on the paper")
