"""What happened: each event changes a battle and reads as a sentence.

An event states its outcome (the life left, not only the loss), so applying it asks the rules nothing.
Records store these fields by name, under the tag `event`.
"""

from dataclasses import dataclass, replace
from typing import Literal

from rules.battle.actions import FreshSheet, Limbs
from rules.battle.layout import shape_faults
from rules.battle.state import Battle, Ending, Result
from rules.battle.wording import as_sentence
from rules.sheet import Figure, Mine, Paper, Part, Point, Side
from rules.text import counted


class _Event:
    def apply(self, battle: Battle) -> Battle:
        return battle

    def sentence(self, battle: Battle) -> str:
        """Any moment of the battle will do: only names are taken from it."""
        return as_sentence(self._words(battle))

    def verify(self, battle: Battle) -> None:
        """For an event from a file: raises KeyError or ValueError if it could not belong to this battle."""
        self._words(battle)

    def _words(self, battle: Battle) -> str:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class _LifeChange(_Event):
    piece: str
    life: int

    def apply(self, battle: Battle) -> Battle:
        return battle.with_life(self.piece, self.life)

    def verify(self, battle: Battle) -> None:
        super().verify(battle)
        if not 0 <= self.life <= battle.full_life(self.piece):
            raise ValueError(self.life)

    def _after_losing(self, loss: int, pronoun: str = "he") -> str:
        return f"{pronoun} loses {loss} life ({self.life} left)" if self.life else f"{pronoun} is destroyed"


@dataclass(frozen=True, kw_only=True)
class Wounded(_LifeChange):
    """A soldier loses life."""

    event: Literal["wounded"] = "wounded"
    by: str
    part: Part
    loss: int

    def _words(self, battle: Battle) -> str:
        hit = f"{battle.name_of(self.by)} hits {battle.name_of(self.piece)}'s {self.part}"
        return f"{hit}: {self._after_losing(self.loss)}"


@dataclass(frozen=True, kw_only=True)
class ArmHit(_Event):
    """A soldier's arm is hurt, and he sits out some turns."""

    event: Literal["arm_hit"] = "arm_hit"
    by: str
    piece: str
    turns: int

    def apply(self, battle: Battle) -> Battle:
        return battle.with_soldier(replace(battle.soldier(self.piece), arm_turns=self.turns))

    def _words(self, battle: Battle) -> str:
        hit = f"{battle.name_of(self.by)} hits {battle.name_of(self.piece)}'s arm"
        return f"{hit}: he cannot {battle.soldier(self.piece).kind.action} for {counted(self.turns, 'turn')}"


@dataclass(frozen=True, kw_only=True)
class LegHit(_Event):
    """A soldier is lamed."""

    event: Literal["leg_hit"] = "leg_hit"
    by: str
    piece: str

    def apply(self, battle: Battle) -> Battle:
        return battle.with_soldier(replace(battle.soldier(self.piece), lame=True))

    def _words(self, battle: Battle) -> str:
        return f"{battle.name_of(self.by)} hits {battle.name_of(self.piece)}'s leg: he cannot move again"


@dataclass(frozen=True, kw_only=True)
class FortHit(_LifeChange):
    """A fort loses life."""

    event: Literal["fort_hit"] = "fort_hit"
    by: str
    loss: int

    def _words(self, battle: Battle) -> str:
        hit = f"{battle.name_of(self.by)} hits {battle.name_of(self.piece)}"
        return f"{hit}: {self._after_losing(self.loss, 'it')}"


@dataclass(frozen=True, kw_only=True)
class Shaken(_LifeChange):
    """A soldier loses life because the fort that he touches is hit."""

    event: Literal["shaken"] = "shaken"
    loss: int

    def _words(self, battle: Battle) -> str:
        return f"{battle.name_of(self.piece)} is touching the fort: {self._after_losing(self.loss)}"


@dataclass(frozen=True, kw_only=True)
class Blasted(_LifeChange):
    """A mine blows up."""

    event: Literal["blasted"] = "blasted"
    mine: str
    loss: int

    def apply(self, battle: Battle) -> Battle:
        spent = {mine.id: mine for mine in battle.mines}[self.mine]
        mines = tuple(mine for mine in battle.mines if mine is not spent)
        return replace(super().apply(battle), mines=mines, spent_mines=(*battle.spent_mines, spent))

    def _words(self, battle: Battle) -> str:
        return f"{battle.name_of(self.piece)} sets off a mine: {self._after_losing(self.loss)}"


@dataclass(frozen=True, kw_only=True)
class Missed(_Event):
    """An attack hits nothing."""

    event: Literal["missed"] = "missed"
    by: str

    def _words(self, battle: Battle) -> str:
        return f"{battle.name_of(self.by)} misses"


@dataclass(frozen=True, kw_only=True)
class BadDash(_Event):
    """A warning about a dash, which still counts. `size_mm` is its length, or how far it is out of line."""

    event: Literal["bad_dash"] = "bad_dash"
    fault: Literal["long", "crooked"]
    size_mm: float

    def _words(self, battle: Battle) -> str:
        size = battle.rules.show_distance(self.size_mm)
        if self.fault == "long":
            proper = battle.rules.show_distance(battle.rules.dash_mm)
            return f"Careful: a dash is {size} long, and should be {proper}; it counts as drawn"
        return f"Careful: a dash is {size} out of line; it counts as drawn"


