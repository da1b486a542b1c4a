"""Traces guesses at one sheet's outline, and ranks them by their edges and by the other clues."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Image, Points
from vision.geometry import quarter_turn, unit, within
from vision.page.outline import clues
from vision.page.outline.fringe import beyond_fringes
from vision.page.outline.lines import line_quadrilaterals
from vision.page.outline.mask import SheetMask
from vision.page.outline.sides import is_on_dark_table, snap_sides, straight_sides, support, trace_sides
from vision.page.outline.strokes import find_strokes

# How far a side may move to find its edge, and how often. It has settled when no point moves further.
_REACH_PX, _MOST_ROUNDS, _SETTLED_PX = 21, 3, 14
# A first guess this strong ends the search.
_CLEAR_SHEET = 0.84
# Guesses whose corners are all this near are one guess.
_SAME_GUESS_PX = 12
# Under this cost, a drawn line counts as ending at the edges.
_ENDS_AT_EDGES = 0.02
_MOST_FROM_LINES, _LINES_SHORTLIST = 3, 40
# How much the weakest side counts in an outline's strength.
_WEAKEST_SIDE_SHARE = 0.3
# The cost of disagreeing with the network about the whole of a sheet's area, and the most that it can be.
# It takes a pale table for paper more often than paper for a table.
_TAKEN_IN_COST, _LEFT_OUT_COST, _MOST_MASK_COST = 2.0, 0.7, 0.5
# Four sides this clear on a dark table outweigh the network, which print or a deep shadow can mislead.
_CRISP_SIDE, _MOST_COST_IF_CRISP = 0.96, 0.22
# The sine of the sharpest or bluntest corner; and the shortest side, alone and as a share of the longest.
_LEAST_CORNER_SINE, _SHORTEST_SIDE_PX, _SHORTEST_SIDE_SHARE = 0.6, 50, 0.3


@dataclass(frozen=True)
class Tracing:
    """A guess whose sides have been moved onto edges, in the small photo's pixels."""

    sides_px: Points  # (4, stations + 1, 2)
    support: Image  # (4, stations): how clearly the edge shows
    in_view: Image  # (4, stations): whether it lies within the photo
    has_crease: bool  # a drawn line runs across it from edge to edge
    is_part: bool  # the paper runs on beyond one side
    cost: float  # of all the clues against it

    @property
    def corners_px(self) -> Points:
        return self.sides_px[:, 0]

    @property
    def edges_worth(self) -> float:
        return _edges_worth(self.support.mean(axis=1))

    @property
    def strength(self) -> float:
        return self.edges_worth - self.cost

    def furthest_from(self, other: "Tracing") -> float:
        """How many pixels the two outlines are apart at most, where this one is in view."""
        rim = other.sides_px.reshape(-1, 2).astype(np.float32)
        points = self.sides_px[:, :-1:4][self.in_view[:, ::4]].tolist()
        return max((abs(cv2.pointPolygonTest(rim, each, measureDist=True)) for each in points), default=0.0)

    @property
    def is_clear(self) -> bool:
        return self.strength > _CLEAR_SHEET and not self.is_part

    @property
    def strength_in_view(self) -> float:
        """The strength, leaving out what lies outside the photo."""
        counts = self.in_view.sum(axis=1)
        sides = (self.support * self.in_view).sum(axis=1)[counts > 0] / counts[counts > 0]
        return _edges_worth(sides) - self.cost if len(sides) else 0.0


