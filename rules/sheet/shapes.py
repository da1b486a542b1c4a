"""The shapes that pieces and marks come down to, and the gaps between them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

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


class Box(NamedTuple):
    """An upright rectangle round something: a cheap way to see that two things are far apart."""

    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )


def box(points: Iterable[Point], radius_mm: float = 0.0) -> Box:
    """The smallest box round the points, widened by the radius."""
    xs, ys = zip(*points, strict=True)
    return Box(min(xs) - radius_mm, min(ys) - radius_mm, max(xs) + radius_mm, max(ys) + radius_mm)


def disc(centre: Point, radius_mm: float) -> Shape:
    """A point, widened by the radius."""
    return Shape(shapely.points(centre), radius_mm)


def lines(polylines: Iterable[Polyline], radius_mm: float = 0.0) -> Shape:
    """One or more polylines. A polyline of a single point is a dot."""
    drawn = [line * 2 if len(line) == 1 else line for line in polylines if line]
    if not drawn:
        return Shape(shapely.MultiLineString(), radius_mm)
    # One call for all the strokes is several times quicker than MultiLineString's one for each.
    owners = [number for number, line in enumerate(drawn) for _ in line]
    strokes = shapely.linestrings([point for line in drawn for point in line], indices=owners)
    return Shape(shapely.multilinestrings(strokes), radius_mm)


def filled(outline: Polyline) -> Shape:
    """An outline with all that is inside it."""
    return Shape(shapely.Polygon(outline))
