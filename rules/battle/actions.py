"""What players can do. Records store these fields by name, under the tag `do`."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from rules.sheet import Figure, Fort, Mine, Part, Point, Polyline, Side


@dataclass(frozen=True)
class GivenHit:
    """A hit as the players or a photo gave it. A soldier hit on no named part is hit on the head."""

    piece: str
    part: Part | None = None


@dataclass(frozen=True)
class Limbs:
    """The shape of a soldier who is drawn again after a move."""

    body: tuple[Polyline, ...] = ()
    arms: tuple[Polyline, ...] = ()
    legs: tuple[Polyline, ...] = ()
    radius_mm: float | None = None


@dataclass(frozen=True)
class Attack:
    """An X. With `hits`, they stand in place of what the fold would say."""

    by: str
    at: Point
    hits: tuple[GivenHit, ...] | None = None
    _: KW_ONLY
    do: Literal["attack"] = "attack"


@dataclass(frozen=True)
class Shoot:
    """An arrow: `dashes` as inked, or else perfect ones `toward` a point."""

    by: str
    toward: Point | None = None
    dashes: tuple[Polyline, ...] = ()
    hits: tuple[GivenHit, ...] | None = None
    _: KW_ONLY
    do: Literal["shoot"] = "shoot"


@dataclass(frozen=True)
class Strike:
    """An attack or a shot judged under the lamp: only its hits are known."""

    by: str
    hits: tuple[GivenHit, ...] | None = None
    _: KW_ONLY
    do: Literal["strike"] = "strike"


@dataclass(frozen=True)
class Move:
    """A soldier goes somewhere new. With `base`, he calls "Base!" on arriving."""

    by: str
    to: Point
    figure: Limbs | None = None
    base: bool = False
    _: KW_ONLY
    do: Literal["move"] = "move"


@dataclass(frozen=True)
class Heal:
    """A Medic gives life back to a comrade."""

    by: str
    target: str
    _: KW_ONLY
    do: Literal["heal"] = "heal"


@dataclass(frozen=True)
class Throw:
    """A Bomber lays a mine."""

    by: str
    at: Point
    _: KW_ONLY
    do: Literal["throw"] = "throw"


@dataclass(frozen=True)
class _Declaration:
    """Said, not drawn. Without a side, it is said by the player to move."""

    side: Side | None = None


@dataclass(frozen=True, kw_only=True)
class Base(_Declaration):
    """ "Base!": the soldiers who touch their fort are healed."""

    do: Literal["base"] = "base"


@dataclass(frozen=True, kw_only=True)
class Pass(_Declaration):
    """A turn in which nothing is done."""

    do: Literal["pass"] = "pass"


@dataclass(frozen=True, kw_only=True)
class LoseTurn(_Declaration):
    """A turn forfeited for an illegal mark."""

    do: Literal["lose_turn"] = "lose_turn"


@dataclass(frozen=True, kw_only=True)
class Resign(_Declaration):
    """A player gives up, at any time."""

    do: Literal["resign"] = "resign"


@dataclass(frozen=True, kw_only=True)
class AgreeDraw:
    """Both players agree to a draw."""

    do: Literal["agree_draw"] = "agree_draw"


@dataclass(frozen=True, kw_only=True)
class CallTime:
    """Time is up, and the battle is decided as it stands."""

    do: Literal["call_time"] = "call_time"


@dataclass(frozen=True)
class SetLife:
    """The players' word on the life of a soldier or a fort."""

    piece: str
    life: int
    _: KW_ONLY
    do: Literal["set_life"] = "set_life"


@dataclass(frozen=True)
class FreshSheet:
    """Every standing piece drawn again on new paper, under its old id and on its own side."""

    sheet: Polyline
    soldiers: tuple[Figure, ...]
    mines: tuple[Mine, ...] = ()
    forts: tuple[Fort, ...] = ()
    _: KW_ONLY
    do: Literal["fresh_sheet"] = "fresh_sheet"

    @property
    def pieces(self) -> tuple[Figure | Mine | Fort, ...]:
        return (*self.soldiers, *self.mines, *self.forts)


AttackAction = Attack | Shoot | Strike
SoldierTurn = AttackAction | Move | Heal | Throw
Turn = SoldierTurn | Base | Pass | LoseTurn
Action = Turn | Resign | AgreeDraw | CallTime | SetLife | FreshSheet
