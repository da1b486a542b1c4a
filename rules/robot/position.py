"""The battle as the Robot sees it at the start of a turn: the enemy's half folded onto its own."""

import math
import random
from dataclasses import dataclass
from functools import cached_property

from rules.battle import Battle, Soldier
from rules.house import Ability
from rules.robot.levels import Level
from rules.robot.odds import Aim, CrossAim, Disc
from rules.sheet import Figure, Point, Polyline, Side, fold


@dataclass(frozen=True)
class Target:
    """An enemy soldier, or else a fort with the enemies that touch it."""

    id: str
    discs: tuple[Disc, ...]
    soldier: Soldier | None
    sheltered: tuple[Soldier, ...]
    open_odds: float
    """The odds of an X aimed right at it."""

    @property
    def centre(self) -> Point:
        return self.discs[0].centre

    def odds(self, aim: Aim) -> float:
        return min(1.0, sum(map(aim.odds, self.discs)))


@dataclass(frozen=True)
class Position:
    """A battle as the Robot sees it from one side."""

    battle: Battle
    side: Side
    level: Level
    chance: random.Random

    @cached_property
    def own(self) -> list[Soldier]:
        return self.battle.living(self.side)

    @cached_property
    def enemies(self) -> list[Soldier]:
        return self.battle.living(self.side.enemy)

    @cached_property
    def targets(self) -> list[Target]:
        targets = [self._target(enemy.id, _flesh(enemy.figure), enemy) for enemy in self.enemies]
        for fort_state in self.battle.forts:
            fort = fort_state.fort
            if fort_state.life and fort.side is not self.side and self.battle.rules.fort_shock:
                sheltered = tuple(enemy for enemy in self.enemies if fort.shelters(enemy.figure))
                walls = Disc(fort.centre, math.sqrt(fort.area_mm2 / math.pi))
                targets += [self._target(fort.id, (walls,), None, sheltered)] if sheltered else []
        return targets

    @cached_property
    def enemy_mines(self) -> list[Disc]:
        mines = self.battle.mines
        return [Disc(fold(mine.centre), mine.radius_mm) for mine in mines if mine.side is not self.side]

    @cached_property
    def comrades(self) -> list[tuple[Soldier, tuple[Disc, ...]]]:
        """Its own soldiers as an arrow would meet them, limbs and all."""
        return [(own, _outline(own.figure)) for own in self.own]

    def able(self, *abilities: Ability) -> list[Soldier]:
        return [own for own in self.own if own.kind.action in abilities and not own.arm_turns]

    def wounds(self, soldier: Soldier) -> int:
        return self.battle.rules.starting_life(soldier.kind) - soldier.life

    def threat(self, head: Point) -> int:
        """The most damage that an enemy could do there without moving."""
        attacks = self._enemy_attacks
        return max((damage for at, reach_mm, damage in attacks if math.dist(at, head) <= reach_mm), default=0)

    def is_in_peril(self, soldier: Soldier) -> bool:
        return soldier.life <= self.threat(soldier.figure.head)

    @cached_property
    def _enemy_attacks(self) -> list[tuple[Point, float, int]]:
        rules = self.battle.rules
        beyond_mm = rules.slack_mm + rules.coin_mm / 2
        return [
            (fold(enemy.figure.head), enemy.kind.reach_mm + beyond_mm, enemy.kind.damage)
            for enemy in self.enemies
            if enemy.kind.fights and not enemy.arm_turns
        ]

    def _target(
        self,
        piece: str,
        discs: tuple[Disc, ...],
        soldier: Soldier | None,
        sheltered: tuple[Soldier, ...] = (),
    ) -> Target:
        folded = tuple(Disc(fold(disc.centre), disc.radius_mm) for disc in discs)
        open_odds = CrossAim(folded[0].centre, self.level.shake_mm, self.battle.rules).odds(folded[0])
        return Target(piece, folded, soldier, sheltered, open_odds)


def _flesh(figure: Figure) -> tuple[Disc, ...]:
    """Where a hit costs life. A thin body is about as easy to hit as a disc half as wide as it is long."""
    return (Disc(figure.head, figure.radius_mm), *_round(figure.body, share=0.5))


def _outline(figure: Figure) -> tuple[Disc, ...]:
    limbs = (*figure.body, *figure.arms, *figure.legs)
    return (Disc(figure.head, figure.radius_mm), *_round(limbs, share=0.7))


def _round(lines: tuple[Polyline, ...], share: float) -> tuple[Disc, ...]:
    """A disc in the middle of some lines, as wide as a share of their span; none for no lines."""
    if not any(lines):
        return ()
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    span_mm = math.hypot(max(xs) - min(xs), max(ys) - min(ys))
    return (Disc(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), span_mm * share / 2),)
