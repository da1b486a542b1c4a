"""What the routes of an on-screen battle accept. Places are in millimetres, in the fold frame."""

from typing import Annotated, Literal

from pydantic import Field

from rules.battle import Attack, Move, Shoot, Throw
from rules.battle.placing import Placement, placement_at
from rules.campaign.store import MOST_MINES
from rules.house import MAX_SOLDIERS_A_SIDE, HouseRules
from rules.sheet import Side
from webapp.fields import Fields, Write

_Length = Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)]
_Place = tuple[_Length, _Length]


class PlacedSoldier(Fields):
    kind: str
    at: _Place


class PlacedArmy(Write):
    """Also stored by these names, until both armies are placed: add, but never rename."""

    soldiers: Annotated[tuple[PlacedSoldier, ...], Field(max_length=MAX_SOLDIERS_A_SIDE)]
    mines: Annotated[tuple[_Place, ...], Field(max_length=MOST_MINES)] = ()
    fort: _Place | None = None

    def placement(self, rules: HouseRules, side: Side) -> Placement:
        soldiers = ((soldier.kind, soldier.at) for soldier in self.soldiers)
        return placement_at(rules, side, soldiers, self.mines, self.fort)


class Marking(Write):
    """It cannot name hits or draw a figure: on the screen, only the fold says what is hit."""

    do: Literal["attack", "shoot", "throw", "move"]
    by: str
    at: _Place
    base: bool = False

    @property
    def action(self) -> Attack | Shoot | Throw | Move:
        match self.do:
            case "attack":
                return Attack(self.by, self.at)
            case "shoot":
                return Shoot(self.by, toward=self.at)
            case "throw":
                return Throw(self.by, self.at)
        return Move(self.by, self.at, base=self.base)
