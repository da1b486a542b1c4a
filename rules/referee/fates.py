"""Tells a soldier who fell from the old position of one who moved. Both are crossed out or rubbed out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.house import HouseRules
from rules.referee.observed import SeenPiece

# A figure is drawn again by eye, so a lawful move may measure this much more than the rules allow.
_REDRAWING_ERROR_MM = 4.0


class Fate(StrEnum):
    """Codes for programs: add, but never rename."""

    STANDING = "standing"
    FELL = "fell"
    MOVED = "moved"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Fates:
    by_id: dict[str, Fate]
    movers: frozenset[str]  # the figures that were drawn by a move


def tell_fates(soldiers: Sequence[SeenPiece], damage: Mapping[str, int], rules: HouseRules) -> Fates:
    """What became of each figure, given the damage that lands on each, by id.

    He moved if too little lands on him to have killed him, and a figure like him is within one move. If both
    are possible, and there are more of his kind than an army has, the sheet does not say.
    """
    gone = [seen for seen in soldiers if seen.crossed_out]
    unharmed = [seen for seen in gone if not _could_have_fallen(seen, damage)]
    fates = {seen.piece.id: Fate.FELL if seen.crossed_out else Fate.STANDING for seen in soldiers}
    # Each soldier's earliest known position, by the id of his last. Moves are traced backwards from there.
    earliest = {seen.piece.id: seen for seen in soldiers if seen not in unharmed}
    movers = set()
    while moves := [
        (math.dist(old.piece.centre, new.piece.centre), old.piece.id, last_id, old)
        for old in unharmed
        for last_id, new in earliest.items()
        if _could_have_moved(old, new, rules)
    ]:
        _, old_id, last_id, old = min(moves)
        fates[old_id] = Fate.MOVED
        movers.add(earliest[last_id].piece.id)
        earliest[last_id] = old
        unharmed.remove(old)
    for old in gone:
        others = [new for last_id, new in earliest.items() if last_id != old.piece.id]
        if old in unharmed:
            others += [new for new in unharmed if new is not old]
        if (
            fates[old.piece.id] is Fate.FELL
            and any(_could_have_moved(old, new, rules) for new in others)
            and _is_one_too_many(old, [*earliest.values(), *unharmed], rules)
        ):
            fates[old.piece.id] = Fate.UNKNOWN
    return Fates(fates, frozenset(movers))


def _could_have_fallen(seen: SeenPiece, damage: Mapping[str, int]) -> bool:
    """Nobody writes a life for the dead, so the last one written is what the killing blow took."""
    return seen.life == 0 or damage.get(seen.piece.id, 0) >= (seen.life or 1)


def _could_have_moved(old: SeenPiece, new: SeenPiece, rules: HouseRules) -> bool:
    letters = {old.letter, new.letter} - {None}
    if old.piece.side is not new.piece.side or len(letters) > 1 or old.life == 0:
        return False
    if old.life is not None and new.life is not None and new.life > old.life:
        return False
    kinds = [kind for kind in rules.kinds if kind.letter in letters] or rules.kinds
    move_mm = max(kind.move_mm for kind in kinds)
    away_mm = math.dist(old.piece.centre, new.piece.centre)
    return move_mm > 0 and away_mm <= move_mm + rules.slack_mm + _REDRAWING_ERROR_MM


def _is_one_too_many(seen: SeenPiece, soldiers: Sequence[SeenPiece], rules: HouseRules) -> bool:
    """Whether his half holds more of his kind than an army has, or more in all if he has no kind."""
    letters = [kind.letter for name in rules.soldiers if (kind := rules.kind(name))]
    comrades = [other.letter for other in soldiers if other.piece.side is seen.piece.side]
    # As many as an army has is a whole army, whatever kinds were bought.
    if seen.letter is None or len(comrades) == len(letters):
        return len(comrades) > len(letters)
    return comrades.count(seen.letter) > letters.count(seen.letter)
