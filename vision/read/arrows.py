"""Dashed arrow lines, found by casting inch-on, inch-off rays from wherever an Archer may have stood."""

from dataclasses import dataclass

import cv2
import numpy as np

from rules.house import HouseRules
from rules.referee.seen import CERTAIN, SeenMark
from rules.sheet import Arrow, Paper
from vision.arrays import Image, Points
from vision.page.sampling import quarter_turn, sample
from vision.read.circles import Circle, confidence_of
from vision.read.layers import Layer
from vision.read.networks import Maps
from vision.read.tracing import point

_ANGLES = np.linspace(0, 2 * np.pi, 480, endpoint=False)
_HEADINGS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_STEP_MM = 0.5
# A stretch whose chance of being a dash is over this adds to a ray's worth.
_DASH_LEVEL = 0.25
_LEAST_WORTH_MM = 2.0
# What a dash's end pays, in millimetres of certain dash, for each millimetre it lies off its due place.
_END_STIFFNESS = 0.22
_STRAY_MM = 2.0
_PLAIN_INK = 0.42
_FAINTEST_DASH = 0.15
_EVEN_CHANCE = 0.4


@dataclass(frozen=True)
class _Start:
    at: Points
    archer: str | None
    headings: Points


def find_arrows(
    maps: Maps, heads: dict[str, Circle], paper: Paper, rules: HouseRules, as_far_as_drawn: bool = False
) -> list[SeenMark]:
    """`as_far_as_drawn` believes an arrow that stops short, as one being drawn does."""
    caster = _Caster(maps, paper, rules, as_far_as_drawn)
    arrows = caster.cast([_Start(head.centre, name, _HEADINGS) for name, head in heads.items()])
    # What is left came from an Archer who has since been erased.
    return arrows + caster.cast(caster.loose_ends())


class _Caster:
    def __init__(self, maps: Maps, paper: Paper, rules: HouseRules, as_far_as_drawn: bool) -> None:
        self._as_far_as_drawn = as_far_as_drawn
        self._maps, self._paper, self._rules = maps, paper, rules
        self._dashes = cv2.dilate(maps.layers[Layer.DASH], np.ones((3, 3), np.uint8))
        self._unexplained = self._dashes.copy()

    def cast(self, starts: list[_Start]) -> list[SeenMark]:
        """Takes the best ray, rubs out the dashes that it explains, and looks again."""
        arrows = []
        best = [self._best_ray(start) for start in starts]
        for _ in range(200):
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
                cv2.polylines(
                    self._unexplained, [cells], False, 0, round(3.2 * self._maps.cells_per_mm), shift=4
                )
            if dashes:
                arrow = Arrow(tuple(tuple(map(point, dash)) for dash in dashes), starts[index].archer)
                arrows.append(SeenMark(arrow, chance))
        return arrows

    def loose_ends(self) -> list[_Start]:
        """Both ends of each dash that no arrow explains, heading along it."""
        mask = (self._unexplained > 0.4).astype(np.uint8)
        shortest = 0.55 * self._rules.dash_mm * self._maps.cells_per_mm
        starts = []
        lines = cv2.HoughLinesP(mask, 1, np.pi / 180, int(shortest), None, shortest, 2)
        for line in [] if lines is None else lines.reshape(-1, 2, 2)[:40]:
            for near, far in (self._maps.to_mm(line), self._maps.to_mm(line[::-1])):
                along = _HEADINGS @ (far - near) / np.hypot(*(far - near)) > np.cos(0.15)
                starts.append(_Start(near, None, _HEADINGS[along]))
        return starts

    def _best_ray(self, start: _Start) -> tuple[float, Points]:
        dash_mm, period_mm = self._rules.dash_mm, self._rules.dash_mm + self._rules.gap_mm
        first = self._chances(self._unexplained, start.at, start.headings, np.arange(1, dash_mm, 1.5))
        best = (0.0, start.headings[0])
        for heading in start.headings[first.mean(axis=1) > 0.12]:
            along = np.arange(0, self._paper.run_mm(point(start.at), tuple(heading)) + 1)
            due = np.abs(along % period_mm - dash_mm / 2) < dash_mm / 2
            chances = self._chances(self._unexplained, start.at, heading[None], along)[0]
            gained = np.cumsum((chances - _DASH_LEVEL) * due - 0.3 * chances * ~due)
            worth = float(
                gained[min(int(dash_mm), len(gained) - 1) :].max() if self._as_far_as_drawn else gained[-1]
            )
            best = max(best, (worth, heading), key=lambda each: each[0])
        return best

    def _chances(self, layer: Image, start: Points, headings: Points, along_mm: Image) -> Image:
        return sample(layer, self._maps.to_cells(start + headings[:, None] * along_mm[:, None]))

    def _follow(self, start: _Start, heading: Points) -> tuple[list[Points], float]:
        """The dashes as inked along a ray, and the confidence that they are an arrow."""
        room_mm = self._paper.run_mm(point(start.at), tuple(heading))
        along = np.arange(0, room_mm + _STEP_MM, _STEP_MM)
        sideways = np.arange(-_STRAY_MM, _STRAY_MM + 0.01, 0.4)
        grid = start.at + along[:, None, None] * heading + sideways[:, None] * quarter_turn(heading)
        strip = self._maps.at(Layer.DASH, grid)
        chances = strip.max(axis=1)
        inked = sample(self._maps.grey_ink, self._maps.flat.to_px(grid)).astype(np.float32)
        # Where the mask fails, a stroke as dark as the other dashes that lies on the ray will do.
        dark = np.median(inked.max(axis=1)[chances > 0.5]) if (chances > 0.5).any() else 255
        strip = np.maximum(strip, _PLAIN_INK * (inked > 0.7 * dark) * (np.abs(sideways) < 1.3))
        in_mask, chances = chances, strip.max(axis=1)
        gained = np.cumsum(chances - 0.4) * _STEP_MM
        dashes, evidence, lengths, due_mm = [], [], [], 0.0
        while due_mm < room_mm - 1.5:
            first = int(
                (
                    -gained - _END_STIFFNESS * np.abs(along - due_mm) - 99 * (np.abs(along - due_mm) > 8)
                ).argmax()
            )
            first = 0 if due_mm == 0 and start.archer else first
            end_mm = min(along[first] + self._rules.dash_mm, room_mm)
            last = int(
                (
                    gained - _END_STIFFNESS * np.abs(along - end_mm) - 99 * (np.abs(along - end_mm) > 13)
                ).argmax()
            )
            last = max(last, first + 1)
            span = slice(first, last + 1)
            unbroken = np.mean(chances[span] >= _PLAIN_INK) > 0.85
            evidence.append(float((chances if unbroken else in_mask)[span].mean()))
            lengths.append(last - first)
            if evidence[-1] > _FAINTEST_DASH and last - first > 2:
                dashes.append(_straightened(grid[first : last + 1], strip[first : last + 1]))
            due_mm = last * _STEP_MM + self._rules.gap_mm
        if not dashes:
            return [], 0.0
        while self._as_far_as_drawn and evidence[-1] <= _FAINTEST_DASH:
            del evidence[-1], lengths[-1]
        confidence = confidence_of(float(np.average(evidence, weights=lengths)), _EVEN_CHANCE)
        if any(
            chance < _EVEN_CHANCE and length * _STEP_MM > 4
            for chance, length in zip(evidence, lengths, strict=True)
        ):
            # A dash that cannot be made out might have hit anything.
            confidence = min(confidence, CERTAIN - 0.02)
        return dashes, confidence if start.archer or len(dashes) > 1 else 0.8 * confidence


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
