"""The computer opponent. Everything is a pure function of what it is shown and a seed."""

from rules.robot.choice import Choice
from rules.robot.deploying import place_army
from rules.robot.duel import Duel, duel, match
from rules.robot.fairness import Fairness, WinRate
from rules.robot.levels import Level, level_of
from rules.robot.opponent import ROBOT_SIDE, Opponent
from rules.robot.priorities import choose_turn, priorities
from rules.robot.shopping import shop

__all__ = [
    "ROBOT_SIDE",
    "Choice",
    "Duel",
    "Fairness",
    "Level",
    "Opponent",
    "WinRate",
    "choose_turn",
    "duel",
    "level_of",
    "match",
    "place_army",
    "priorities",
    "shop",
]
