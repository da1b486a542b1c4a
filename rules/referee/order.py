"""Puts the turns of a forgotten photo in order."""

from itertools import permutations

from rules.battle import Battle, IllegalAction, Pass, play
from rules.referee.actions import candidate_actions, state_key
from rules.referee.long_gap import order_after_long_gap
from rules.referee.new_ink import MOST_ORDERED, TurnInk
from rules.referee.questions import Dialogue, Region, Topic
from rules.sheet import side_of


def in_order(dialogue: Dialogue, battle: Battle, inks: list[TurnInk]) -> list[TurnInk]:
    """The inks in the order of play. Asks only if two orders are as lawful and end differently."""
    if len(inks) > MOST_ORDERED:
        return order_after_long_gap(dialogue, battle, inks)
    ordered: list[TurnInk] = []
    left = list(inks)
    while len(left) > 1:
        first = _first(dialogue, battle, left)
        ordered.append(first)
        left.remove(first)
        battle = _simulate(battle, [first])[1]
    return ordered + left


def _first(dialogue: Dialogue, battle: Battle, inks: list[TurnInk]) -> TurnInk:
    tried = [(order[0], *_simulate(battle, list(order))) for order in permutations(inks)]
    fewest = min(faults for _, faults, _ in tried)
    lawful = [(first, state_key(after)) for first, faults, after in tried if faults == fewest]
    firsts = [ink for ink in inks if any(ink is first for first, _ in lawful)]
    if len(firsts) == 1 or all(outcome == lawful[0][1] for _, outcome in lawful):
        return firsts[0]
    labels = {str(number): _described(battle, ink, firsts) for number, ink in enumerate(firsts, 1)}
    xs, ys = zip(*(ink.at for ink in firsts), strict=True)
    middle = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    region = Region(middle, max(max(xs) - min(xs), max(ys) - min(ys)) + 50, ringed_mm=0)
    return firsts[int(dialogue.ask(Topic.ORDER, "Which of these came first?", labels, region)) - 1]


def _described(battle: Battle, ink: TurnInk, among: list[TurnInk]) -> str:
    alike = sorted(each.at for each in among if each.noun == ink.noun and side_of(each.at) is side_of(ink.at))
    where = (
        ""
        if len(alike) == 1
        else {0: " on the left", len(alike) - 1: " on the right"}.get(alike.index(ink.at), " in the middle")
    )
    whose = battle.players.whose(side_of(ink.at))
    return f"{whose[0].upper()}{whose[1:]} {ink.noun}{where}"


def _simulate(battle: Battle, inks: list[TurnInk]) -> tuple[int, Battle]:
    """How many passes and breaches this order needs, and where it ends."""
    faults = 0
    for ink in inks:
        try:
            if battle.to_play is side_of(ink.at).enemy:
                faults, battle = faults + 2, play(battle, Pass(), allow=True).battle
            played = play(battle, candidate_actions(battle, ink)[0], allow=True)
            faults, battle = faults + bool(played.ruling.illegal), played.battle
        except IllegalAction:
            faults += 1
    return faults, battle
