"""A battle at one moment."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.house import HouseRules, Kind
from rules.sheet import Figure, Fort, Mine, Paper, Piece, Side


class Result(StrEnum):
    """Who has won."""

    NORTH = "north"
    SOUTH = "south"
    DRAW = "draw"


class Ending(StrEnum):
    """How a battle ended."""

    DESTROYED = "destroyed"
    NO_FIGHTERS = "no_fighters"
    RESIGNED = "resigned"
    AGREED = "agreed"
    TIME = "time"


@dataclass(frozen=True)
class Players:
    """What people call the two sides."""

    north: str | None = None
    south: str | None = None

    def name(self, side: Side) -> str:
        """A player as a sentence names them: "Ann", "the top player"."""
        return self._given(side) or f"{self.whose(side)} player"

    def whose(self, side: Side) -> str:
        """What goes before "Knight" or "fort": "Ann's", or "the top"."""
        if given := self._given(side):
            return f"{given}'s"
        return f"the {side.half}"

    def _given(self, side: Side) -> str | None:
        return self.north if side is Side.NORTH else self.south


@dataclass(frozen=True)
class Soldier:
    """A soldier in play. `label` tells him from his comrades: "Archer", "Knight 2"."""

    figure: Figure
    kind: Kind
    label: str
    life: int
    arm_turns: int = 0
    lame: bool = False
    last_patient: str | None = None

    @property
    def id(self) -> str:
        return self.figure.id

    @property
    def side(self) -> Side:
        return self.figure.side


@dataclass(frozen=True)
class FortState:
    """A fort and the life that it has left."""

    fort: Fort
    life: int


@dataclass(frozen=True)
class Battle:
    """A battle at one moment.

    Fallen soldiers and forts stay listed, with no life. `to_play` is None until someone starts.
    """

    rules: HouseRules
    paper: Paper
    players: Players
    soldiers: tuple[Soldier, ...]
    mines: tuple[Mine, ...]
    forts: tuple[FortState, ...]
    to_play: Side | None
    spent_mines: tuple[Mine, ...] = ()
    turns_played: int = 0
    result: Result | None = None
    ending: Ending | None = None

    def soldier(self, soldier_id: str) -> Soldier:
        for soldier in self.soldiers:
            if soldier.figure.id == soldier_id:
                return soldier
        raise KeyError(soldier_id)

    def fort(self, fort_id: str) -> FortState:
        return {fort_state.fort.id: fort_state for fort_state in self.forts}[fort_id]

    def living(self, side: Side) -> list[Soldier]:
        return [soldier for soldier in self.soldiers if soldier.life and soldier.side is side]

    def standing_pieces(self) -> list[Piece]:
        """Everything that a mark can still hit."""
        figures = [soldier.figure for soldier in self.soldiers if soldier.life]
        return [*figures, *self.mines, *(fort_state.fort for fort_state in self.forts if fort_state.life)]

    def pieces_by_id(self) -> dict[str, Piece]:
        """Every piece there has been, standing or not."""
        figures = [soldier.figure for soldier in self.soldiers]
        forts = [fort_state.fort for fort_state in self.forts]
        pieces: list[Piece] = [*figures, *self.mines, *self.spent_mines, *forts]
        return {piece.id: piece for piece in pieces}

    def is_sheltered(self, figure: Figure) -> bool:
        """Whether a figure touches a standing fort of its own side."""
        return any(
            fort_state.life and fort_state.fort.side is figure.side and fort_state.fort.shelters(figure)
            for fort_state in self.forts
        )

    def name_of(self, piece_id: str) -> str:
        """A piece as a sentence names it: "the top Knight 2", "Ann's fort"."""
        for soldier in self.soldiers:
            if soldier.id == piece_id:
                return f"{self.players.whose(soldier.side)} {soldier.label}"
        piece = self.pieces_by_id()[piece_id]
        return f"{self.players.whose(piece.side)} {'fort' if isinstance(piece, Fort) else 'mine'}"

    def with_soldier(self, changed: Soldier) -> "Battle":
        soldier_id = changed.id
        soldiers = tuple([changed if old.figure.id == soldier_id else old for old in self.soldiers])
        return replace(self, soldiers=soldiers)

    def with_life(self, piece_id: str, life: int) -> "Battle":
        """The battle with a new life for one soldier or fort."""
        if all(fort_state.fort.id != piece_id for fort_state in self.forts):
            return self.with_soldier(replace(self.soldier(piece_id), life=life))
        forts = (
            replace(fort_state, life=life) if fort_state.fort.id == piece_id else fort_state
            for fort_state in self.forts
        )
        return replace(self, forts=tuple(forts))

    def full_life(self, piece_id: str) -> int:
        if any(fort_state.fort.id == piece_id for fort_state in self.forts):
            return self.rules.fort_life
        return self.rules.starting_life(self.soldier(piece_id).kind)
