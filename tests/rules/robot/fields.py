"""Small battles, and odd rules, to try the Robot on."""

from dataclasses import replace

from rules.battle import start
from rules.battle.placing import placement_at
from rules.battle.secret_placing import SecretPlacements
from rules.house import CLASSIC, rules_from_table
from rules.sheet import A4, Side, fold


def field(own, enemy, *, rules=CLASSIC, enemy_mines=(), fort=None, **changes):
    """South is to play. The enemy is given as folded onto its half. `s1={"life": 1}` changes a soldier."""
    south = placement_at(rules, Side.SOUTH, own, fort=fort)
    north = placement_at(rules, Side.NORTH, [(kind, fold(at)) for kind, at in enemy], map(fold, enemy_mines))
    battle = start(SecretPlacements((south, north)).setup(A4, Side.SOUTH), rules, waive=True)
    for soldier, change in changes.items():
        battle = battle.with_soldier(replace(battle.soldier(soldier), **change))
    return battle


def odd_rules(chance):
    """Every number at an extreme or at an ordinary value, by lot."""
    pick = chance.choice
    kinds = {
        name: {
            "letter": name[0],
            "life": pick([1, 2, 3]),
            "move": pick(["0", "1 mm", "1 in", "anywhere"]),
            "action": pick(actions),
            "reach": pick(["0", "1 cm", "3 in", "anywhere"]),
            "damage": pick([1, 99]),
            "healing": pick([1, 99]),
            "price": pick([0, 1, 5, 20]),
        }
        for name, actions in (
            ("troll", ["attack", "shoot"]),
            ("elf", ["attack", "shoot", "throw", "heal"]),
            ("imp", ["throw", "heal"]),
        )
    }
    choices = {
        "mines": [0, 4],
        "fort": [True, False],
        "coin": ["5 mm", "19.05 mm", "60 mm"],
        "slack": ["0", "3 mm", "50 mm"],
        "cross_radius": ["0", "2.5 mm", "50 mm"],
        "dash_radius": ["0", "0.5 mm", "50 mm"],
        "dash": ["5 mm", "1 in", "1000 mm"],
        "gap": ["0", "1 in", "1000 mm"],
        "friendly_fire": [True, False],
        "limbs_count": [True, False],
        "arm_turns": [0, 2, 99],
        "mine_damage": [0, 1, 99],
        "fort_healing": [0, 2],
        "fort_shock": [0, 1, 99],
        "mine_price": [0, 2],
    }
    table = {key: pick(values) for key, values in choices.items()}
    return rules_from_table({**table, "kinds": kinds, "in_play": list(kinds), "soldiers": list(kinds)})
