"""From a deed on the paper to the actions that it could be, likeliest first."""

import math

from rules.battle import Attack, Battle, Drawing, Move, Shoot, Soldier, Throw, check, play
from rules.house import Ability
from rules.referee.deeds import Arrival, Deed, NewMine
from rules.sheet import Arrow, Figure, side_of

Inked = Attack | Shoot | Move | Throw


def readings(battle: Battle, deed: Deed) -> list[Inked]:
    """The legal ones, nearest soldier first; or, if none is legal, the one that comes closest."""
    if isinstance(deed, Arrival):
        figure = deed.drawn.piece if deed.drawn else None
        drawing = (
            Drawing(figure.body, figure.arms, figure.legs, figure.radius_mm)
            if isinstance(figure, Figure)
            else None
        )
        return [Move(deed.by or "", deed.at, drawing)]
    side = side_of(deed.at)
    soldiers = battle.living(side) or [soldier for soldier in battle.soldiers if soldier.side is side]
    if not isinstance(deed, NewMine) and isinstance(deed.mark, Arrow):
        start, dashes = deed.mark.dashes[0][0], deed.mark.dashes
        archer = min(
            soldiers,
            key=lambda each: (
                math.dist(each.figure.head, start) + 15 * (each.kind.action is not Ability.SHOOT)
            ),
        )
        return [Shoot(archer.id, dashes=dashes)]
    ability, action = (Ability.THROW, Throw) if isinstance(deed, NewMine) else (Ability.ATTACK, Attack)

    def away_mm(soldier: Soldier) -> float:
        return math.dist(soldier.figure.head, deed.at)

    options: list[Inked] = [action(soldier.id, deed.at) for soldier in sorted(soldiers, key=away_mm)]
    if legal := [option for option in options if not check(battle, option)]:
        return legal
    able = [soldier for soldier in soldiers if soldier.kind.action is ability] or soldiers
    # One who is all but in reach is likelier than a nearer one whose arm is hurt.
    closest = min(
        able, key=lambda each: max(away_mm(each) - each.kind.reach_mm, 0) + 10 * bool(each.arm_turns)
    )
    return [action(closest.id, deed.at)]


def consequence(battle: Battle) -> object:
    """All that matters about a battle, for telling whether two readings come to the same."""
    soldiers = [(each.id, each.life, each.arm_turns, each.lame, each.figure.head) for each in battle.soldiers]
    mines = sorted(mine.centre for mine in battle.mines)
    return soldiers, mines, [held.life for held in battle.strongholds], battle.result, battle.to_play


def outcomes_differ(battle: Battle, options: list[Inked]) -> bool:
    outcomes = [consequence(play(battle, option, allow=True).battle) for option in options]
    return any(outcome != outcomes[0] for outcome in outcomes)
