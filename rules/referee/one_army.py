"""A sheet with one army on it. The Robot has the north half, which stays empty paper."""

from dataclasses import replace
from typing import TypeVar

from rules.battle import Battle
from rules.referee.observed import CERTAIN, Change, SeenPiece, SeenSheet
from rules.sheet import Side, side_of

EMPTY_HALF = Side.NORTH

_Value = TypeVar("_Value")


def drawn_half(sheet: SeenSheet) -> SeenSheet:
    """Drops all that was read on the empty half, where raised contrast makes smudges look like ink."""
    return replace(
        sheet,
        pieces=tuple(seen for seen in sheet.pieces if seen.piece.side is not EMPTY_HALF),
        marks=tuple(seen for seen in sheet.marks if seen.mark.side is not EMPTY_HALF),
    )


def with_unseen_army(sheet: SeenSheet, battle: Battle) -> SeenSheet:
    """A fresh sheet, as if the Robot had drawn itself again exactly where it stood."""
    sheet = drawn_half(sheet)
    written = {own.id: (own.kind.letter, own.life) for own in battle.soldiers}
    unseen = []
    for piece in battle.standing_pieces():
        if piece.side is EMPTY_HALF:
            letter, life = written.get(piece.id, (None, None))
            unseen.append(SeenPiece(piece, 1.0, letter=letter, life=life))
    return replace(sheet, pieces=(*sheet.pieces, *unseen))


def change_on_drawn_half(change: Change, battle: Battle) -> Change:
    """Drops all that changed on the empty half: it is nobody's turn, and strikes nobody out."""
    drawn = {soldier.id for soldier in battle.soldiers if soldier.side is not EMPTY_HALF}

    def of_the_drawn(by_id: dict[str, _Value]) -> dict[str, _Value]:
        return {name: value for name, value in by_id.items() if name in drawn}

    return replace(
        change,
        marks=tuple(seen for seen in change.marks if seen.mark.side is not EMPTY_HALF),
        drawn=tuple(seen for seen in change.drawn if seen.piece.side is not EMPTY_HALF),
        unexplained=tuple(at for at in change.unexplained if side_of(at) is not EMPTY_HALF),
        struck=of_the_drawn(change.struck),
        erased=of_the_drawn(change.erased),
        lives=of_the_drawn(change.lives),
    )


def marks_empty_half(change: Change) -> bool:
    """Whether someone has clearly marked the Robot's half."""
    return any(seen.mark.side is EMPTY_HALF and seen.confidence >= CERTAIN for seen in change.marks)
