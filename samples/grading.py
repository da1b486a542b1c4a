"""Grades a score against the truth of a generated photo."""

import math
import statistics
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import shapely

Json = dict[str, Any]

_NEAR_MM, _FORT_NEAR_MM = 3.0, 6.0


@dataclass
class Grades:
    """Sums over any number of photos."""

    counts: Counter[str] = field(default_factory=Counter)
    landing_errors_mm: list[float] = field(default_factory=list)

    def add(self, truth: Json, score: Json) -> None:
        """`score` is a line of `foldwar score --json`; a failure finds nothing."""
        px_per_mm = truth["px_per_mm"]
        for group in ("soldiers", "mines", "forts"):
            standing = [piece for piece in score.get(group, ()) if not piece["crossed_out"]]
            near_px = px_per_mm * (_FORT_NEAR_MM if group == "forts" else _NEAR_MM)
            pairs, invented = _paired(truth[group], standing, _apart_px, near_px)
            self.counts["pieces"] += len(invented)
            for true, read in pairs:
                self._count("pieces", read is not None)
                for figure, key in (("kinds", "kind"), ("lives", "life")):
                    if true.get(key) is not None:
                        self._count(figure, read is not None and read[key] == true[key])
                    elif key in true and read is not None:
                        self.counts.update(unwritten=1, made_up=read[key] is not None)
        pairs, invented = _paired(
            truth["marks"], score.get("marks", ()), _marks_apart_px, _NEAR_MM * px_per_mm
        )
        self.counts.update(rulings=len(invented), sure_wrong=sum(mark["sure"] for mark in invented))
        for true, read in pairs:
            self._add_mark(true, read, px_per_mm)

    def percent(self, figure: str) -> float | None:
        """The share of rulings, pieces, kinds or lives that is right, or that of one of the faults."""
        faults = {"sure_wrong": "rulings", "asks": "rulings", "made_up": "unwritten"}
        right, out_of = (figure, faults[figure]) if figure in faults else (f"{figure} right", figure)
        return 100 * self.counts[right] / self.counts[out_of] if self.counts[out_of] else None

    @property
    def landing_p95_mm(self) -> float | None:
        errors = sorted(self.landing_errors_mm)
        return errors[int(0.95 * (len(errors) - 1))] if errors else None

    def _add_mark(self, true: Json, read: Json | None, px_per_mm: float) -> None:
        right = read is not None and _same_hits(true["hits"], read["hits"], _FORT_NEAR_MM * px_per_mm)
        if read is not None:
            self.counts["sure_wrong"] += read["sure"] and not right
            if true["type"] == "cross":
                self.landing_errors_mm.append(math.dist(true["lands_px"], read["lands_px"]) / px_per_mm)
        # A close call must be found, but may be ruled either way.
        if read is None or not true["close"]:
            self._count("rulings", right)
            self.counts["asks"] += read is not None and not read["sure"]

    def _count(self, figure: str, right: bool) -> None:
        self.counts.update({figure: 1, f"{figure} right": right})


def _paired(
    truths: list[Json], reads: list[Json], apart: Callable[[Json, Json], float], limit: float
) -> tuple[list[tuple[Json, Json | None]], list[Json]]:
    """Each truth with its reading, nearest first, and the readings left over."""
    found: dict[int, int] = {}
    distances = [(apart(true, read), i, j) for i, true in enumerate(truths) for j, read in enumerate(reads)]
    for distance, i, j in sorted(distances):
        if distance <= limit and i not in found and j not in found.values():
            found[i] = j
    pairs = [(true, reads[found[i]] if i in found else None) for i, true in enumerate(truths)]
    return pairs, [read for j, read in enumerate(reads) if j not in found.values()]


def _apart_px(true: Json, read: Json) -> float:
    return math.dist(true["px"], read["px"])


def _marks_apart_px(true: Json, read: Json) -> float:
    if true["type"] != read["type"]:
        return math.inf
    if true["type"] == "cross":
        return _apart_px(true, read)
    dashes = shapely.MultiLineString(read["dashes_px"])
    return statistics.median_low(
        dashes.distance(shapely.LineString(dash).centroid) for dash in true["dashes_px"]
    )


def _same_hits(truths: list[Json], reads: list[Json], near_px: float) -> bool:
    def apart(true: Json, read: Json) -> float:
        return (
            _apart_px(true, read)
            if (true["what"], true["part"]) == (read["what"], read["part"])
            else math.inf
        )

    pairs, extra = _paired(truths, reads, apart, near_px)
    return not extra and all(read for _, read in pairs)
