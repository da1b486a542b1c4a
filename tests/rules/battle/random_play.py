"""Seeded random battles with every kind of piece, and actions that are often but not always legal."""

import math

from rules.battle import Attack, Base, Heal, Move, Pass, Shoot, Throw, check, play, start
from rules.house import CLASSIC, Ability
from rules.sheet import Mine, Side, fold
from tests.rules.battle.drawing import fort, setup_of, stick


def random_setup(chance, kinds=None):
    soldiers, mines, forts = [], [], []
    for letter, sign in (("n", -1), ("s", 1)):

        def spot(sign=sign):
            return chance.uniform(-85, 85), sign * chance.uniform(22, 95)

        army = kinds or ["archer", *(kind.name for kind in chance.choices(CLASSIC.kinds, k=4))]
        soldiers += [stick(f"{letter}{number}", kind, *spot()) for number, kind in enumerate(army, 1)]
        mines += [Mine(f"{letter}-mine{number}", spot()) for number in range(3)]
        forts.append(fort(f"{letter}-fort", *spot()))
    return setup_of(*soldiers, mines=tuple(mines), forts=tuple(forts), first=chance.choice(list(Side)))


def random_action(chance, battle):
    soldier = chance.choice(battle.living(battle.to_play) or battle.soldiers)
    enemy = chance.choice([other for other in battle.soldiers if other.side is not soldier.side])

    def near(point, spread_mm):
        angle, distance = chance.uniform(0, math.tau), chance.uniform(0, spread_mm)
        return point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)

    roll = chance.random()
    if roll < 0.1:
        return chance.choice([Pass(), Base()])
    if roll < 0.3:
        return Move(soldier.id, near(soldier.figure.head, 35), base=chance.random() < 0.1)
    aim = near(fold(enemy.figure.head), 30)
    return {
        Ability.ATTACK: Attack(soldier.id, aim),
        Ability.SHOOT: Shoot(soldier.id, aim),
        Ability.THROW: Throw(soldier.id, aim),
        Ability.HEAL: Heal(soldier.id, chance.choice(battle.soldiers).id),
    }[soldier.kind.action]


def legal_actions(chance, setup, rules, most):
    battle, actions = start(setup, rules), []
    while len(actions) < most and not battle.result:
        action = random_action(chance, battle)
        if check(battle, action) is None:
            battle = play(battle, action).battle
            actions.append(action)
    return actions
