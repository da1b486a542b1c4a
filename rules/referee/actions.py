"""From a turn's ink to the actions that it could be, likeliest first."""

import math

from rules.battle import Attack, Battle, Limbs, Move, Shoot, Soldier, Throw, check, play
from rules.house import Ability
from rules.referee.new_ink import MineInk, MoveInk, TurnInk
from rules.sheet import Arrow, Figure, side_of

InkedAction = Attack | Shoot | Move | Throw


def candidate_actions(battle: Battle, ink: TurnInk) -> list[InkedAction]:
    """The legal actions that this ink could be, nearest soldier first; or else the least illegal."""
    if isinstance(ink, MoveInk):
        figure = ink.drawn.piece if ink.drawn else None
        drawing = (
            Limbs(figure.body, figure.arms, figure.legs, figure.radius_mm)
            if isinstance(figure, Figure)
            else None
        )
        return [Move(ink.by or "", ink.at, drawing)]
    side = side_of(ink.at)
    soldiers = battle.living(side) or [soldier for soldier in battle.soldiers if soldier.side is side]
    if not isinstance(ink, MineInk) and isinstance(ink.mark, Arrow):
        start, dashes = ink.mark.dashes[0][0], ink.mark.dashes
        archer = min(
            soldiers,
            key=lambda each: (
                math.dist(each.figure.head, start) + 15 * (each.kind.action is not Ability.SHOOT)
            ),
        )
        return [Shoot(archer.id, dashes=dashes)]
    ability, action = (Ability.THROW, Throw) if isinstance(ink, MineInk) else (Ability.ATTACK, Attack)

    def away_mm(soldier: Soldier) -> float:
        return math.dist(soldier.figure.head, ink.at)

    options: list[InkedAction] = [action(soldier.id, ink.at) for soldier in sorted(soldiers, key=away_mm)]
    if legal := [option for option in options if not check(battle, option)]:
        return legal
    able = [soldier for soldier in soldiers if soldier.kind.action is ability] or soldiers
    # One who is all but in reach is likelier than a nearer one whose arm is hurt.
    closest = min(
        able, key=lambda each: max(away_mm(each) - each.kind.reach_mm, 0) + 10 * bool(each.arm_turns)
    )
    return [action(closest.id, ink.at)]


def state_key(battle: Battle) -> object:
    """All that matters about a battle, for telling whether two readings come to the same."""
    soldiers = [(each.id, each.life, each.arm_turns, each.lame, each.figure.head) for each in battle.soldiers]
    mines = sorted(mine.centre for mine in battle.mines)
    return soldiers, mines, [fort_state.life for fort_state in battle.forts], battle.result, battle.to_play


def outcomes_differ(battle: Battle, options: list[InkedAction]) -> bool:
    """Whether it matters which of these actions was played."""
    outcomes = [state_key(play(battle, option, allow=True).battle) for option in options]
    return any(outcome != outcomes[0] for outcome in outcomes)
