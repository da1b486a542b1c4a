"""House rules as the fields of a form. The page sends them back as the table that `rules.house` reads."""

import math
from dataclasses import dataclass

from rules.house import MAX_SOLDIERS_A_SIDE, Ability, HouseRules, Kind, Units, rules_to_table
from rules.house.table import reader_of
from rules.house.values import Length, Limit, Whole
from rules.text import MAX_NAME_LENGTH

PRESET_BLURBS = {
    "starter": ("Starter", "Three soldiers and a short battle. Best for your first."),
    "sudden-death": ("Sudden death", "Five soldiers, with less life."),
    "classic": ("Classic", "Two Knights, two Ninjas and an Archer."),
    "everything": ("Everything", "All six kinds of soldier, mines and forts."),
    "paper-war": ("Paper War", "Five soldiers, one life each, any reach."),
}

_GROUPS = {
    "The game": {
        "sudden_death": "Sudden death",
        "friendly_fire": "Arrows hit their own side",
        "limbs_count": "Arms and legs can be hit",
        "arm_turns": "Turns that a hurt arm rests",
        "units": "Ruler",
        "coin": "Width of the coin",
        "slack": "Slack on every distance",
    },
    "Mines and forts": {
        "mines": "Mines each",
        "mine_damage": "Damage from a mine",
        "fort": "A fort each",
        "fort_life": "A fort's life",
        "fort_healing": "Life that base heals",
        "fort_shock": "Life lost beside a fort that is hit",
    },
    "Marks": {
        "cross_radius": "Radius that an X counts for",
        "dash_radius": "Radius that a dash counts for",
        "dash": "Length of a dash",
        "gap": "Gap between dashes",
        "longest_dash": "Warn of a dash longer than",
        "dash_stray": "Warn of a dash out of line by",
    },
    "The store": {
        "allowance": "Points before each battle",
        "victor_bonus": "Points for a win",
        "mine_price": "Price of a mine",
        "most_carried_over": "Most points kept for next time",
        "largest_army": "Most soldiers in an army",
    },
}
_CHOICES: dict[str, tuple[str, ...]] = {"action": tuple(Ability), "units": tuple(Units)}
_ADVICE = {
    "name": f"Give him a name, of up to {MAX_NAME_LENGTH} letters.",
    "count": f"Write a whole number from 0 to {MAX_SOLDIERS_A_SIDE}.",
    "letter": "Write one letter, to draw inside his head.",
}


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    value: object

    @property
    def choices(self) -> tuple[str, ...]:
        return _CHOICES.get(self.key, ())

    @property
    def advice(self) -> str:
        """What to say to a child whose value for this box is refused."""
        match reader_of(self.key):
            case Whole(least, most):
                return f"Write a whole number from {least} to {most}."
            case Limit(least, most):
                return f'Write a whole number from {least} to {most}, or "unlimited".'
            case Length(by_ruler=True):
                return 'Write how far, like "3 in" or "8 cm", up to a metre. Or write "anywhere".'
            case Length(least_mm, most_mm):
                return f'Write a length from {least_mm:g} mm to {most_mm:g} mm, with its "mm", "cm" or "in".'
        return _ADVICE[self.key]


def rule_fields(rules: HouseRules) -> dict[str, list[Field]]:
    """The form's fields for the rules of the whole game, by group."""
    table = rules_to_table(rules)
    return {
        group: [Field(key, label, table.get(key, "unlimited")) for key, label in labels.items()]
        for group, labels in _GROUPS.items()
    }


def kind_fields(rules: HouseRules, kind: Kind) -> list[Field]:
    """The form's fields for one kind of soldier."""
    return [
        Field("name", "Name", kind.title),
        Field("life", "Life", kind.life),
        Field("sudden_death_life", "Life in sudden death", kind.sudden_death_life),
        Field("action", "He can", kind.action),
        Field("reach", "Reach", _by_ruler(rules, kind.reach_mm)),
        Field("move", "Moves", _by_ruler(rules, kind.move_mm)),
        Field("damage", "Damage", kind.damage),
        Field("healing", "Heals by", kind.healing),
        Field("letter", "Letter", kind.letter),
        Field("count", "How many each", rules.soldiers.count(kind.name)),
        Field("price", "Price", kind.price),
    ]


def _by_ruler(rules: HouseRules, length_mm: float) -> str:
    """Unrounded, so that a form sent back untouched gives the same rules."""
    return "anywhere" if math.isinf(length_mm) else f"{length_mm / rules.units.mm:.9g} {rules.units}"
