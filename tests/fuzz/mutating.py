"""Changes a value somewhere in a JSON document."""

from copy import deepcopy

_ODD_VALUES = (
    *(None, True, False, 0, 1, -1, 2, 0.5, 1e-300, 9_999, -9_999, 2**63, 1e308, float("nan")),
    *("", " ", "north", "south", "\n", "\0", "\ud800", "戦", "x" * 70),
    *([], {}, [[]], [0, 0], [[0, 0]], [[0, 0], [0, 0]], [[[0, 0]]]),
)


def mutated(document, chance):
    """Raises ValueError if it holds nothing to change."""
    if not (places := list(_places(document))):
        raise ValueError("Nothing to change")
    holder, key = chance.choice(places)
    old, other_holder, other_key = holder[key], *chance.choice(places)
    alike = [each[name] for each, name in places if name == key and type(each[name]) is type(old)]
    match chance.randrange(7):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(chance.randrange(len(holder) + 1), deepcopy(old))
        case 2 if isinstance(holder, dict) and isinstance(other_key, str):
            holder[other_key] = deepcopy(other_holder[other_key])
        case 3 if isinstance(old, int | float):
            holder[key] = chance.choice([-old, 0, old + 1, old - 1, old + chance.uniform(-60, 60)])
        case 4:
            holder[key] = deepcopy(chance.choice(_ODD_VALUES))
        case _:
            holder[key] = deepcopy(chance.choice(alike))
    return document


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
