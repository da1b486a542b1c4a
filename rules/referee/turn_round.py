"""Turns a sheet round, so that its other half is north."""

import re
from collections import Counter
from dataclasses import replace

from rules.referee.observed import BELIEVED, SeenPiece, SeenSheet
from rules.sheet import Arrow, Cross, Figure, Fort, Mark, Mine, Piece, Polyline

# The reader's ids give the half and count from the left: n1, s2, and nm1 for a mine.
_READ_ID = re.compile(r"[ns](m?)\d+")


def turned_round(sheet: SeenSheet) -> SeenSheet:
    """The same sheet with the other half as north. Its pieces get the ids that they would be read with."""
    pieces = sorted(sheet.pieces, key=lambda seen: (seen.confidence < BELIEVED, -seen.piece.centre[0]))
    ids = _new_ids(pieces)

    def turned(seen: SeenPiece) -> SeenPiece:
        piece, *others = (
            _piece(shape, ids.get(shape.id, shape.id)) for shape in (seen.piece, *seen.other_shapes)
        )
        return replace(seen, piece=piece, other_shapes=tuple(others))

    return replace(
        sheet,
        outline=_line((*sheet.outline[2:], *sheet.outline[:2])),
        pieces=tuple(map(turned, pieces)),
        ghosts=tuple(map(turned, sheet.ghosts)),
        marks=tuple(replace(seen, mark=_mark(seen.mark, ids)) for seen in sheet.marks),
    )


def _new_ids(pieces: list[SeenPiece]) -> dict[str, str]:
    counts: Counter[str] = Counter()
    ids = {}
    for seen in pieces:
        if read_id := _READ_ID.fullmatch(seen.piece.id):
            prefix = seen.piece.side.enemy[0] + read_id[1]
            counts[prefix] += 1
            ids[seen.piece.id] = f"{prefix}{counts[prefix]}"
    return ids


def _line(line: Polyline) -> Polyline:
    return tuple((-x, -y) for x, y in line)


def _piece(piece: Piece, piece_id: str) -> Piece:
    if isinstance(piece, Fort):
        return Fort(piece_id, _line(piece.outline))
    (centre,) = _line((piece.centre,))
    if isinstance(piece, Mine):
        return Mine(piece_id, centre, piece.radius_mm)
    limbs = (tuple(map(_line, lines)) for lines in (piece.body, piece.arms, piece.legs))
    return Figure(piece_id, centre, piece.radius_mm, *limbs)


def _mark(mark: Mark, ids: dict[str, str]) -> Mark:
    if isinstance(mark, Arrow):
        return Arrow(tuple(map(_line, mark.dashes)), ids.get(mark.archer or "", mark.archer))
    return Cross(*_line((mark.at,)))