@dataclass(frozen=True, kw_only=True)
class Moved(_Event):
    """A soldier stands somewhere new."""

    event: Literal["moved"] = "moved"
    piece: str
    to: Point
    figure: Limbs | None = None

    def redraw(self, old: Figure) -> Figure:
        drawing = self.figure or Limbs()
        radius_mm = drawing.radius_mm or old.radius_mm
        if any((*drawing.body, *drawing.arms, *drawing.legs)):
            return Figure(old.id, self.to, radius_mm, drawing.body, drawing.arms, drawing.legs)
        # Nobody sheds his limbs by being redrawn as a bare head.
        return replace(old.shifted_to(self.to), radius_mm=radius_mm)

    def apply(self, battle: Battle) -> Battle:
        soldier = battle.soldier(self.piece)
        return battle.with_soldier(replace(soldier, figure=self.redraw(soldier.figure)))

    def _words(self, battle: Battle) -> str:
        return f"{battle.name_of(self.piece)} moves"


@dataclass(frozen=True, kw_only=True)
class Healed(_LifeChange):
    """A soldier gains life, from a Medic or else from the fort."""

    event: Literal["healed"] = "healed"
    by: str | None = None

    def apply(self, battle: Battle) -> Battle:
        if self.by is not None:
            battle = battle.with_soldier(replace(battle.soldier(self.by), last_patient=self.piece))
        return super().apply(battle)

    def _words(self, battle: Battle) -> str:
        healer = "the fort" if self.by is None else battle.name_of(self.by)
        patient = "himself" if self.by == self.piece else battle.name_of(self.piece)
        return f"{healer} heals {patient}: he has {self.life} life"


@dataclass(frozen=True, kw_only=True)
class MineThrown(_Event):
    """A new mine is laid."""

    event: Literal["mine_thrown"] = "mine_thrown"
    by: str
    mine: Mine

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, mines=(*battle.mines, self.mine))

    def _words(self, battle: Battle) -> str:
        return f"{battle.name_of(self.by)} throws a mine"


@dataclass(frozen=True, kw_only=True)
class Declared(_Event):
    """A player passes, calls base or loses the turn."""

    event: Literal["declared"] = "declared"
    side: Side
    what: Literal["base", "pass", "lose_turn"]

    def _words(self, battle: Battle) -> str:
        words = {"base": "declares base", "pass": "passes", "lose_turn": "loses the turn"}[self.what]
        return f"{battle.players.name(self.side)} {words}"


@dataclass(frozen=True, kw_only=True)
class LifeSet(_LifeChange):
    """The players give a piece another life."""

    event: Literal["life_set"] = "life_set"

    def _words(self, battle: Battle) -> str:
        return f"the players set {battle.name_of(self.piece)}'s life to {self.life}"


@dataclass(frozen=True, kw_only=True)
class CarriedOver(_Event):
    """The battle goes on on a fresh sheet."""

    event: Literal["carried_over"] = "carried_over"
    to: FreshSheet

    def apply(self, battle: Battle) -> Battle:
        figures = {figure.id: figure for figure in self.to.soldiers}
        mines = {mine.id: mine for mine in self.to.mines}
        forts = {fort.id: fort for fort in self.to.forts}
        return replace(
            battle,
            paper=Paper(self.to.sheet),
            soldiers=tuple(replace(old, figure=figures.get(old.id, old.figure)) for old in battle.soldiers),
            mines=tuple(mines.get(old.id, old) for old in battle.mines),
            forts=tuple(replace(old, fort=forts.get(old.fort.id, old.fort)) for old in battle.forts),
        )

    def verify(self, battle: Battle) -> None:
        if any(shape_faults(Paper(self.to.sheet), self.to.pieces)):
            raise ValueError(self.to)

    def _words(self, battle: Battle) -> str:
        return "the battle goes on, on a fresh sheet"


@dataclass(frozen=True, kw_only=True)
class Ended(_Event):
    """The battle is over."""

    event: Literal["ended"] = "ended"
    result: Result
    ending: Ending

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, result=self.result, ending=self.ending)

    def _words(self, battle: Battle) -> str:
        if self.result is Result.DRAW:
            why = {
                Ending.DESTROYED: "both armies have fallen",
                Ending.NO_FIGHTERS: "nobody is left who can attack or shoot",
                Ending.AGREED: "the players agree",
                Ending.TIME: "time is up, and both sides have the same life",
            }
            return f"It is a draw: {why[self.ending]}"
        winner = Side(self.result)
        why = {
            Ending.DESTROYED: f"{battle.players.whose(winner.enemy)} army is destroyed",
            Ending.RESIGNED: f"{battle.players.name(winner.enemy)} resigns",
            Ending.TIME: f"time is up, and {battle.players.whose(winner)} army has more life",
        }
        return f"{battle.players.name(winner)} wins: {why[self.ending]}"


@dataclass(frozen=True, kw_only=True)
class Reopened(_Event):
    """A correction takes the result away again."""

    event: Literal["reopened"] = "reopened"

    def apply(self, battle: Battle) -> Battle:
        return replace(battle, result=None, ending=None)

    def _words(self, battle: Battle) -> str:
        return "the battle is not over after all"


Event = (
    Wounded
    | ArmHit
    | LegHit
    | FortHit
    | Shaken
    | Blasted
    | Missed
    | BadDash
    | Moved
    | Healed
    | MineThrown
    | Declared
    | LifeSet
    | CarriedOver
    | Ended
    | Reopened
)
