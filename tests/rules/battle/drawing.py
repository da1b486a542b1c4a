"""Small battles for tests. A soldier's id gives his side: n1 is in the north, s1 in the south."""

import pytest

from rules.battle import Attack, IllegalAction, Setup, SoldierSetup, check, play, start
from rules.house import CLASSIC
from rules.sheet import Figure, Fort, Side

LETTER = ((-108, -140), (108, -140), (108, 140), (-108, 140))


def head(soldier_id, kind, x, y, **state):
    return SoldierSetup(Figure(soldier_id, (x, y)), kind, **state)


def stick(soldier_id, kind, x, y, **state):
    """Feet away from the crease: the body is 10 to 28 mm from the head's centre, arms at 18, feet at 40."""

    def line(*points):
        return (tuple((x + dx, y + (dy if y > 0 else -dy)) for dx, dy in points),)

    limbs = line((0, 10), (0, 28)), line((-12, 18), (12, 18)), line((-8, 40), (0, 28), (8, 40))
    return SoldierSetup(Figure(soldier_id, (x, y), 9.525, *limbs), kind, **state)


def fort(fort_id, x, y):
    """A 40 mm square."""
    return Fort(fort_id, ((x - 20, y - 20), (x + 20, y - 20), (x + 20, y + 20), (x - 20, y + 20)))


def setup_of(*soldiers, first=Side.SOUTH, **more):
    return Setup(LETTER, soldiers, first=first, **more)


def battle_of(*soldiers, rules=CLASSIC, **more):
    return start(setup_of(*soldiers, **more), rules)


def duel(south="knight", north="knight", **more):
    """Two stick figures whose heads meet when the sheet is folded."""
    return battle_of(stick("s1", south, 0, 50), stick("n1", north, 0, -50), **more)


# In a duel, the south's X marks on each part of the north's soldier.
AT_HEAD, AT_BODY, AT_ARM, AT_LEG, AT_NOTHING = (
    Attack("s1", spot) for spot in ((0, 50), (0, 74), (11, 68), (8, 90), (50, 50))
)


def after(battle, *actions):
    for action in actions:
        battle = play(battle, action).battle
    return battle


def lives(battle):
    return {soldier.id: soldier.life for soldier in battle.soldiers}


def refused(battle, action):
    with pytest.raises(IllegalAction) as caught:
        play(battle, action)
    assert check(battle, action) == caught.value.refusal
    return caught.value.refusal
