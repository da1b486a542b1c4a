"""The lines of a battle's log. Records store these fields by name."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from rules.battle import Action, GivenHit, Refusal, Ruling
from rules.sheet import Figure, Fort, Mine, Piece, Polyline


class RecordError(ValueError):
    """A record that cannot be read, or a correction that cannot be made. The message says what to do."""


@dataclass(frozen=True)
class VoidInk:
    """Ink that stays on the paper but is no turn, such as a refused mark. An X is its one crossing point."""

    shape: Literal["cross", "arrow", "figure", "mine", "other"]
    ink: tuple[Polyline, ...]
    _: KW_ONLY
    do: Literal["void_ink"] = "void_ink"


@dataclass(frozen=True)
class Overrule:
    """Other hits for an earlier attack. None hands it back to the fold; no hits at all is a miss."""

    turn: int
    hits: tuple[GivenHit, ...] | None = None
    _: KW_ONLY
    do: Literal["overrule"] = "overrule"


@dataclass(frozen=True, kw_only=True)
class TakeBack:
    """Undoes the latest action that still stands."""

    do: Literal["take_back"] = "take_back"


@dataclass(frozen=True)
class Undo:
    """Puts the battle back as it was before entry `turn`. It is how a correction is undone."""

    turn: int
    _: KW_ONLY
    do: Literal["undo"] = "undo"


@dataclass(frozen=True)
class MendedSoldier:
    """What a soldier of the set-up really is."""

    figure: Figure
    kind: str


@dataclass(frozen=True)
class MendedTurn:
    """What a turn really was. With no action, it never happened."""

    turn: int
    action: Annotated[Action, Discriminator("do")] | None = None


@dataclass(frozen=True, kw_only=True)
class Mend:
    """The players' word on what is drawn. Its pieces join the set-up, or replace those with their ids."""

    soldiers: tuple[MendedSoldier, ...] = ()
    mines: tuple[Mine, ...] = ()
    forts: tuple[Fort, ...] = ()
    remove: tuple[str, ...] = ()
    turns: tuple[MendedTurn, ...] = ()
    do: Literal["mend"] = "mend"

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (*(soldier.figure for soldier in self.soldiers), *self.mines, *self.forts)

    @property
    def changes_setup(self) -> bool:
        return bool(self.pieces or self.remove)


LogItem = Action | VoidInk | Overrule | TakeBack | Mend | Undo


@dataclass(frozen=True)
class Revision:
    """A turn's new ruling, after a correction played it again."""

    turn: int
    ruling: Ruling


@dataclass(frozen=True)
class Entry:
    """An item and what came of it: a `ruling`, why it was `refused`, or what a correction `revised`."""

    item: Annotated[LogItem, Discriminator("do")]
    allow: bool = False
    ruling: Ruling | None = None
    refused: Refusal | None = None
    revised: tuple[Revision, ...] | None = None


def entries_in_force(entries: Sequence[Entry]) -> dict[int, Entry]:
    """The entries that no undo has cancelled, by turn. The undos themselves are left out."""
    turns, turn = [], len(entries)
    while turn > 0:
        item = entries[turn - 1].item
        if isinstance(item, Undo):
            turn = item.turn
        else:
            turns.append(turn)
        turn -= 1
    return {turn: entries[turn - 1] for turn in reversed(turns)}
