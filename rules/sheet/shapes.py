"""The shapes that pieces and marks come down to, and the gaps between them."""

from collections.abc import Iterable
from dataclasses import dataclass

import shapely

from rules.sheet.frame import Point, Polyline


@dataclass(frozen=True)
class Shape:
    """Everything within `radius_mm` of a point, some lines or a filled outline. Round edges stay exact."""

    core: shapely.Geometry
    radius_mm: float = 0.0

    def gap_mm(self, other: "Shape") -> float:
        """The clear paper between two shapes; zero or less when they touch."""
        return float(shapely.distance(self.core, other.core)) - self.radius_mm - other.radius_mm

    def overlap_mm(self, other: "Shape") -> float:
        """About how far two touching shapes must slide to come apart."""
        if not shapely.intersects(self.core, other.core):
            return -self.gap_mm(other)
        # A shape leaves a filled outline by its rim; crossed lines part when the nearest end slips off.
        pairs = [(other, self)] if shapely.get_dimensions(other.core) == 2 else [(other, self), (self, other)]
        escapes = [
            float(shapely.distance(one.core.boundary, two.core))
            for one, two in pairs
            if not one.core.boundary.is_empty
        ]
        return self.radius_mm + other.radius_mm + min(escapes, default=0.0)


def disc(centre: Point, radius_mm: float) -> Shape:
    return Shape(shapely.Point(centre), radius_mm)


def lines(polylines: Iterable[Polyline], radius_mm: float = 0.0) -> Shape:
    """One or more polylines. A polyline of a single point is a dot."""
    drawn = [line * 2 if len(line) == 1 else line for line in polylines if line]
    return Shape(shapely.MultiLineString(drawn), radius_mm)


def filled(outline: Polyline) -> Shape:
    return Shape(shapely.Polygon(outline))
