"""What a generated sheet really holds, ruled by the same rules as the product."""

from typing import Any

import numpy as np

from rules.house import CLASSIC
from rules.sheet import Arrow, Cross, Figure, Fort, Mark, Mine, Piece, Polyline, fold, margin_mm, touches
from samples.generator.camera import Shot
from samples.generator.drawing import Circle, Drawing, DrawnArrow, Role
from samples.generator.strokes import Points

# A ruling that changes within this is a close call.
CLOSE_MM = 1.0


def as_polyline(stroke: Points) -> Polyline:
    return tuple((x, y) for x, y in stroke.tolist())


def piece_of(drawing: Drawing, circle: Circle, name: str | None = None) -> Figure | Mine:
    name, (centre,) = name or _id(drawing, circle), as_polyline(circle.at[None])
    if circle.is_mine:
        return Mine(name, centre, circle.radius_mm)
    limbs = (
        tuple(map(as_polyline, drawing.strokes_of(circle, role))) for role in (Role.BODY, Role.ARM, Role.LEG)
    )
    return Figure(name, centre, circle.radius_mm, *limbs)


def truth(drawing: Drawing, shot: Shot) -> dict[str, Any]:
    """In the shape of `foldwar score --json`, with only what stands, and each mark flagged if it is close."""
    standing = [circle for circle in drawing.circles if circle.standing]
    forts = [
        Fort(f"fort{number}", as_polyline(outline))
        for number, outline in enumerate(drawing.forts)
        if number not in drawing.crossed_out_forts
    ]
    pieces: list[Piece] = [*(piece_of(drawing, circle) for circle in standing), *forts]
    marks: list[Mark] = [Cross(as_polyline(at[None])[0]) for at in drawing.crosses]
    marks += [_arrow(drawing, arrow) for arrow in drawing.arrows if arrow.dashes]
    return {
        "px_per_mm": round(shot.px_per_mm, 3),
        "corners": _px(shot, drawing.paper.corners),
        "soldiers": [_soldier(shot, circle) for circle in standing if not circle.is_mine],
        "mines": [{"px": _px(shot, circle.at)[0]} for circle in standing if circle.is_mine],
        "forts": [{"px": _px(shot, fort.centre)[0]} for fort in forts],
        "marks": [_ruled(shot, mark, pieces) for mark in marks],
    }


def _id(drawing: Drawing, circle: Circle) -> str:
    return f"circle{drawing.circles.index(circle)}"


def _arrow(drawing: Drawing, arrow: DrawnArrow) -> Arrow:
    return Arrow(tuple(map(as_polyline, arrow.dashes)), _id(drawing, arrow.archer))


def _px(shot: Shot, points_mm: Any) -> list[list[float]]:  # noqa: ANN401 - any nest of numbers
    return list(np.round(shot.view.to_px(points_mm), 1).tolist())


def _soldier(shot: Shot, circle: Circle) -> dict[str, Any]:
    kind = CLASSIC.kind_by_letter(circle.letter.character) if circle.letter else None
    life = int(circle.life.character) if circle.life else None
    return {"px": _px(shot, circle.at)[0], "kind": kind.name if kind else None, "life": life}


def _ruled(shot: Shot, mark: Mark, pieces: list[Piece]) -> dict[str, Any]:
    shape: dict[str, Any]
    if isinstance(mark, Cross):
        shape = {"type": "cross", "px": _px(shot, mark.at)[0], "lands_px": _px(shot, fold(mark.at))[0]}
    else:
        shape = {"type": "arrow", "dashes_px": [_px(shot, [dash[0], dash[-1]]) for dash in mark.dashes]}
    whats = {Figure: "soldier", Mine: "mine", Fort: "fort"}
    hits = [
        {"what": whats[type(hit.piece)], "px": _px(shot, hit.piece.centre)[0], "part": hit.part}
        for hit in touches(mark, pieces, CLASSIC.mark_sizes)
    ]
    return shape | {"hits": hits, "close": margin_mm(mark, pieces, CLASSIC.mark_sizes) < CLOSE_MM}
