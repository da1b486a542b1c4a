"""One player's army, placed alone: the standard figures, and checking it without the other half."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.battle.layout import shape_faults
from rules.battle.refusals import Reason, Refusal
from rules.battle.setup import Setup, SoldierSetup, check_army, check_setup
from rules.battle.state import Players
from rules.battle.wording import refusal
from rules.house import Army, HouseRules
from rules.sheet import PENNY_MM, Figure, Fort, Mine, Paper, Piece, Point, Polyline, Side, side_of

# In head radii from the centre of the head, with y towards the owner's edge of the paper.
_BODY = ((0.0, 1.0), (0.0, 2.9))
_ARMS = ((-1.15, 1.7), (1.15, 1.7))
_LEGS = ((-0.75, 4.1), (0.0, 2.9), (0.75, 4.1))
# Clearly larger than the coin, as a fort must be: about an eraser to a penny.
FORT_WIDTH_IN_COINS = 1.7
_FORT_CORNERS = 16


@dataclass(frozen=True)
class Placement:
    """Everything that one player has put on their half."""

    side: Side
    soldiers: tuple[SoldierSetup, ...] = ()
    mines: tuple[Mine, ...] = ()
    forts: tuple[Fort, ...] = ()

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*(entrant.figure for entrant in self.soldiers), *self.mines, *self.forts)


def stick_figure(figure_id: str, head: Point, coin_mm: float = PENNY_MM) -> Figure:
    """A standard soldier, upright to his owner so that the two sides are equally easy to hit."""
    radius_mm = coin_mm / 2
    down_mm = radius_mm if side_of(head) is Side.SOUTH else -radius_mm
    body, arms, legs = (
        (tuple((round(head[0] + x * radius_mm, 1), round(head[1] + y * down_mm, 1)) for x, y in line),)
        for line in (_BODY, _ARMS, _LEGS)
    )
    return Figure(figure_id, head, radius_mm, body, arms, legs)


def round_fort(fort_id: str, centre: Point, coin_mm: float = PENNY_MM) -> Fort:
    """A standard fort, for a battle with no paper."""
    radius_mm = coin_mm * FORT_WIDTH_IN_COINS / 2
    angles = (math.tau * corner / _FORT_CORNERS for corner in range(_FORT_CORNERS))
    offsets = ((radius_mm * math.cos(angle), radius_mm * math.sin(angle)) for angle in angles)
    return Fort(fort_id, tuple((round(centre[0] + x, 1), round(centre[1] + y, 1)) for x, y in offsets))


def placement_at(
    rules: HouseRules,
    side: Side,
    soldiers: Iterable[tuple[str, Point]],
    mines: Iterable[Point] = (),
    fort: Point | None = None,
) -> Placement:
    """Standard pieces at the given centres; a soldier is his kind and his head. Nothing is checked yet."""
    initial, coin_mm = side[0], rules.coin_mm
    return Placement(
        side,
        tuple(
            SoldierSetup(stick_figure(f"{initial}{number}", head, coin_mm), kind)
            for number, (kind, head) in enumerate(soldiers, 1)
        ),
        tuple(Mine(f"{initial}-mine-{number}", at, coin_mm / 2) for number, at in enumerate(mines, 1)),
        () if fort is None else (round_fort(f"{initial}-fort", fort, coin_mm),),
    )


def check_placement(
    rules: HouseRules,
    sheet: Polyline,
    placement: Placement,
    army: Army | None = None,
    players: Players | None = None,
) -> tuple[Refusal, ...]:
    """All that is wrong with one half. With `army`, it must also be just that army."""
    if not all(math.isfinite(number) for point in _points(placement) for number in point):
        return (refusal(Reason.MALFORMED, "Every piece needs a place on the paper; put it there again"),)
    if malformed := tuple(shape_faults(Paper(sheet), placement.pieces)):
        return malformed
    if strays := [piece for piece in placement.pieces if piece.side is not placement.side]:
        words = "That is not on your own half; place it on your side of the crease"
        return tuple(refusal(Reason.WRONG_HALF, words, piece.id) for piece in strays)
    alone = Setup(sheet, placement.soldiers, placement.mines, placement.forts, players=players or Players())
    # A set-up needs an enemy. One stands in, and his own faults are left out.
    stand_in = _stand_in(rules, placement)
    faults = check_setup(replace(alone, soldiers=(*alone.soldiers, stand_in)), rules)
    return (
        *(fault for fault in faults if fault.piece != stand_in.figure.id),
        *(check_army(alone, placement.side, army) if army else ()),
    )


def unused_id(wanted: str, taken: Iterable[str]) -> str:
    """An id like this one that is not taken."""
    ids = set(taken)
    while wanted in ids:
        wanted += "+"
    return wanted


def _stand_in(rules: HouseRules, placement: Placement) -> SoldierSetup:
    figure_id = unused_id("stand-in", (piece.id for piece in placement.pieces))
    head = (0.0, -1.0 if placement.side is Side.SOUTH else 1.0)
    return SoldierSetup(Figure(figure_id, head), next(kind.name for kind in rules.kinds if kind.fights))


def _points(placement: Placement) -> Iterable[Point]:
    for piece in placement.pieces:
        yield from piece.outline if isinstance(piece, Fort) else (piece.centre,)
