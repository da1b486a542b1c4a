"""The circles of the rule card."""

import math
from collections import defaultdict
from collections.abc import Iterable

from rules.house import Kind


def reach_circles(kinds: Iterable[Kind]) -> dict[float, dict[str, list[str]]]:
    """For each radius in millimetres, the smallest first: who moves that far, and who reaches that far."""
    circles: defaultdict[float, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for kind in kinds:
        for what, radius_mm in (("Move", kind.move_mm), ("Reach", kind.reach_mm)):
            if 0 < radius_mm < math.inf:
                circles[radius_mm][what].append(kind.title)
    return {radius_mm: dict(circles[radius_mm]) for radius_mm in sorted(circles)}