class Search:
    """The search for the outline of the one sheet that `mask` shows."""

    def __init__(self, colours: Image, tones: Image, mask: SheetMask) -> None:
        self._colours, self._tones, self._mask = colours, tones, mask
        self._size_px = np.array(colours.shape[1::-1])
        self.strokes = find_strokes(
            colours, cv2.resize(mask.may_be_paper(), colours.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        )
        self._tried: list[Points] = []

    def ranked(self) -> list[Tracing]:
        """The likely outlines, best first. More is tried only if the network's guess is unclear."""
        guesses = self._mask.guesses()
        found = self.traced(guesses, 1)
        if not any(each.is_clear for each in found):
            found += self.traced(self._mask.bright_guesses(self._tones), 2, by_rim=False)
        if guesses and not any(each.is_clear for each in found):
            found += self.traced(self._line_guesses(), _MOST_FROM_LINES)
        return sorted(found, key=lambda each: -each.strength)

    def traced(self, guesses: list[Points], most: int, *, by_rim: bool = True) -> list[Tracing]:
        """Traces the first few guesses that were not tried before. The rim in the mask may guide it."""
        found: list[Tracing] = []
        for guess in filter(_could_be_a_sheet, guesses):
            if len(found) < most and all(
                _furthest_corner_px(guess, each) > _SAME_GUESS_PX for each in self._tried
            ):
                self._tried.append(guess)
                if tracing := self._settled(guess, self._mask if by_rim else None):
                    found.append(tracing)
                    self._tried.append(tracing.corners_px)
        return found

    def ink_within(self, tracing: Tracing) -> float:
        """About how many pixels of drawing lie within an outline."""
        return float(clues.count_inside(tracing.corners_px[None], self.strokes.all_px, 0)[0])

    def _line_guesses(self) -> list[Points]:
        guesses, scores = line_quadrilaterals(self._tones, self._mask)
        scores = scores - self._corners_cost(guesses)
        shortlist = np.argsort(-scores)[:_LINES_SHORTLIST]
        return [
            guesses[each]
            for each in sorted(shortlist, key=lambda each: self._mask_cost(guesses[each]) - scores[each])
        ]

    def _settled(self, corners_px: Points, guide: SheetMask | None) -> Tracing | None:
        """Traces a guess until it stops moving. None if it ends up in no shape that a sheet has."""
        sides = straight_sides(corners_px)
        for _ in range(_MOST_ROUNDS):
            before, sides = sides, trace_sides(self._tones, guide, sides, _REACH_PX)
            if not _could_be_a_sheet(sides[:, 0]):
                return None
            if np.abs(sides - before).max() < _SETTLED_PX:
                break
        edges = support(self._tones, sides)
        sides = beyond_fringes(self._colours, snap_sides(self._tones, sides))
        on_dark_table = is_on_dark_table(self._tones, sides)
        mask_cost = self._mask_cost(sides.reshape(-1, 2), trust_outside=not on_dark_table)
        if on_dark_table and edges.mean(axis=1).min() > _CRISP_SIDE:
            mask_cost = min(mask_cost, _MOST_COST_IF_CRISP)
        overruns = clues.overruns(self._tones, sides)
        is_part = clues.is_part_of_a_sheet(self._tones, sides, overruns)
        ends_cost = clues.crease_ends_cost(sides, self.strokes.line_px)
        has_crease = self.strokes.line_px is not None and ends_cost < _ENDS_AT_EDGES
        cost = (
            self._corners_cost(sides[None, :, 0])[0]
            + mask_cost
            + ends_cost
            + clues.overrun_cost(overruns)
            + clues.bend_cost(sides)
        )
        in_view = within(self._tones, (sides[:, :-1] + sides[:, 1:]) / 2, 3)
        return Tracing(sides, edges, in_view, has_crease, is_part, float(cost))

    def _corners_cost(self, corners_px: Points) -> Image:
        return np.asarray(
            clues.shape_cost(corners_px, self._size_px)
            + clues.ink_cost(corners_px, self.strokes.ink_px)
            + clues.crease_cost(corners_px, self.strokes.line_px)
        )

    def _mask_cost(self, rim_px: Points, *, trust_outside: bool = True) -> float:
        taken_in, left_out = self._mask.disagreement(rim_px)
        return min(_TAKEN_IN_COST * taken_in + _LEFT_OUT_COST * left_out * trust_outside, _MOST_MASK_COST)


def _furthest_corner_px(one: Points, other: Points) -> float:
    """How far two quadrilaterals differ, whichever corner each starts at."""
    return float(np.linalg.norm(one[:, None] - other, axis=-1).min(axis=1).max())


def _edges_worth(sides: Image) -> float:
    return float((1 - _WEAKEST_SIDE_SHARE) * sides.mean() + _WEAKEST_SIDE_SHARE * sides.min())


def _could_be_a_sheet(corners: Points) -> bool:
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    turns = np.sum(quarter_turn(unit(sides)) * np.roll(unit(sides), -1, axis=0), axis=1)
    shortest = max(_SHORTEST_SIDE_SHARE * lengths.max(), _SHORTEST_SIDE_PX)
    return bool(turns.min() > _LEAST_CORNER_SINE and lengths.min() > shortest)
