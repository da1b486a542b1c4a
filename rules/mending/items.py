"""A piece or a mark as the players may mend it. The JSON routes give these fields."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

import shapely

from rules.house import HouseRules
from rules.record import RecordError
from rules.record.limits import require_storable
from rules.sheet import Arrow, Cross, Figure, Fort, Mark, Mine, Paper, Piece, Point, Polyline
from rules.text import quoted, suggest

MOST_THINGS = 500
_MOST_LIFE = 999
_SHAPES = {"arrow": '"dashes", each of two points or more', "fort": 'an "outline" of three points or more'}


class BadMending(ValueError):
    """A correction that cannot be made. The message says what to do."""


@dataclass(frozen=True, kw_only=True)
class EditorItem:
    """A piece or mark in the editor. `id` is None if the players added it."""

    what: Literal["soldier", "mine", "fort", "cross", "arrow"]
    id: str | None = None
    at: Point | None = None
    radius: float | None = None
    body: tuple[Polyline, ...] = ()
    arms: tuple[Polyline, ...] = ()
    legs: tuple[Polyline, ...] = ()
    dashes: tuple[Polyline, ...] = ()
    outline: Polyline = ()
    kind: str | None = None
    life: int | None = None
    crossed_out: bool = False
    rubbed_out: bool = False  # crossed out with an eraser
    is_turn: bool = False  # a soldier who moved here, or a mine that was thrown, in this photo
    by: str | None = None  # who made a mark that has been played

    @property
    def is_mark(self) -> bool:
        return self.what in ("cross", "arrow")

    def piece(self, piece_id: str, rules: HouseRules) -> Piece:
        if self.what == "fort":
            return Fort(piece_id, self.outline)
        assert self.at
        radius_mm = self.radius or rules.coin_mm / 2
        if self.what == "mine":
            return Mine(piece_id, self.at, radius_mm)
        return Figure(piece_id, self.at, radius_mm, self.body, self.arms, self.legs)

    def mark(self, rules: HouseRules) -> Mark:
        if self.what == "arrow":
            return Arrow(_dashed(self.dashes[0], rules) if len(self.dashes) == 1 else self.dashes, self.by)
        assert self.at
        return Cross(self.at)


def editor_item(drawn: Piece | Mark, name: str) -> EditorItem:
    """A piece or mark as the editor shows it, without its labels."""
    match drawn:
        case Figure(_, head, radius_mm, body, arms, legs):
            return EditorItem(
                what="soldier", id=name, at=head, radius=radius_mm, body=body, arms=arms, legs=legs
            )
        case Mine():
            return EditorItem(what="mine", id=name, at=drawn.centre, radius=drawn.radius_mm)
        case Fort():
            return EditorItem(what="fort", id=name, outline=drawn.outline)
        case Cross():
            return EditorItem(what="cross", id=name, at=drawn.at)
        case Arrow():
            return EditorItem(what="arrow", id=name, dashes=drawn.dashes)


def check_things(
    things: Sequence[EditorItem], known: Sequence[EditorItem], paper: Paper, rules: HouseRules
) -> None:
    """Raises BadMending for the first item that cannot be. One that is just as it was read passes."""
    if len(things) > MOST_THINGS:
        raise BadMending(f"A sheet holds at most {MOST_THINGS} pieces and marks. Remove some.")
    unclaimed = {(thing.id, thing.what) for thing in known}
    for thing in things:
        if thing.id is not None and (thing.id, thing.what) not in unclaimed:
            raise BadMending(
                f"No {thing.what} is called {quoted(thing.id)}, or two are. Give a new one no id."
            )
        unclaimed.discard((thing.id, thing.what))
        if thing not in known:
            _check(thing, paper, rules)


def new_id(what: str, taken: Iterable[str | None]) -> str:
    """An id for an added piece."""
    used = set(taken)
    return next(name for number in count(1) if (name := f"added-{what}-{number}") not in used)


def _check(thing: EditorItem, paper: Paper, rules: HouseRules) -> None:
    try:
        require_storable(thing)
    except RecordError as error:
        raise BadMending(str(error)) from None
    noun, points = "X" if thing.what == "cross" else thing.what, _key_points(thing)
    if not points:
        raise BadMending(f"Each {noun} needs {_SHAPES.get(thing.what, 'a place, as `at`')}. Add that.")
    if not all(map(paper.holds, points)):
        raise BadMending(f"One {noun} is off the paper. Drag it back on, or remove it.")
    if thing.what == "fort" and not shapely.Polygon(thing.outline).is_valid:
        raise BadMending("A fort's walls cross each other. Drag its corners apart.")
    if thing.radius is not None and thing.radius <= 0:
        raise BadMending(f"One {noun} has no size. Give it a radius above 0.")
    if thing.kind is not None and rules.kind(thing.kind) is None:
        hint = suggest(thing.kind, (kind.name for kind in rules.kinds))
        raise BadMending(f"These rules have no kind called {quoted(thing.kind)}. {hint}")
    if not 0 <= (thing.life or 0) <= _MOST_LIFE:
        raise BadMending(f"Nobody can have {thing.life} life. Give a life from 0 to {_MOST_LIFE}.")


def _key_points(thing: EditorItem) -> Polyline:
    """Those that must be on the paper; none, if the thing has no shape."""
    if thing.what == "fort":
        return thing.outline if len(thing.outline) >= 3 else ()
    if thing.what == "arrow":
        return thing.dashes[0][:1] if min(map(len, thing.dashes), default=0) >= 2 else ()
    return (thing.at,) if thing.at else ()


def _dashed(line: Polyline, rules: HouseRules) -> tuple[Polyline, ...]:
    """A line too long for one dash is cut into even ones, from its start to its end."""
    (x, y), (end_x, end_y) = line[0], line[-1]
    length_mm = math.dist(line[0], line[-1])
    if length_mm <= rules.longest_dash_mm:
        return (line,)
    period_mm = rules.dash_mm + rules.gap_mm
    dashes = min(max(2, round((length_mm + rules.gap_mm) / period_mm)), MOST_THINGS)
    whole_mm = dashes * period_mm - rules.gap_mm

    def along(run_mm: float) -> Point:
        return x + (end_x - x) * run_mm / whole_mm, y + (end_y - y) * run_mm / whole_mm

    return tuple((along(n * period_mm), along(n * period_mm + rules.dash_mm)) for n in range(dashes))
