"""Which kind each soldier of a set-up is."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from rules.house import Army, HouseRules, Kind
from rules.referee.observed import SeenPiece
from rules.referee.questions import Dialogue, Head, Question, Region, Topic, as_answers
from rules.sheet import Side

# From this confidence up, a letter is believed even though the army should have no such soldier.
_CLEAR_LETTER = 0.9
# How much less likely a kind is if another life is written, and if the army already has its fill.
_WRONG_LIFE_ODDS = 0.2
_SURPLUS_ODDS = 0.1

# Picks a doubtful soldier's kind from all of them, which come likeliest first.
_Chooser = Callable[[SeenPiece, list[Kind]], Kind]


def kinds_of(
    dialogue: Dialogue, soldiers: Sequence[SeenPiece], rules: HouseRules, armies: Mapping[Side, Army]
) -> list[Kind]:
    """Each soldier's kind, in order. If several are in doubt, one question covers them all."""
    heads: list[Head] = []

    def guess(seen: SeenPiece, ranked: list[Kind]) -> Kind:
        heads.append(Head(seen.piece.id, seen.piece.centre, ranked[0].name))
        return ranked[0]

    def ask(seen: SeenPiece, ranked: list[Kind]) -> Kind:
        titles, region = {kind.name: kind.title for kind in ranked}, Region(seen.piece.centre)
        return by_name[dialogue.ask(Topic.KIND, "What kind of soldier is this?", titles, region)]

    by_name = {kind.name: kind for kind in rules.kinds}
    found = _assign(soldiers, rules, armies, guess)
    # A stored question may be one of a series about single heads, and then its answers are kinds.
    singly = len(heads) < 2 or any(key in by_name for key in dialogue.unused_answers[:1])
    changes = None if singly else _ask_all(dialogue, heads, rules)
    if changes is None:
        found = _assign(soldiers, rules, armies, ask)
    else:
        found |= {piece_id: by_name[name] for piece_id, name in changes.items()}
    return [found[seen.piece.id] for seen in soldiers]


def _ask_all(dialogue: Dialogue, heads: list[Head], rules: HouseRules) -> dict[str, str] | None:
    answers = as_answers({"yes": "Yes, as shown", "no": "Ask about each one"})
    in_rows = tuple(sorted(heads, key=lambda head: (head.at[1] > 0, head.at[0])))
    question = Question(Topic.KINDS, "Are these the right kinds of soldier?", answers, heads=in_rows)
    names = [kind.name for kind in rules.kinds]
    return dialogue.ask_corrections(question, {head.id: names for head in heads})


def _assign(
    soldiers: Sequence[SeenPiece], rules: HouseRules, armies: Mapping[Side, Army], choose: _Chooser
) -> dict[str, Kind]:
    """Takes the clear letters first, so that what an army still lacks can vouch for the rest."""
    lacking, found = {side: Counter(army.soldiers) for side, army in armies.items()}, {}
    for seen in sorted(soldiers, key=lambda seen: -seen.letter_confidence):
        due = +lacking[seen.piece.side]
        kind = _clear_kind(seen, due, rules) or choose(seen, _ranked(seen, due, rules))
        found[seen.piece.id] = kind
        lacking[seen.piece.side][kind.name] -= 1
    return found


def _clear_kind(seen: SeenPiece, due: Counter[str], rules: HouseRules) -> Kind | None:
    if len(rules.kinds) == 1:
        return rules.kinds[0]
    lettered = [kind for kind in rules.kinds if kind.letter == seen.letter]
    expected = [kind for kind in lettered if kind.name in due]
    if len(expected) == 1 or (len(lettered) == 1 and seen.letter_confidence > _CLEAR_LETTER):
        return (expected or lettered)[0]
    return None


def _ranked(seen: SeenPiece, due: Counter[str], rules: HouseRules) -> list[Kind]:
    def likelihood(kind: Kind) -> float:
        by_letter = seen.letter_confidence if kind.letter == seen.letter else (1 - seen.letter_confidence) / 3
        by_life = 1 if seen.life in (None, rules.starting_life(kind)) else _WRONG_LIFE_ODDS
        return by_letter * by_life * (due[kind.name] + _SURPLUS_ODDS)

    return sorted(rules.kinds, key=likelihood, reverse=True)
