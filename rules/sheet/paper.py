"""The edge of the paper."""

import math
from dataclasses import dataclass
from functools import cached_property

import shapely

from rules.sheet.frame import Point, Polyline

A4: Polyline = ((-105.0, -148.5), (105.0, -148.5), (105.0, 148.5), (-105.0, 148.5))


@dataclass(frozen=True)
class Paper:
    """A sheet's outline in the fold frame, for asking what lies on it."""

    outline: Polyline

    @cached_property
    def _filled(self) -> shapely.Geometry:
        return shapely.Polygon(self.outline)

    @cached_property
    def _edge(self) -> shapely.Geometry:
        return self._filled.exterior

    @property
    def is_folded_sheet(self) -> bool:
        """Whether the outline goes once round a sheet that lies on both sides of the crease."""
        heights = [y for _, y in self.outline]
        return len(heights) >= 3 and min(heights) < 0 < max(heights) and bool(self._filled.is_valid)

    def holds(self, centre: Point, radius_mm: float = 0.0) -> bool:
        """Whether a point, or the whole of a disc round it, is on the paper."""
        if not shapely.intersects_xy(self._filled, *centre):
            return False
        return not radius_mm or bool(shapely.distance(self._edge, shapely.points(centre)) >= radius_mm)

    def run_mm(self, start: Point, heading: Point) -> float:
        """How far a line goes along a unit vector before it meets the paper's edge or the crease."""
        (x, y), (dx, dy) = start, heading
        runs = []
        for (ax, ay), (bx, by) in zip(self.outline, (*self.outline[1:], self.outline[0]), strict=True):
            # The edge is crossed when its ends lie on either side of the line.
            off_a, off_b = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
            if off_a * off_b <= 0 and not math.isclose(off_a, off_b):
                share = off_a / (off_a - off_b)
                runs.append(dx * (ax + share * (bx - ax) - x) + dy * (ay + share * (by - ay) - y))
        # A line that starts off the paper may never meet it.
        to_edge = min((run for run in runs if run >= 0), default=0.0)
        return min(to_edge, -y / dy) if y * dy < 0 else to_edge
