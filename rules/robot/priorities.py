"""Choosing a turn: each level goes down its list, and does the first thing that it can."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.battle import Battle, IllegalAction, Move, Pass, Resign, check
from rules.house import Ability
from rules.robot import support
from rules.robot.attacks import Plan, best_plans, shaky_attack
from rules.robot.choice import Choice
from rules.robot.levels import Level, dice
from rules.robot.moves import marches
from rules.robot.position import Position
from rules.sheet import Side

# In lives: the most that it expects to lose on an attack when there is nothing better to do.
_DEAREST_GAMBLE = 1.0

Choices = Iterator[Choice]


class _TurnPlanner(Position):
    """Each priority offers its choices, best first. They are worked out only when it is reached."""

    @cached_property
    def plans(self) -> list[Plan]:
        return best_plans(self)

    def resign(self) -> Choices:
        armed = any(own.kind.action is not Ability.HEAL for own in self.own)
        if not armed and not any(mine.side is self.side for mine in self.battle.mines):
            yield Choice(Resign(self.side), "I resign, because I have nothing left that can do any harm.")

    def finish(self) -> Choices:
        plans = (plan for plan in self.plans if plan.is_clear and plan.kills)
        return (self._attack(plan, "one hit will destroy him") for plan in plans)

    def strike_anyone(self) -> Choices:
        return (self._attack(plan, "that is within reach") for plan in self.plans if plan.is_clear)

    def strike_surest(self) -> Choices:
        return (self._attack(plan, "that should take the most life") for plan in self.plans if plan.is_clear)

    def strike_menace(self) -> Choices:
        return (
            self._attack(plan, "that should weaken the enemy most") for plan in self.plans if plan.is_clear
        )

    def gamble(self) -> Choices:
        plans = (plan for plan in self.plans if plan.net > -_DEAREST_GAMBLE)
        return (self._attack(plan, "a poor chance is better than none") for plan in plans)

    def great_base(self) -> Choices:
        # Healing that only undoes the last hit would be repeated for ever.
        most_damage = max((enemy.kind.damage for enemy in self.enemies if enemy.kind.fights), default=0)
        return support.base(self, least_life=most_damage + 1)

    def any_base(self) -> Choices:
        return support.base(self, least_life=1)

    def rescue(self) -> Choices:
        imperilled = [own for own in self.own if self.is_in_peril(own)]
        why = "one more hit would destroy him"
        yield from support.heals(self, imperilled, why)
        yield from support.throws(self, imperilled, why)

    def heal(self) -> Choices:
        return support.heals(self, self.own, "he is wounded")

    def guard(self) -> Choices:
        threatened = [own for own in self.own if self.threat(own.figure.head)]
        return support.throws(self, threatened, "an enemy can reach him")

    def advance(self) -> Choices:
        for march in marches(self):
            why = "to take aim at" if march.arrives else "to get nearer to"
            reason = f"My {march.by.label} moves {why} {self.battle.name_of(march.target.id)}."
            yield Choice(Move(march.by.id, march.to), reason)

    def _attack(self, plan: Plan, why: str) -> Choice:
        verb = "attacks" if plan.by.kind.action is Ability.ATTACK else "shoots at"
        reason = f"My {plan.by.label} {verb} {self.battle.name_of(plan.target.id)}, because {why}."
        return Choice(shaky_attack(self, plan), reason)


@dataclass(frozen=True)
class _Priority:
    words: str
    choices: Callable[[_TurnPlanner], Choices]


_RESIGN = _Priority("Resign if nothing is left that can do any harm.", _TurnPlanner.resign)
_FINISH = _Priority("Strike an enemy whom one hit will destroy.", _TurnPlanner.finish)
_RESCUE = _Priority("Heal, or guard with a mine, a soldier whom one hit would destroy.", _TurnPlanner.rescue)
_GREAT_BASE = _Priority(
    "Declare base if that wins back more life than any enemy's blow takes.", _TurnPlanner.great_base
)
_STRIKE_ANYONE = _Priority("Strike any enemy in reach, whatever is in the way.", _TurnPlanner.strike_anyone)
_STRIKE_SUREST = _Priority(
    "Strike where most life will be taken, clear of mines and friends.", _TurnPlanner.strike_surest
)
_STRIKE_MENACE = _Priority(
    "Strike the weak and dangerous first, clear of mines and friends.", _TurnPlanner.strike_menace
)
_QUIET_TURNS = (
    _Priority("Declare base if that heals anyone.", _TurnPlanner.any_base),
    _Priority("Heal the weakest wounded soldier.", _TurnPlanner.heal),
    _Priority("Throw a mine beside a soldier whom an enemy can reach.", _TurnPlanner.guard),
    _Priority("Move a fighter to where he can strike, or nearer.", _TurnPlanner.advance),
    _Priority("Take a poor chance.", _TurnPlanner.gamble),
)
_PRIORITIES = {
    Level.EASY: (_RESIGN, _STRIKE_ANYONE, *_QUIET_TURNS),
    Level.NORMAL: (_RESIGN, _FINISH, _GREAT_BASE, _STRIKE_SUREST, *_QUIET_TURNS),
    Level.HARD: (_RESIGN, _FINISH, _GREAT_BASE, _RESCUE, _STRIKE_MENACE, *_QUIET_TURNS),
}


def priorities(level: Level) -> tuple[str, ...]:
    """The list that this level goes down, for a player to read."""
    return (*(priority.words for priority in _PRIORITIES[level]), "Pass.")


def choose_turn(battle: Battle, side: Side, level: Level, seed: int) -> Choice:
    """Always legal. One seed serves a whole battle. Raises IllegalAction if it is not this side's turn."""
    if refusal := check(battle, Pass(side)):
        raise IllegalAction(refusal)
    turn = _TurnPlanner(battle, side, level, dice(seed, "turn", side, battle.turns_played))
    for priority in _PRIORITIES[level]:
        for choice in priority.choices(turn):
            if check(battle, choice.action) is None:
                return choice
    return Choice(Pass(side), "I pass, because none of my soldiers can do anything useful yet.")
