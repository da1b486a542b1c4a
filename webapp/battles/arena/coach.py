"""Chooses the one lesson that the coach shows now. Each is shown once, when it is first needed."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum

from rules.battle import Battle, Soldier, events
from rules.house import Ability
from rules.record import Record
from rules.sheet import fold


class Lesson(StrEnum):
    """Each names a picture and its words in battles/coach.html."""

    MARK = "mark"
    REACH = "reach"
    LIFE = "life"
    ARROW = "arrow"
    MOVE = "move"
    LIMBS = "limbs"
    ARM = "arm"
    LEG = "leg"
    MINE = "mine"
    FALLEN = "fallen"
    WIN = "win"


_TAUGHT_BY: dict[type, Lesson] = {
    events.ArmHit: Lesson.ARM,
    events.LegHit: Lesson.LEG,
    events.Blasted: Lesson.MINE,
    events.Wounded: Lesson.LIFE,
}
_ABOUT_WRITING = (Lesson.LIFE, Lesson.FALLEN)


def lesson_now(record: Record, *, against_robot: bool, on_paper: bool) -> Lesson | None:
    """Goes through the battle as its players saw it, so nothing about the coach is stored."""
    taught = set() if on_paper else set(_ABOUT_WRITING)
    lesson = None
    for battle, happened in _pauses(record, against_robot):
        lesson = next((needed for needed in _needed(battle, happened) if needed not in taught), None)
        taught |= {lesson} if lesson else set()
    return None if record.battle.result else lesson


def _pauses(record: Record, against_robot: bool) -> Iterator[tuple[Battle, list[events.Event]]]:
    """The battle each time that it waited for a person, with what had just happened."""
    yield record.opening, []
    happened: list[events.Event] = []
    for step in record.steps:
        happened += step.ruling.events
        if step.ruling.side and not (against_robot and step.after.to_play is not record.opening.to_play):
            yield step.after, happened
            happened = []


def _needed(battle: Battle, happened: Sequence[events.Event]) -> Iterator[Lesson]:
    """The most pressing first."""
    yield Lesson.MARK
    if any(isinstance(event, events.Wounded) and not event.life for event in happened):
        yield Lesson.FALLEN
    kinds = {type(event) for event in happened}
    yield from (lesson for kind, lesson in _TAUGHT_BY.items() if kind in kinds)
    due = battle.living(battle.to_play) if battle.to_play else []
    attackers = [soldier for soldier in due if soldier.kind.action is Ability.ATTACK]
    can_move = any(soldier.kind.move_mm and not soldier.lame for soldier in due)
    if any(math.isfinite(soldier.kind.reach_mm) for soldier in attackers):
        yield Lesson.REACH
    if can_move and not any(_reaches_an_enemy(battle, soldier) for soldier in attackers):
        yield Lesson.MOVE
    if any(soldier.kind.action is Ability.SHOOT and not soldier.arm_turns for soldier in due):
        yield Lesson.ARROW
    if can_move:
        yield Lesson.MOVE
    yield Lesson.WIN
    if battle.rules.limbs_count and any(soldier.figure.arms for soldier in battle.soldiers):
        yield Lesson.LIMBS


def _reaches_an_enemy(battle: Battle, soldier: Soldier) -> bool:
    enemies = (enemy.figure for enemy in battle.living(soldier.side.enemy))
    gaps_mm = (math.dist(soldier.figure.head, fold(enemy.head)) - enemy.radius_mm for enemy in enemies)
    return any(gap_mm <= soldier.kind.reach_mm for gap_mm in gaps_mm)
