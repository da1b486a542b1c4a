"""A small battle on the screen in which any outcome is one turn away."""

from dataclasses import replace

from rules.house import CLASSIC, rules_to_table
from tests.webapp.screen.screen import ROW_MM, SOUTH_XS, Screen

_KNIGHT, _NINJA, _ARCHER = CLASSIC.kinds[:3]
RULES = replace(
    CLASSIC,
    kinds=(replace(_KNIGHT, life=2), replace(_NINJA, life=1), _ARCHER),
    soldiers=("knight", "knight", "ninja", "archer"),
    mines=1,
)
_MINE = (-40, 115)

# Ann's, by what comes of each. Every soldier stands opposite one of his own kind.
TURNS = {
    "hit": lambda screen: screen.mark("attack", "s1", [SOUTH_XS[0], ROW_MM]),
    "near": lambda screen: screen.mark("attack", "s1", [SOUTH_XS[0] + 14, ROW_MM + 2]),
    "miss": lambda screen: screen.mark("attack", "s1", [SOUTH_XS[0], ROW_MM + 55]),
    "kill": lambda screen: screen.mark("attack", "s3", [SOUTH_XS[2], ROW_MM]),
    "arrow": lambda screen: screen.mark("shoot", "s4", [SOUTH_XS[3] + 30, ROW_MM + 30]),
    "mine": lambda screen: screen.mark("attack", "s2", _MINE),
    "move": lambda screen: screen.mark("move", "s3", [SOUTH_XS[2], ROW_MM + 30]),
}


def skirmish(client):
    screen = Screen.open(client, rules_to_table(RULES))
    for side, sign in (("south", 1), ("north", -1)):
        reply = screen.place(side, mines=[[_MINE[0], sign * _MINE[1]]])
        assert reply.status_code == 200, reply.json
    return screen
