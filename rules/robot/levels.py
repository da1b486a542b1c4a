"""How well the Robot plays."""

import random
from enum import StrEnum


class Level(StrEnum):
    """How well the Robot plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"

    @property
    def player(self) -> str:
        """Its name in a battle or a campaign. Stored battles are known by it: never change it."""
        return f"{self.title()} Robot"

    @property
    def shake_mm(self) -> float:
        """The standard deviation of its aim, along the crease and across it. A penny's radius is 9.5 mm."""
        return {Level.EASY: 12.0, Level.NORMAL: 9.0, Level.HARD: 6.5}[self]


def level_of(player: str) -> Level | None:
    """The level of the Robot that has this player's name; None for a person."""
    return next((level for level in Level if level.player == player), None)


def dice(seed: int, *purpose: object) -> random.Random:
    """A generator of its own for each decision, so that none depends on those made before it."""
    return random.Random(" ".join(map(str, (seed, *purpose))))
