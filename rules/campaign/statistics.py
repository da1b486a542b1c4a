"""What can be counted in a battle's record."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.battle import AttackAction, SetLife, Strike, check_army
from rules.battle.events import ArmHit, FortHit, LegHit, Wounded
from rules.house import Army
from rules.record import Mend, Overrule, Record
from rules.sheet import Side


@dataclass(frozen=True)
class Attempt:
    """One attack or shot. It hit if it touched an enemy soldier or fort: a mine or a comrade is no hit."""

    side: Side
    kind: str
    hit: bool


@dataclass(frozen=True)
class Aim:
    """How many attacks and shots were made, and how many of them hit."""

    tries: int = 0
    hits: int = 0

    def __add__(self, other: "Aim") -> "Aim":
        return Aim(self.tries + other.tries, self.hits + other.hits)


def attempts(record: Record) -> Iterator[Attempt]:
    """Each attack or shot that stands in a record, and whether it hit the enemy."""
    for step in record.steps:
        if isinstance(step.action, AttackAction):
            soldier, pieces = step.before.soldier(step.action.by), step.before.pieces_by_id()
            struck = (
                each.piece
                for each in step.ruling.events
                if isinstance(each, Wounded | ArmHit | LegHit | FortHit)
            )
            hit = any(pieces[piece].side is not soldier.side for piece in struck)
            yield Attempt(soldier.side, soldier.kind.name, hit)


def life_by_turn(record: Record, side: Side) -> list[int]:
    """An army's life in all, at the start and after each turn that stands."""
    moments = (record.opening, *(step.after for step in record.steps))
    latest = {moment.turns_played: moment for moment in moments}
    return [sum(soldier.life for soldier in moment.living(side)) for moment in latest.values()]


def set_by_hand(record: Record, armies: Mapping[Side, Army]) -> bool:
    """Whether people set a life or a hit, or allowed an illegal turn or other armies than those due."""
    items = [entry.item for entry in record.in_force.values()]
    corrected = any(isinstance(item, Overrule) or (isinstance(item, Mend) and item.turns) for item in items)
    tapped_in = any(isinstance(step.action, SetLife | Strike) for step in record.steps)
    joined_midway = any(soldier.life is not None for soldier in record.setup.soldiers)
    wrong_army = any(check_army(record.setup, side, army) for side, army in armies.items())
    return corrected or tapped_in or joined_midway or wrong_army or bool(record.flagged)
