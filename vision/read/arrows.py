"""Dashed arrow lines, found by casting inch-on, inch-off rays from wherever an Archer may have stood."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from rules.house import HouseRules
from rules.referee.observed import CERTAIN, SeenMark
from rules.sheet import Arrow, Paper
from vision.arrays import Image, Points
from vision.geometry import quarter_turn, sample
from vision.read.circles import Circle, confidence_of
from vision.read.layers import STRIDE, Layer
from vision.read.networks import NetworkMaps
from vision.read.tracing import point

_ANGLES = np.linspace(0, 2 * np.pi, 480, endpoint=False)
_HEADINGS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_STEP_MM = 0.5
# A stretch whose chance of being a dash is over this adds to a ray's worth.
_DASH_LEVEL = 0.25
_LEAST_WORTH_MM = 2.0
# What a dash's end pays, in millimetres of certain dash, for each millimetre it lies off its due place.
_END_STIFFNESS = 0.22
# How far a dash may stray from its ray.
_SIDEWAYS_MM = np.linspace(-2, 2, 11)
# The chance that plain ink is a dash: while a ray is sought, on a ray of one dash, and on one of several.
_PLAIN_ON_ANY_RAY, _PLAIN_ALONE, _PLAIN_IN_A_ROW = 0.4, 0.42, 0.5
_FAINTEST_DASH = 0.15
_EVEN_CHANCE = 0.4
# Among old ink a sword or a piece of ruling passes for one dash, more so with no head at its start.
_EVEN_FOR_ONE_DASH, _EVEN_FOR_A_LOOSE_DASH = 0.5, 0.68
_LOOSE_DASH_CONFIDENCE = 0.8
# A ray is followed only if its first dash has this chance. Dash in a gap counts this much against it.
_FAINTEST_FIRST_DASH, _DASH_IN_A_GAP = 0.05, 0.3
# An arrow explains all dashes in a band this wide.
_EXPLAINED_MM = 3.2
# What is left starts a ray if it is this share of a dash long; the ray may turn this many radians from it.
_SHORTEST_LOOSE_DASH, _LOOSE_TURN = 0.55, 0.15
_MOST_RAYS, _MOST_LOOSE_DASHES = 200, 40
# Plain ink counts if it is about as dark as the known dashes, near the ray, and unbroken.
_PLAIN_DARKNESS, _PLAIN_WITHIN_MM, _UNBROKEN = 0.7, 1.3, 0.85
# Until a dash is known, it is taken to have this level in the ink map.
_USUAL_DASH_LEVEL = 100
# How far a dash may start, and end, from where it is due.
_FURTHEST_START_MM, _FURTHEST_END_MM = 8.0, 13.0
# A doubtful dash that is longer than this makes its arrow a question.
_LONGEST_STUB_MM = 4.0
_SHORTEST_TRIMMED_STEPS = 6


@dataclass(frozen=True)
class _Start:
    at: Points
    archer: str | None
    headings: Points


def find_arrows(
    maps: NetworkMaps,
    heads: dict[str, Circle],
    paper: Paper,
    rules: HouseRules,
    as_far_as_drawn: bool = False,
) -> list[SeenMark]:
    """Every suspected arrow. `as_far_as_drawn` believes one that stops short, as one being drawn does."""
    caster = _RayCaster(maps, paper, rules, as_far_as_drawn)
    arrows = caster.cast([_Start(head.centre, name, _HEADINGS) for name, head in heads.items()])
    # What is left came from an Archer who has since been erased.
    return arrows + caster.cast(caster.loose_ends())


class _RayCaster:
    def __init__(self, maps: NetworkMaps, paper: Paper, rules: HouseRules, as_far_as_drawn: bool) -> None:
        self._as_far_as_drawn = as_far_as_drawn
        self._maps, self._paper, self._rules = maps, paper, rules
        self._unexplained = cv2.dilate(maps.layers[Layer.DASH], np.ones((3, 3), np.uint8))
        darkest = cv2.dilate(maps.grey_ink, np.ones((4, 4), np.uint8))[::STRIDE, ::STRIDE]
        self._plain = (darkest > _PLAIN_DARKNESS * _USUAL_DASH_LEVEL) * np.float32(_PLAIN_ON_ANY_RAY)

    def cast(self, starts: list[_Start]) -> list[SeenMark]:
        """Takes the best ray, rubs out the dashes that it explains, and looks again."""
        arrows = []
        best = [self._best_ray(start) for start in starts]
        for _ in range(_MOST_RAYS):
            index = max(range(len(starts)), key=lambda each: best[each][0], default=None)
            if index is None or best[index][0] < _LEAST_WORTH_MM:
                break
            worth, heading = best[index] = self._best_ray(starts[index])
            if worth < max(_LEAST_WORTH_MM, *(each[0] for each in best)):
                continue
            dashes, chance = self._follow(starts[index], heading)
            ray = starts[index].at + np.outer([0, self._rules.dash_mm], heading)
            for stroke in (*dashes, ray):
                cells = np.rint(self._maps.to_cells(stroke) * 16).astype(np.int32)
                width = round(_EXPLAINED_MM * self._maps.cells_per_mm)
                for layer in (self._unexplained, self._plain):
                    cv2.polylines(layer, [cells], False, 0, width, shift=4)
            if dashes:
                arrow = Arrow(tuple(tuple(map(point, dash)) for dash in dashes), starts[index].archer)
                arrows.append(SeenMark(arrow, chance))
        return arrows

    def loose_ends(self) -> list[_Start]:
        """Both ends of each dash that no arrow explains, heading along it."""
        mask = (self._unexplained > _EVEN_CHANCE).astype(np.uint8)
        shortest = _SHORTEST_LOOSE_DASH * self._rules.dash_mm * self._maps.cells_per_mm
        starts = []
        lines = cv2.HoughLinesP(mask, 1, np.pi / 180, int(shortest), None, shortest, 2)
        for line in [] if lines is None else lines.reshape(-1, 2, 2)[:_MOST_LOOSE_DASHES]:
            for near, far in (self._maps.to_mm(line), self._maps.to_mm(line[::-1])):
                along = _HEADINGS @ (far - near) / np.hypot(*(far - near)) > np.cos(_LOOSE_TURN)
                starts.append(_Start(near, None, _HEADINGS[along]))
        return starts

    def _best_ray(self, start: _Start) -> tuple[float, Points]:
        dash_mm, period_mm = self._rules.dash_mm, self._rules.dash_mm + self._rules.gap_mm
        first = self._chances(self._unexplained, start.at, start.headings, np.arange(1, dash_mm, 1.5))
        headings = start.headings[first.mean(axis=1) > _FAINTEST_FIRST_DASH]
        if not len(headings):
            return 0.0, start.headings[0]
        at = point(start.at)
        runs_mm = np.array([self._paper.run_mm(at, (x, y)) for x, y in headings.tolist()])
        along = np.arange(0, runs_mm.max() + 1)
        due = np.abs(along % period_mm - dash_mm / 2) < dash_mm / 2
        chances = self._chances(self._unexplained, start.at, headings, along)
        if start.archer:
            plain = self._chances(self._plain, start.at, headings, along)
            chances = np.maximum(chances, plain * self._is_a_row(runs_mm)[:, None])
        gains = (chances - _DASH_LEVEL) * due - _DASH_IN_A_GAP * chances * ~due
        gained = np.cumsum(gains * (along < runs_mm[:, None] + 1), axis=1)
        shortest = min(int(dash_mm), len(along) - 1) if self._as_far_as_drawn else -1
        worths = gained[:, shortest:].max(axis=1)
        return float(worths.max()), headings[worths.argmax()]

    def _is_a_row(self, runs_mm: Image) -> Image:
        """Whether rays this long have several dashes. Other ink seldom lines up so by chance."""
        return (runs_mm > 1.5 * self._rules.dash_mm + self._rules.gap_mm) & (not self._as_far_as_drawn)

    def _chances(self, layer: Image, start: Points, headings: Points, along_mm: Image) -> Image:
        steps = (along_mm * self._maps.cells_per_mm).astype(np.float32)
        x, y = self._maps.to_cells(start).tolist()
        across, down = headings.T.astype(np.float32)[..., None] * steps
        return sample(layer, cv2.merge([x + across, y + down]))

    def _follow(self, start: _Start, heading: Points) -> tuple[list[Points], float]:
        """The dashes as inked along a ray, and the confidence that they are an arrow."""
        along = np.arange(0, self._paper.run_mm(point(start.at), tuple(heading)) + _STEP_MM, _STEP_MM)
        grid = start.at + along[:, None, None] * heading + _SIDEWAYS_MM[:, None] * quarter_turn(heading)
        masked = self._maps.at(Layer.DASH, grid)
        plain = _PLAIN_IN_A_ROW if start.archer and self._is_a_row(along[-1]) else _PLAIN_ALONE
        strip = np.maximum(masked, plain * self._plain_ink(grid, masked))
        dashes, evidence, lengths_mm = [], [], []
        for span in self._spans(along, strip.max(axis=1), from_a_head=bool(start.archer)):
            # Plain ink speaks for a dash only if it runs the whole way.
            unbroken = np.mean(strip[span].max(axis=1) >= _PLAIN_ALONE) > _UNBROKEN
            evidence.append(float((strip if unbroken else masked)[span].max(axis=1).mean()))
            lengths_mm.append((span.stop - span.start - 1) * _STEP_MM)
            if evidence[-1] > _FAINTEST_DASH and lengths_mm[-1] > 1:
                dashes.append(_straightened(grid[span], strip[span]))
        if not dashes:
            return [], 0.0
        while self._as_far_as_drawn and evidence[-1] <= _FAINTEST_DASH:
            del evidence[-1], lengths_mm[-1]
        even = _EVEN_CHANCE
        if len(dashes) == 1 and not self._as_far_as_drawn:
            even = _EVEN_FOR_ONE_DASH if start.archer else _EVEN_FOR_A_LOOSE_DASH
        confidence = confidence_of(float(np.average(evidence, weights=lengths_mm)), even)
        if any(
            chance < _EVEN_CHANCE and mm > _LONGEST_STUB_MM
            for chance, mm in zip(evidence, lengths_mm, strict=True)
        ):
            # A dash that cannot be made out might have hit anything.
            confidence = min(confidence, CERTAIN - 0.02)
        return dashes, confidence if start.archer or len(dashes) > 1 else _LOOSE_DASH_CONFIDENCE * confidence

    def _plain_ink(self, grid: Points, masked: Image) -> Image:
        """Where the mask fails, a stroke on the ray that is as dark as the other dashes will do."""
        inked = sample(self._maps.grey_ink, self._maps.flat.to_px(grid))
        known = masked.max(axis=1) > 0.5
        dark = np.median(inked.max(axis=1)[known]) if known.any() else _USUAL_DASH_LEVEL
        return (inked > _PLAIN_DARKNESS * dark) & (np.abs(_SIDEWAYS_MM) < _PLAIN_WITHIN_MM)

    def _spans(self, along_mm: Image, chances: Image, from_a_head: bool) -> Iterator[slice]:
        """Each dash's stretch of the ray. Its ends follow the ink, but are drawn towards their due places."""
        gained = np.cumsum(chances - _EVEN_CHANCE) * _STEP_MM

        def best_end(worth: Image, due_mm: float, furthest_mm: float) -> int:
            off_mm = np.abs(along_mm - due_mm)
            return int(np.where(off_mm <= furthest_mm, worth - _END_STIFFNESS * off_mm, -np.inf).argmax())

        due_mm = 0.0
        while due_mm < along_mm[-1] - 2:
            first = 0 if from_a_head and not due_mm else best_end(-gained, due_mm, _FURTHEST_START_MM)
            end_mm = min(along_mm[first] + self._rules.dash_mm, along_mm[-1])
            first = min(first, len(along_mm) - 2)
            last = max(best_end(gained, end_mm, _FURTHEST_END_MM), first + 1)
            # The mask has round ends, which reach a step beyond the stroke wherever it is not cut off.
            is_long = last - first > _SHORTEST_TRIMMED_STEPS
            yield slice(first + (is_long and first > 0), last + 1 - (is_long and last < len(along_mm) - 1))
            due_mm = max(along_mm[last] + self._rules.gap_mm, due_mm + 1)


def _straightened(grid: Points, strip: Image) -> Points:
    """The two ends of the line that runs down the middle of a strip's ink."""
    count, width = strip.shape
    middle = np.arange(width) - (width - 1) / 2
    weights = strip**2 * np.exp(-((middle / (0.45 * width)) ** 2)) + 1e-6
    along = np.linspace(-1, 1, count)
    slope, offset = np.polyfit(
        along, weights @ middle / weights.sum(axis=1), 1, w=np.sqrt(weights.sum(axis=1))
    )
    across = grid[0, 1] - grid[0, 0]
    return np.asarray(grid[[0, -1]].mean(axis=1) + np.outer([offset - slope, offset + slope], across))
