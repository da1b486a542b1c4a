"""Planning an attack or a shot, and then making it with a shaky hand."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from rules.battle import Attack, Shoot, Soldier, check
from rules.house import Ability
from rules.robot.levels import Level
from rules.robot.odds import Aim, ArrowAim, CrossAim
from rules.robot.position import Position, Target
from rules.sheet import Point

# Only the likeliest plans are checked against every other piece, so that large armies stay quick.
_PLANS_WEIGHED = 12
# A plan is clear when its odds are at least this share of an X aimed right at the target.
_CLEAR_SHARE = 0.6
# Below this share it is not worth the pencil lead.
_HOPELESS_SHARE = 0.1
# In lives: a destroyed soldier also stops fighting.
_KILL_BONUS = 1.0
# A mine goes off once, and must often be cleared anyway; so its blast counts for less than a wound.
_MINE_WEIGHT = 0.7


@dataclass(frozen=True)
class Plan:
    """An attack and its prospects.

    `gain` and `loss` are expected, in lives. `odds` are those of hitting the target.
    """

    by: Soldier
    target: Target
    aim: Aim
    odds: float
    gain: float
    loss: float = 0.0

    @property
    def net(self) -> float:
        return self.gain - self.loss

    @property
    def is_clear(self) -> bool:
        return self.odds >= _CLEAR_SHARE * self.target.open_odds and self.loss <= self.gain / 2

    @property
    def kills(self) -> bool:
        return self.target.soldier is not None and self.target.soldier.life <= self.by.kind.damage


def best_plans(position: Position) -> list[Plan]:
    """Best first. The easy Robot has no favourite, and does not look at what else is in the way."""
    fighters = position.able(Ability.ATTACK, Ability.SHOOT)
    plans = [
        plan for own in fighters for plan in plans_from(position, own, own.figure.head, position.targets)
    ]
    position.chance.shuffle(plans)
    if position.level is Level.EASY:
        return plans
    likeliest = sorted(plans, key=lambda plan: -plan.gain)[:_PLANS_WEIGHED]
    return sorted((weighed(position, plan) for plan in likeliest), key=lambda plan: -plan.net)


def plans_from(
    position: Position, soldier: Soldier, head: Point, targets: Iterable[Target]
) -> Iterable[Plan]:
    """A plan for each target that he could hit if he stood at `head`."""
    for target in targets:
        for disc in target.discs:
            if (
                math.dist(head, disc.centre)
                > soldier.kind.reach_mm + disc.radius_mm + position.level.shake_mm
            ):
                continue
            aim = _aim(position, soldier, head, disc.centre)
            if (odds := target.odds(aim)) >= _HOPELESS_SHARE * target.open_odds:
                yield Plan(soldier, target, aim, odds, odds * _worth(position, soldier, target))
                break


def weighed(position: Position, plan: Plan) -> Plan:
    """Weighs an attack by all that its mark may touch: other enemies, mines, and its own soldiers."""
    rules, by, aim = position.battle.rules, plan.by, plan.aim
    gain = sum(odds * _worth(position, by, other) for other in position.targets if (odds := other.odds(aim)))
    loss = sum(map(aim.odds, position.enemy_mines)) * _MINE_WEIGHT * _harm(by, rules.mine_damage)
    if isinstance(aim, ArrowAim) and rules.friendly_fire:
        for comrade, discs in position.comrades:
            if comrade is not by and (odds := sum(map(aim.odds, discs))):
                loss += min(1.0, odds) * _harm(comrade, by.kind.damage)
    return Plan(by, plan.target, aim, plan.odds, gain, loss)


def shaky_attack(position: Position, plan: Plan) -> Attack | Shoot:
    """The mark strays from the aim. Like a player with a ruler, it still keeps an X where one is allowed."""
    by, head = plan.by, plan.by.figure.head
    x, y = (mm + position.chance.gauss(0, position.level.shake_mm) for mm in plan.aim.at)
    if isinstance(plan.aim, ArrowAim):
        return Shoot(by.id, rounded((x, y)))
    limit_mm = min(math.dist(head, (x, y)), by.kind.reach_mm + position.battle.rules.slack_mm)
    for pulled_in in (0, 0.01, 0.03, 0.06, 0.1, 0.2, 0.4, 0.7):
        attack = Attack(by.id, rounded(towards(head, (x, y), limit_mm * (1 - pulled_in))))
        if check(position.battle, attack) is None:
            return attack
    return Attack(by.id, head)


def towards(start: Point, end: Point, most_mm: float) -> Point:
    """The point as far along the way as `most_mm` allows."""
    length_mm = math.dist(start, end)
    if length_mm <= most_mm:
        return end
    share = most_mm / length_mm
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def rounded(point: Point) -> Point:
    """To a tenth of a millimetre: finer than any pencil, and short in a record."""
    return (round(point[0], 1), round(point[1], 1))


def _aim(position: Position, soldier: Soldier, head: Point, spot: Point) -> Aim:
    rules, reach_mm, shake_mm = position.battle.rules, soldier.kind.reach_mm, position.level.shake_mm
    if soldier.kind.action is Ability.ATTACK:
        return CrossAim(towards(head, spot, reach_mm), shake_mm, rules)
    # A spot under the Archer's own head gives no direction, and needs none.
    return ArrowAim(head, (spot[0] + 1, spot[1]) if spot == head else spot, reach_mm, shake_mm, rules)


def _worth(position: Position, by: Soldier, target: Target) -> float:
    if (enemy := target.soldier) is None:
        return sum(_harm(sheltered, position.battle.rules.fort_shock) for sheltered in target.sheltered)
    harm = _harm(enemy, by.kind.damage)
    if position.level is not Level.HARD or not enemy.kind.fights:
        return harm
    # Whoever does most harm for the life he has left should fall first. Arrows are seldom out of reach.
    menace = enemy.kind.damage * (2 if enemy.kind.action is Ability.SHOOT else 1)
    return harm * (1 + menace / enemy.life)


def _harm(soldier: Soldier, damage: int) -> float:
    return damage if damage < soldier.life else soldier.life + _KILL_BONUS
