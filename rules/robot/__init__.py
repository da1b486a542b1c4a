"""The computer opponent. Everything is a pure function of what it is shown and a seed."""

from rules.robot.choice import Choice
from rules.robot.deploying import place_army
from rules.robot.duel import A4, Duel, duel, match
from rules.robot.fairness import Fairness, WinRate
from rules.robot.levels import Level
from rules.robot.priorities import choose_turn, priorities
from rules.robot.shopping import shop

__all__ = [
    "A4",
    "Choice",
    "Duel",
    "Fairness",
    "Level",
    "WinRate",
    "choose_turn",
    "duel",
    "match",
    "place_army",
    "priorities",
    "shop",
]
