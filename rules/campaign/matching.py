"""Whose finished sheet is this? It is told from an earlier photo of the battle, or from the armies bought."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.campaign.rounds import Pair
from rules.sheet import Point, Side

# Two photos of one sheet, each with its own scale and fold, agree about this well.
_SAME_PLACE_MM = 6.0
# Of the heads and X marks of an earlier photo, this share must be found again: soldiers move.
_LEAST_SHARE_FOUND = 0.6
_FEWEST_PLACES_FOUND = 4
_SAME_SHEET_SHARE = 0.8
# An army may be misread by this many soldiers, if every other pair's fits worse by the margin.
_MOST_MISFIT, _MISFIT_MARGIN = 2, 2

Clue = Literal["photo", "armies", "last_pair", "teacher"]


@dataclass(frozen=True)
class Drawn:
    """What tells one sheet from another. Waiting sheets store these fields: add, but never rename.

    `places` are the heads and X marks, in the fold frame. `letters` has one for each soldier of a half,
    fallen or not, and "" where it cannot be read.
    """

    places: tuple[Point, ...]
    letters: dict[Side, tuple[str, ...]]


@dataclass(frozen=True)
class Candidate:
    """Two who have a battle to finish, the south first, and what is known of their sheet."""

    players: Pair
    places: tuple[Point, ...] = ()
    letters: Mapping[Side, tuple[str, ...]] | None = None


@dataclass(frozen=True)
class Match:
    """Whose sheet it is. `top` drew its top half, if that is known. Sheets store these fields."""

    players: Pair
    top: str | None
    clue: Clue

    def player_on(self, half: Side) -> str | None:
        if self.top is None or half is Side.NORTH:
            return self.top
        return self.players[self.top == self.players[0]]


def match(drawn: Drawn, candidates: Sequence[Candidate]) -> Match | None:
    """The one pair whose sheet this must be. None rather than a guess."""
    return _by_photo(drawn, candidates) or _by_armies(drawn, candidates)


def is_same_sheet(one: Drawn, other: Drawn) -> bool:
    """Whether two photos show one sheet at much the same moment, whichever way round."""
    most = max(len(one.places), len(other.places), _FEWEST_PLACES_FOUND)
    found = max(_found(one.places, other.places, top) for top in Side)
    return found >= _SAME_SHEET_SHARE * most


def _by_photo(drawn: Drawn, candidates: Sequence[Candidate]) -> Match | None:
    fitting = [
        (candidate, top)
        for candidate in candidates
        for top in Side
        if _found(candidate.places, drawn.places, top)
        >= max(_FEWEST_PLACES_FOUND, _LEAST_SHARE_FOUND * len(candidate.places))
    ]
    return _match_of(fitting, "photo")


def _by_armies(drawn: Drawn, candidates: Sequence[Candidate]) -> Match | None:
    ways = [
        (
            _misfit(drawn.letters[Side.NORTH], due[top]) + _misfit(drawn.letters[Side.SOUTH], due[top.enemy]),
            c,
            top,
        )
        for c in candidates
        if (due := c.letters)
        for top in Side
    ]
    best = min((misfit for misfit, _, _ in ways), default=math.inf)
    # A pair who bought nothing could have drawn anything, so then only a perfect fit will do.
    all_known = all(candidate.letters for candidate in candidates)
    if best > (_MOST_MISFIT if all_known else 0):
        return None
    return _match_of([(c, top) for misfit, c, top in ways if misfit < best + _MISFIT_MARGIN], "armies")


def _match_of(fitting: Sequence[tuple[Candidate, Side]], clue: Clue) -> Match | None:
    """From each pair that fits, with the side of their battle that would then be the sheet's top."""
    if len({candidate.players for candidate, _ in fitting}) != 1:
        return None
    candidate, top = fitting[0]
    return Match(candidate.players, candidate.players[top is Side.NORTH] if len(fitting) == 1 else None, clue)


def _found(earlier: Sequence[Point], now: Sequence[Point], top: Side) -> int:
    """How many earlier places are on the sheet, if the half that was `top` is now its top."""
    sign = 1 if top is Side.NORTH else -1
    return sum(any(math.dist((sign * x, sign * y), at) <= _SAME_PLACE_MM for at in now) for x, y in earlier)


def _misfit(read: Sequence[str], bought: Sequence[str]) -> int:
    """Soldiers who were not bought, and those who are missing. An unread letter fits any."""
    strangers = (Counter(filter(None, read)) - Counter(bought)).total()
    return max(strangers, len(read) - len(bought)) + max(0, len(bought) - len(read) + strangers)
