"""How a battle's two halves lie on each other, from all of its photos so far.

The battle's frame is that of its first photo, which may have been badly bent. The frame never changes, so
no ruling does. Each new mark is shifted instead, to the point whose mirror image is where it really lands.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from rules.referee.observed import BELIEVED, Change
from rules.sheet import Cross, Mark, Point
from vision.arrays import Array, Points
from vision.page import BattleFrame, Page
from vision.page.landing import FOLD, error_mm, fold_errors, mark_points_mm, way_to_settle

# Where shifts are kept, as shares of the south half. They change fastest beside the crease.
_ALONG, _AWAY = np.linspace(-1, 1, 9), np.array([0.02, 0.07, 0.14, 0.23, 0.35, 0.5, 0.65, 0.82, 1.0])
_NODES = np.stack(np.meshgrid(_ALONG, _AWAY, indexing="ij"), axis=-1)
# The error of a frame that was stored without one.
_UNKNOWN_MM = 4.0
# Every ruling would carry the first photo's mistakes, so its squared errors count this many times.
_FIRST_PHOTO_DOUBT = 2.5
# No photo is trusted further than this, which also keeps the errors invertible.
_LEAST_MM = 0.2
# On bare paper a photo is laid on the others by its own shape, so this share of its squared error remains.
_OWN_SHARE, _MOST_OWN_MM = 0.1, 1.0
# A photo from a slant this different errs differently, so joining it leaves this share of the squared error.
_OTHER_SLANT, _MOST_GAIN = 0.15, 0.7
# All photos share this much of their squared error, since the paper bends much the same way each time.
_SHARED_ERROR = 0.35
# In the pictures, ink this near a new mark moves with it.
_NEAR_MARK_MM = 14.0


@dataclass(frozen=True)
class Folding:
    """For a grid of points on the south half, the shift of a mark there and its error."""

    shifts_mm: Array  # (along, away, 2)
    errors: Array  # (along, away, 2, 2), as `fold_errors` gives them
    slant: tuple[float, float] = (0.0, 0.0)  # of the latest photo: the camera's x and y, over its height

    @classmethod
    def unknown(cls) -> Self:
        return cls(np.zeros_like(_NODES), np.tile(_UNKNOWN_MM**2 / 2 * np.eye(2), (*_NODES.shape[:2], 1, 1)))

    @classmethod
    def of_first_photo(cls, page: Page) -> Self:
        """What the photo that sets the frame shows, which is no shift at all."""
        seen = cls.seen_in(page)
        return replace(seen, errors=_FIRST_PHOTO_DOUBT * seen.errors)

    @classmethod
    def seen_in(cls, page: Page, better: Page | None = None) -> Self:
        """What one photo shows, laid in the battle's frame. `better` is a closer fit of the same photo."""
        nodes_mm = (_NODES * _half_sides_mm(page.corners_mm)).reshape(-1, 2)
        both_mm = np.vstack([nodes_mm, nodes_mm * FOLD])
        best, seen_mm = better or page, page.to_model_mm(both_mm)
        if better:
            places = page.fit.model.places(seen_mm)
            seen_mm, _ = better.fit.model.ink_mm(places, page.fit.model.to_px(places))
        south_mm, north_mm = np.split(seen_mm * page.scale, 2)
        # The photo may show the sheet turned round, or in a mirror.
        signs = np.sign(np.sum(south_mm * nodes_mm, axis=0))
        errors = fold_errors(replace(page, fit=best.fit), nodes_mm) * np.outer(signs * FOLD, signs * FOLD)
        errors += _LEAST_MM**2 * np.eye(2)
        shifts_mm = (south_mm - north_mm * FOLD) * signs
        camera_mm = best.fit.model.camera_mm
        east, south = camera_mm[:2] * signs / abs(camera_mm[2])
        return cls(shifts_mm.reshape(_NODES.shape), errors.reshape(*_NODES.shape, 2), (east, south))

    def joined(self, other: "Folding") -> "Folding":
        """What both say together.

        This is covariance intersection. Photos from one angle share their error, so many are no surer than
        one. But a good photo outweighs any number of poor ones, and two angles each settle one direction.
        """
        ours, theirs = (np.trace(each.errors, axis1=2, axis2=3)[..., None, None] for each in (self, other))
        share = theirs / (ours + theirs)
        old, new = share * np.linalg.inv(self.errors), (1 - share) * np.linalg.inv(other.errors)
        errors = np.linalg.inv(old + new)
        apart_mm = (other.shifts_mm - self.shifts_mm)[..., None]
        moved_mm = errors @ new @ apart_mm
        if math.dist(self.slant, other.slant) > _OTHER_SLANT:
            left = np.trace(errors, axis1=2, axis2=3)[..., None, None]
            errors = errors * np.clip(_SHARED_ERROR * theirs / left, _MOST_GAIN, 1)
        # If they disagree by more than their errors allow, one of them is worse than it seemed.
        squared = np.sum(apart_mm**2, axis=2, keepdims=True) + 1e-9
        weight = np.clip(np.sum(moved_mm * apart_mm, axis=2, keepdims=True) / squared, 0, 1)
        doubt = 4 * weight * (1 - weight) * np.maximum(1 - (ours + theirs) / 2 / squared, 0)
        return Folding(
            self.shifts_mm + moved_mm[..., 0],
            errors + doubt * apart_mm * apart_mm.swapaxes(2, 3),
            other.slant,
        )

    def turned_round(self) -> "Folding":
        """The same, with the other half as north."""
        return Folding(
            self.shifts_mm[::-1] * FOLD,
            self.errors[::-1] * np.outer(FOLD, FOLD),
            (-self.slant[0], -self.slant[1]),
        )

    def at(self, points_mm: Points, corners_mm: Points) -> tuple[Points, Array]:
        """The (n, 2) shifts and (n, 2, 2) errors of marks at these points, on either half."""
        is_north = points_mm[:, 1:] < 0
        shares = np.where(is_north, points_mm * FOLD, points_mm) / _half_sides_mm(corners_mm)
        shares = np.clip(shares, _NODES[0, 0], _NODES[-1, -1])
        shifts_mm, errors = (
            RegularGridInterpolator((_ALONG, _AWAY), grid)(shares) for grid in (self.shifts_mm, self.errors)
        )
        return np.where(is_north, -shifts_mm * FOLD, shifts_mm), errors

    def as_json(self) -> dict[str, Any]:
        return {
            "shifts_mm": self.shifts_mm.round(2).tolist(),
            "errors": self.errors.round(3).tolist(),
            "slant": np.round(self.slant, 2).tolist(),
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any] | None) -> Self:
        """Opens what `as_json` gave, or nothing. Damage raises ValueError, KeyError or TypeError."""
        if fields is None:
            return cls.unknown()
        shifts_mm = np.array(fields["shifts_mm"], float).reshape(_NODES.shape)
        errors = np.array(fields["errors"], float).reshape(*_NODES.shape, 2)
        if not (
            np.isfinite(shifts_mm).all()
            and np.isfinite(errors).all()
            and (np.linalg.eigvalsh(errors) > 0).all()
        ):
            raise ValueError("The folding is damaged.")
        east, south = map(float, fields["slant"])
        return cls(shifts_mm, errors, (east, south))


