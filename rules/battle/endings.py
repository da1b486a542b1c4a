"""When a battle is over, and who has won."""

from rules.battle.events import Ended
from rules.battle.state import Battle, Ending, Result
from rules.sheet import Side


def ending_on_the_field(battle: Battle) -> Ended | None:
    """The end that the lives themselves bring about, if they do."""
    living = [soldier for soldier in battle.soldiers if soldier.life]
    sides = {soldier.side for soldier in living}
    if len(sides) < 2:
        return Ended(result=Result(sides.pop()) if sides else Result.DRAW, ending=Ending.DESTROYED)
    if not any(soldier.kind.fights for soldier in living):
        return Ended(result=Result.DRAW, ending=Ending.NO_FIGHTERS)
    return None


def ending_on_time(battle: Battle) -> Ended:
    """The end when time is called."""
    north, south = (sum(soldier.life for soldier in battle.living(side)) for side in (Side.NORTH, Side.SOUTH))
    result = Result.DRAW if north == south else Result.NORTH if north > south else Result.SOUTH
    return Ended(result=result, ending=Ending.TIME)
