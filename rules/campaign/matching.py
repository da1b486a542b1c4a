"""Whose finished sheet is this? It is told from an earlier photo of the battle, or from the armies bought."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.campaign.rounds import Pair
from rules.sheet import Point, Side

# Two photos of one sheet, each with its own scale and fold, agree about this well.
_SAME_PLACE_MM = 6.0
# Of the heads and X marks of an earlier photo, this share must be found again: soldiers move.
_LEAST_SHARE_FOUND = 0.6
_FEWEST_PLACES_FOUND = 4
_SAME_SHEET_SHARE = 0.8

# What each difference from an army adds to its mismatch. A standing soldier is read well. A crossed-out one
# may be misread, or be where a soldier stood before, and one who fell may have been rubbed out.
_STANDING_NOT_BOUGHT, _GONE_OF_NO_KIND_BOUGHT, _ONE_TOO_MANY_GONE, _MISSING = 3.0, 2.0, 0.5, 1.0
# The best pair's armies must fit this well, and every other pair's worse by the margin.
_MOST_MISMATCH, _MISMATCH_MARGIN = 6.0, 2.0
# A pair who bought nothing could have drawn anything, so beside them the fit must be nearly perfect.
_MOST_MISMATCH_BESIDE_UNKNOWN = 1.0

Clue = Literal["photo", "armies", "last_pair", "teacher"]
Letters = tuple[str, ...]


@dataclass(frozen=True)
class Places:
    """Where the heads and the X marks of a sheet are, in the fold frame."""

    heads: tuple[Point, ...] = ()
    crosses: tuple[Point, ...] = ()

    def __len__(self) -> int:
        return len(self.heads) + len(self.crosses)

    def found_in(self, later: "Places", top: Side) -> int:
        """How many of them a later photo has, if the half that was `top` is its top."""
        sign = 1 if top is Side.NORTH else -1
        return sum(
            any(math.dist((sign * x, sign * y), at) <= _SAME_PLACE_MM for at in now)
            for then, now in ((self.heads, later.heads), (self.crosses, later.crosses))
            for x, y in then
        )


@dataclass(frozen=True)
class Drawn:
    """What tells one sheet from another. Sheets store these fields: add, but never rename.

    Each half has the letters of its soldiers who are `standing` and of those who are `gone`, with "" for
    one that cannot be read.
    """

    places: Places
    standing: dict[Side, Letters] = field(default_factory=dict)
    gone: dict[Side, Letters] = field(default_factory=dict)


@dataclass(frozen=True)
class Candidate:
    """Two who have a battle to finish, the south first, and what is known of their sheet."""

    players: Pair
    places: Places = field(default_factory=Places)
    armies: Mapping[Side, Letters] | None = None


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


def is_same_sheet(one: Places, other: Places) -> bool:
    """Whether two photos show one sheet at much the same moment, whichever way round."""
    found = max(one.found_in(other, top) for top in Side)
    return found >= _SAME_SHEET_SHARE * max(len(one), len(other), _FEWEST_PLACES_FOUND)


def likeness(earlier: Places, later: Places) -> int:
    """How many places of an earlier photo a later one has, whichever way round; 0 for another sheet's."""
    return max(_found_again(earlier, later, top) for top in Side)


def _found_again(earlier: Places, later: Places, top: Side) -> int:
    found = earlier.found_in(later, top)
    return found if found >= max(_FEWEST_PLACES_FOUND, _LEAST_SHARE_FOUND * len(earlier)) else 0


def _by_photo(drawn: Drawn, candidates: Sequence[Candidate]) -> Match | None:
    fitting = [
        (candidate, top)
        for candidate in candidates
        for top in Side
        if _found_again(candidate.places, drawn.places, top)
    ]
    return _match_of(fitting, "photo")


def _by_armies(drawn: Drawn, candidates: Sequence[Candidate]) -> Match | None:
    ways = [
        (
            _mismatch(drawn, Side.NORTH, armies[top]) + _mismatch(drawn, Side.SOUTH, armies[top.enemy]),
            candidate,
            top,
        )
        for candidate in candidates
        if (armies := candidate.armies)
        for top in Side
    ]
    best = min((mismatch for mismatch, _, _ in ways), default=math.inf)
    all_known = all(candidate.armies for candidate in candidates)
    if best > (_MOST_MISMATCH if all_known else _MOST_MISMATCH_BESIDE_UNKNOWN):
        return None
    fitting = [(candidate, top) for mismatch, candidate, top in ways if mismatch < best + _MISMATCH_MARGIN]
    return _match_of(fitting, "armies")


def _match_of(fitting: Sequence[tuple[Candidate, Side]], clue: Clue) -> Match | None:
    """From each pair that fits, with the side of their battle that would then be the sheet's top."""
    if len({candidate.players for candidate, _ in fitting}) != 1:
        return None
    candidate, top = fitting[0]
    return Match(candidate.players, candidate.players[top is Side.NORTH] if len(fitting) == 1 else None, clue)


def _mismatch(drawn: Drawn, half: Side, army: Letters) -> float:
    """How unlike that army one half of the sheet is. An unread letter fits any soldier."""
    standing, gone, bought = Counter(drawn.standing[half]), Counter(drawn.gone[half]), Counter(army)
    unread = standing.pop("", 0) + gone.pop("", 0)
    surplus = gone - (bought - standing)
    of_no_kind = sum(count for letter, count in surplus.items() if letter not in bought)
    unseen = (bought - standing - gone).total()
    return (
        _STANDING_NOT_BOUGHT * (standing - bought).total()
        + _GONE_OF_NO_KIND_BOUGHT * of_no_kind
        + _ONE_TOO_MANY_GONE * (surplus.total() - of_no_kind + max(0, unread - unseen))
        + _MISSING * max(0, unseen - unread)
    )
