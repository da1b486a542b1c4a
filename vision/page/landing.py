"""How far a landing may be from where a photo puts it, and what would narrow that."""

from collections.abc import Sequence

import numpy as np

from rules.sheet import Cross, Mark
from vision.arrays import Array, Points
from vision.page.fold.bends import Kind
from vision.page.page import Page

# An error is given for 19 landings in 20. For an exact model that is this many standard deviations.
_DEVIATIONS = 1.73
# Paper that ripples along its edges also bends, inside, in ways that the model lacks; so does wavy paper.
_DEVIATIONS_A_RIPPLE_MM, _DEVIATIONS_A_WAVE = 2.2, 0.5
# Where less of the edge than this fits, each missing tenth adds this much.
_WHOLE_EDGE_SHARE, _LOST_TENTH_MM = 0.88, 0.9
# Three sides fit well enough, but the fourth may be anywhere if less than this share of it was found.
_UNSEEN_SIDE_SHARE, _UNSEEN_SIDE_MM = 0.2, 3.0
# How exactly the middle of a mark, and the outline of what it hits, are read.
_INK_MM = 0.45
# Limbs and dashes are not traced exactly enough to be sure of a narrower margin.
_NARROWEST_ERROR_MM, _WIDEST_ERROR_MM = 0.95, 25.0
# From this tangent up, the camera's slant is the likeliest cause of a loose fit.
_STEEP_SLANT = 0.3
FOLD = np.array([1.0, -1.0])
# Where soldiers and marks usually are, as shares of the south half.
_USUAL_SHARES = np.array([[-0.6, 0.2], [0, 0.2], [0.6, 0.2], [-0.6, 0.55], [0, 0.55], [0.6, 0.55]])


def fold_errors(page: Page, points_mm: Points) -> Array:
    """(n, 2, 2) for (n, 2) points: how far the sheet's shape may move each landing, in squared millimetres.

    Each is a covariance, scaled so that the root of its trace holds 19 landings in 20.
    """
    fit = page.fit
    both_mm = page.to_model_mm(np.vstack([points_mm, points_mm * FOLD]))
    marks, landings = np.split(fit.model.ink_mm(fit.model.places(both_mm))[1], 2)
    slopes = (marks * FOLD[:, None] - landings) * page.scale
    deviations = (
        _DEVIATIONS
        + _DEVIATIONS_A_RIPPLE_MM * fit.residual_mm
        + _DEVIATIONS_A_WAVE * fit.belief.size_of(Kind.WAVE)
    )
    lost_mm = max(_WHOLE_EDGE_SHARE - fit.edge_share, 0) * 10 * _LOST_TENTH_MM
    if fit.weakest_side_share < _UNSEEN_SIDE_SHARE:
        lost_mm = max(lost_mm, _UNSEEN_SIDE_MM)
    unexplained = (lost_mm**2 + fit.outline_doubt_mm**2) / 2 * np.eye(2)
    return deviations**2 * slopes @ fit.belief.covariance @ slopes.transpose(0, 2, 1) + unexplained


def error_mm(errors: Array) -> float:
    """The error of a mark whose points have these `fold_errors`."""
    squared = np.trace(errors, axis1=1, axis2=2).mean() + _INK_MM**2
    return round(float(np.clip(np.sqrt(squared), _NARROWEST_ERROR_MM, _WIDEST_ERROR_MM)), 2)


def mark_points_mm(mark: Mark) -> Points:
    """The middle of an X, or the ends of an arrow's dashes."""
    if isinstance(mark, Cross):
        return np.array([mark.at], float)
    return np.array([end for dash in mark.dashes for end in (dash[0], dash[-1])], float)


def mark_errors_mm(page: Page, marks: Sequence[Mark]) -> list[float]:
    """How far each mark may land from where the page puts it, 19 times in 20."""
    if not marks:
        return []
    points_mm = [mark_points_mm(mark) for mark in marks]
    ends = np.cumsum([len(points) for points in points_mm])
    return [error_mm(errors) for errors in np.split(fold_errors(page, np.vstack(points_mm)), ends[:-1])]


def usual_error_mm(page: Page) -> float:
    """The same, for a mark in a usual place."""
    return error_mm(fold_errors(page, _USUAL_SHARES * page.corners_mm[2]))


def way_to_settle(page: Page) -> str:
    """The one thing that would most tighten a loose fit."""
    camera_mm = page.fit.model.camera_mm
    if page.corners_cut_off and page.fit.edge_share < _WHOLE_EDGE_SHARE:
        return "Get all four corners in the picture"
    if not page.crease_seen or (page.fit.is_scan and not page.fit.crease_drawn):
        return "Draw a line over the crease"
    if page.fit.outline_doubt_mm or page.is_doubtful:
        return "Lay the sheet by itself on a plain, darker table"
    if np.hypot(*camera_mm[:2]) > _STEEP_SLANT * abs(camera_mm[2]):
        return "Hold the camera straight above"
    return "Smooth the sheet flat"
