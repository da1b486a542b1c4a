"""Placing armies in secret, and what each player may see meanwhile."""

from dataclasses import dataclass, replace
from typing import TypeVar

from rules.battle.placing import Placement, unused_id
from rules.battle.refusals import IllegalSetup, Reason
from rules.battle.setup import Setup
from rules.battle.state import Players
from rules.battle.wording import refusal
from rules.sheet import Figure, Fort, Mine, Polyline, Side

_Piece = TypeVar("_Piece", Figure, Mine, Fort)


@dataclass(frozen=True)
class View:
    """All that one person may be told: who has finished, and the armies that they may look at."""

    ready: tuple[Side, ...]
    placements: tuple[Placement, ...]


@dataclass(frozen=True)
class SecretPlacements:
    """The armies placed so far. Keep it from the players, and give them `seen_by`."""

    placements: tuple[Placement, ...] = ()

    @property
    def ready(self) -> tuple[Side, ...]:
        return tuple(side for side in Side if any(placed.side is side for placed in self.placements))

    @property
    def is_complete(self) -> bool:
        return len(self.ready) == len(Side)

    def with_placement(self, placement: Placement) -> "SecretPlacements":
        """A player may think again, until the other army is placed and both are shown."""
        if self.is_complete:
            words = "Both armies are placed and shown; start a new battle to place again"
            raise IllegalSetup((refusal(Reason.OVER, words),))
        return SecretPlacements(
            (*(placed for placed in self.placements if placed.side is not placement.side), placement)
        )

    def seen_by(self, side: Side | None) -> View:
        """None is a spectator, who could whisper to a player and so sees neither army."""
        shown = (placed for placed in self.placements if self.is_complete or placed.side is side)
        return View(self.ready, tuple(shown))

    def setup(self, sheet: Polyline, first: Side | None = None, players: Players | None = None) -> Setup:
        """The two halves as one sheet. A top piece that shares its id with a bottom one is renamed."""
        if not self.is_complete:
            raise IllegalSetup((refusal(Reason.CANNOT_FIGHT, "Wait until both armies are placed"),))
        north, south = sorted(self.placements, key=lambda placed: placed.side)
        south_ids = {piece.id for piece in south.pieces}
        taken = south_ids | {piece.id for piece in north.pieces}

        def distinct(piece: _Piece) -> _Piece:
            if piece.id not in south_ids:
                return piece
            taken.add(new_id := unused_id(piece.id, taken))
            return replace(piece, id=new_id)

        return Setup(
            sheet,
            (*south.soldiers, *(replace(own, figure=distinct(own.figure)) for own in north.soldiers)),
            (*south.mines, *map(distinct, north.mines)),
            (*south.forts, *map(distinct, north.forts)),
            first,
            players or Players(),
        )
