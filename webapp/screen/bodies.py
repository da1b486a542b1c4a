"""What the routes of an on-screen battle accept. Places are in millimetres, in the fold frame."""

from typing import Literal

from rules.battle import Attack, Move, Shoot, Throw
from webapp.fields import Write
from webapp.play.state import Place


class Marking(Write):
    """It cannot name hits or draw a figure: on the screen, only the fold says what is hit."""

    do: Literal["attack", "shoot", "throw", "move"]
    by: str
    at: Place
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
