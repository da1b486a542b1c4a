"""Puts the turns of a forgotten photo in order."""

from itertools import permutations

from rules.battle import Battle, IllegalAction, Pass, play
from rules.referee.actions import consequence, readings
from rules.referee.deeds import Deed
from rules.referee.questions import Dialogue, Region, Topic
from rules.sheet import side_of

# Up to this many turns are put in order; after a longer gap the players confirm the lives.
MOST_ORDERED = 3


def in_order(dialogue: Dialogue, battle: Battle, deeds: list[Deed]) -> list[Deed]:
    """Asks only if two orders are as lawful as each other and end differently."""
    ordered: list[Deed] = []
    left = list(deeds)
    while len(left) > 1:
        if len(deeds) > MOST_ORDERED:
            first = min(left, key=lambda deed: _rehearsed(battle, [deed])[0])
        else:
            first = _first(dialogue, battle, left)
        ordered.append(first)
        left.remove(first)
        battle = _rehearsed(battle, [first])[1]
    return ordered + left


def _first(dialogue: Dialogue, battle: Battle, deeds: list[Deed]) -> Deed:
    tried = [(order[0], *_rehearsed(battle, list(order))) for order in permutations(deeds)]
    fewest = min(faults for _, faults, _ in tried)
    lawful = [(first, consequence(after)) for first, faults, after in tried if faults == fewest]
    firsts = [deed for deed in deeds if any(deed is first for first, _ in lawful)]
    if len(firsts) == 1 or all(outcome == lawful[0][1] for _, outcome in lawful):
        return firsts[0]
    labels = {str(number): _described(battle, deed, firsts) for number, deed in enumerate(firsts, 1)}
    xs, ys = zip(*(deed.at for deed in firsts), strict=True)
    middle = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    region = Region(middle, max(max(xs) - min(xs), max(ys) - min(ys)) + 50, ringed_mm=0)
    return firsts[int(dialogue.ask(Topic.ORDER, "Which of these came first?", labels, region)) - 1]


def _described(battle: Battle, deed: Deed, among: list[Deed]) -> str:
    alike = sorted(
        each.at for each in among if each.noun == deed.noun and side_of(each.at) is side_of(deed.at)
    )
    where = (
        ""
        if len(alike) == 1
        else {0: " on the left", len(alike) - 1: " on the right"}.get(alike.index(deed.at), " in the middle")
    )
    whose = battle.players.whose(side_of(deed.at))
    return f"{whose[0].upper()}{whose[1:]} {deed.noun}{where}"


def _rehearsed(battle: Battle, deeds: list[Deed]) -> tuple[int, Battle]:
    """How many passes and breaches this order needs, and where it ends."""
    faults = 0
    for deed in deeds:
        try:
            if battle.to_play is side_of(deed.at).enemy:
                faults, battle = faults + 2, play(battle, Pass(), allow=True).battle
            played = play(battle, readings(battle, deed)[0], allow=True)
            faults, battle = faults + bool(played.ruling.illegal), played.battle
        except IllegalAction:
            faults += 1
    return faults, battle
