"""Mending a sheet that was read whole, before anything is ruled on it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rules.house import HouseRules
from rules.mending.items import EditorItem, check_things, editor_item, new_id
from rules.referee.observed import BELIEVED, SeenMark, SeenPiece, SeenSheet
from rules.referee.verdict import kind_of
from rules.sheet import INCH_MM, Cross, Figure, Mark, Paper


def things_on(sheet: SeenSheet, rules: HouseRules) -> list[EditorItem]:
    """The editor's items for a whole sheet as it was read."""
    things = []
    for seen in (*sheet.forts, *sheet.mines, *sheet.soldiers):
        thing = replace(editor_item(seen.piece, seen.piece.id), crossed_out=seen.crossed_out)
        if isinstance(seen.piece, Figure):
            kind = kind_of(seen, rules)
            thing = replace(
                thing, kind=kind.name if kind else None, life=seen.life, rubbed_out=seen.rubbed_out
            )
        things.append(thing)
    return things + [editor_item(seen.mark, name) for name, seen in _marks(sheet).items()]


def mend_sheet(sheet: SeenSheet, things: Sequence[EditorItem], rules: HouseRules) -> SeenSheet:
    """The sheet with these items on it, for certain, and no others. Raises BadMending."""
    known = things_on(sheet, rules)
    check_things(things, known, Paper(sheet.outline), rules)
    read, read_marks = {seen.piece: seen for seen in sheet.pieces}, _marks(sheet)
    pieces: list[SeenPiece] = []
    for thing in (each for each in things if not each.is_mark):
        piece = thing.piece(thing.id or new_id(thing.what, (each.piece.id for each in pieces)), rules)
        kind = rules.kind(thing.kind) if thing.kind else None
        pieces.append(
            SeenPiece(
                piece,
                confidence=1.0,
                struck=float(thing.crossed_out),
                other_shapes=read[piece].other_shapes if piece in read else (),
                letter=kind.letter if kind else None,
                letter_confidence=float(kind is not None),
                life=thing.life,
                life_confidence=float(thing.life is not None),
                rubbed_out=thing.rubbed_out and thing.crossed_out,
            )
        )
    marks = (
        read_marks[thing.id].mark if thing.id and thing in known else _shot_by(thing.mark(rules), pieces)
        for thing in things
        if thing.is_mark
    )
    return replace(sheet, pieces=tuple(pieces), marks=tuple(SeenMark(mark, 1.0) for mark in marks))


def _marks(sheet: SeenSheet) -> dict[str, SeenMark]:
    believed = (seen for seen in sheet.marks if seen.confidence >= BELIEVED)
    return {f"mark-{number}": seen for number, seen in enumerate(believed, 1)}


def _shot_by(mark: Mark, pieces: list[SeenPiece]) -> Mark:
    if isinstance(mark, Cross):
        return mark
    near = [
        (away_mm, seen.piece.id)
        for seen in pieces
        if isinstance(seen.piece, Figure) and seen.piece.side is mark.side
        if (away_mm := math.dist(seen.piece.head, mark.dashes[0][0])) <= seen.piece.radius_mm + INCH_MM
    ]
    return replace(mark, archer=min(near)[1] if near else None)