@dataclass(frozen=True)
class _ShiftedFrame(BattleFrame):
    """A frame in which the ink of some marks has moved with them, so that pictures show what was ruled."""

    inner: BattleFrame
    points_mm: Points  # where the marks are now
    shifts_mm: Points

    def to_page_mm(self, points_mm: Points) -> Points:
        return self.inner.to_page_mm(self.unshifted_mm(points_mm))

    def unshifted_mm(self, points_mm: Points) -> Points:
        """Where the ink at these points lies among the battle's older ink."""
        moved_mm, total = np.zeros_like(points_mm), np.zeros_like(points_mm[..., :1])
        for at_mm, shift_mm in zip(self.points_mm, self.shifts_mm, strict=True):
            nearness = np.exp(
                -np.sum((points_mm - at_mm) ** 2, axis=-1, keepdims=True) / _NEAR_MARK_MM**2 / 2
            )
            nearness *= points_mm[..., 1:] * at_mm[1] > 0
            moved_mm, total = moved_mm + nearness * shift_mm, total + nearness
        return points_mm - moved_mm / np.maximum(total, 1)


def with_landings(change: Change, page: Page, own: Folding, folding: Folding) -> tuple[Change, Page]:
    """The change with its marks shifted and their error set, and the page that shows them there.

    `own` is what this photo shows by itself, and `folding` what all the photos do.
    """
    if not (change.marks and page.frame):
        return change, page
    marks, drawn_mm, shifts_mm, errors_mm = [], [], [], []
    for seen in change.marks:
        points_mm = mark_points_mm(seen.mark)
        shifts, errors = folding.at(points_mm, page.corners_mm)
        # A mark stays on the half that it was drawn on.
        shifts[:, 1] = np.where((points_mm + shifts)[:, 1] * points_mm[:, 1] > 0, shifts[:, 1], 0)
        squared = np.trace(own.at(points_mm, page.corners_mm)[1], axis1=1, axis2=2).mean()
        errors_mm.append(error_mm(errors + min(_OWN_SHARE * squared, _MOST_OWN_MM**2) / 2 * np.eye(2)))
        marks.append(replace(seen, mark=_placed(seen.mark, points_mm + shifts)))
        if seen.confidence >= BELIEVED:
            drawn_mm += list(points_mm)
            shifts_mm += list(shifts)
    frame = _ShiftedFrame(
        page.corners_mm, page.frame.halves, page.frame, np.add(drawn_mm, shifts_mm), np.array(shifts_mm)
    )
    landed = replace(
        change,
        marks=tuple(marks),
        error_mm=max(errors_mm),
        way_to_settle=way_to_settle(replace(page, frame=None)),
    )
    return landed, replace(page, frame=frame)


def _placed(mark: Mark, points_mm: Points) -> Mark:
    """The mark with its `mark_points_mm` here."""
    points: list[Point] = [(round(x, 2), round(y, 2)) for x, y in points_mm.tolist()]
    if isinstance(mark, Cross):
        return Cross(points[0])
    return replace(mark, dashes=tuple(zip(points[::2], points[1::2], strict=True)))


def _half_sides_mm(corners_mm: Points) -> Points:
    return np.abs(corners_mm).mean(axis=0)
