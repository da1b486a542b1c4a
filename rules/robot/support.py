"""The turns that look after the Robot's own army: base, healing and mines."""

import math
from collections.abc import Iterator

from rules.battle import Base, Heal, Move, Soldier, Throw
from rules.house import Ability
from rules.robot.attacks import rounded, towards
from rules.robot.choice import Choice
from rules.robot.moves import can_move, steps
from rules.robot.position import Position

# In head radii from a head's centre: near enough to catch an attack on him, and his letter still shows.
_MINE_OFFSET = 1.5


def base(position: Position, least_life: int) -> Iterator[Choice]:
    """Declaring base where it gives back at least `least_life`, with a move if that gives back more."""
    battle = position.battle
    fort = next(
        (
            fort_state.fort
            for fort_state in battle.forts
            if fort_state.life and fort_state.fort.side is position.side
        ),
        None,
    )
    if fort is None:
        return
    gains = [(min(position.wounds(own), battle.rules.fort_healing), own) for own in position.own]
    gains = sorted((pair for pair in gains if pair[0]), key=lambda pair: -pair[0])
    inside = {own.id: gain for gain, own in gains if fort.shelters(own.figure)}
    healed = sum(inside.values())
    for gain, own in gains:
        if own.id in inside or not can_move(own) or healed + gain < least_life:
            continue
        left, top, right, bottom = own.figure.box
        span_mm = math.hypot(right - left, bottom - top) + math.dist(fort.box[:2], fort.box[2:])
        if math.dist(own.figure.head, fort.centre) > own.kind.move_mm + span_mm:
            continue
        place = steps(own, fort.centre)[0]
        if fort.shelters(own.figure.shifted_to(place)):
            reason = f"My {own.label} goes to the fort and I declare base, to win back {healed + gain} life."
            yield Choice(Move(own.id, place, base=True), reason)
    if healed >= least_life:
        yield Choice(Base(position.side), f"I declare base, to win back {healed} life.")


def heals(position: Position, patients: list[Soldier], why: str) -> Iterator[Choice]:
    """The weakest first."""
    slack_mm, medics = position.battle.rules.slack_mm, position.able(Ability.HEAL)
    for patient in sorted((own for own in patients if position.wounds(own)), key=lambda own: own.life):
        for medic in medics:
            in_reach = math.dist(medic.figure.head, patient.figure.head) <= medic.kind.reach_mm + slack_mm
            if in_reach and medic.last_patient != patient.id:
                whom = "himself" if medic is patient else f"my {patient.label}"
                yield Choice(Heal(medic.id, patient.id), f"My {medic.label} heals {whom}, because {why}.")


def throws(position: Position, wards: list[Soldier], why: str) -> Iterator[Choice]:
    """A mine beside the head of a soldier who has none, the weakest first."""
    battle, bombers = position.battle, position.able(Ability.THROW)
    if not (bombers and battle.rules.mine_damage):
        return
    for ward in sorted(wards, key=lambda own: own.life):
        (x, y), offset_mm = ward.figure.head, ward.figure.radius_mm * _MINE_OFFSET
        guarded_mm = ward.figure.radius_mm + battle.rules.coin_mm / 2
        if any(math.dist(mine.centre, (x, y)) < guarded_mm for mine in battle.mines):
            continue
        for bomber in bombers:
            for beside in ((x - offset_mm, y), (x + offset_mm, y)):
                at = rounded(towards(bomber.figure.head, beside, max(0, bomber.kind.reach_mm - 0.1)))
                if math.dist(at, (x, y)) < guarded_mm:
                    whom = "himself" if bomber is ward else f"my {ward.label}"
                    reason = f"My {bomber.label} throws a mine beside {whom}, because {why}."
                    yield Choice(Throw(bomber.id, at), reason)
