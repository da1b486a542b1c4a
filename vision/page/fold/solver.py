"""Finds the model that best explains the cues, and how well they pin it down.

This is Gauss-Newton on the normal equations. `scipy.optimize.least_squares` factors the whole Jacobian at
every step, which alone takes longer than all of a step here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
from scipy.linalg import lapack

from vision.arrays import Array
from vision.page.fold.bends import Kind
from vision.page.fold.model import Model, Parameter

# The spread of something that a cue knows nothing of.
ANY_MM = 10.0
# How far paper seems to stretch, as a share, in each way that the model measures.
_STRETCH = 5e-5
# How much larger or smaller than usual each kind of bend may be, as one standard deviation of a logarithm.
_LOG_SIZE_SPREADS = {Kind.SPRING: 1.0, Kind.WAVE: 1.0}
_SIZE_RANGE, _RESIZE_GAIN = (0.02, 8.0), 1.5
# Most people fold edge to edge and a few are far off, so the crease's place has Student's t as its prior.
_CREASE_PLACE, _CREASE_FREEDOM = [Parameter.CREASE_OFFSET, Parameter.CREASE_ANGLE], 2.0
# A shorter lens explains the same edges with smaller bends, so the likeliest fit has too short a one.
# This takes that back, for each bend that the photo measures.
_LENS_BIAS = 0.5
# A miss of this many standard deviations counts for half: a finger, a dog-ear, ink on the edge.
_OUTLIER = 2.0
# On something that is no sheet at all, a full step can fly off.
_LONGEST_STEP = 0.35
# The logarithm of each standard paper's long side over its short, its spread, and how common it is:
# the A sizes, Letter, notebook paper, half Letter, Legal and anything else.
_SHAPES = np.array(
    [
        (np.log(1.414), 0.002, 0.5),
        (np.log(1.294), 0.002, 0.25),
        (np.log(1.3125), 0.004, 0.1),
        (np.log(1.545), 0.004, 0.02),
        (np.log(1.647), 0.002, 0.02),
        (np.log(1.35), 0.2, 0.05),
    ]
)
# The shape of bent paper is less well known than the fit says, by about this factor in its variance.
_SHAPE_DOUBT = 3.0


@dataclass(frozen=True)
class Misses:
    """How far the model is from each of n things that were seen, in millimetres."""

    mm: Array
    by_parameter: Array  # (n, parameters)
    weights: Array  # from 0 to 1: how clearly each was seen
    spread_mm: float | Array  # the standard deviation of a clear one
    # (n, k): misses that the cue explains by itself, such as a line's bow, at one standard deviation.
    own: Array | None = None


class Cue(Protocol):
    """Something seen in the photo that the model must explain."""

    def misses(self, model: Model) -> Misses: ...


@dataclass(frozen=True)
class Belief:
    """A model, and the normal distribution of its parameters before and after looking."""

    model: Model
    usual: Array
    spreads: Array
    sizes: Array  # for each parameter, what its usual spread is multiplied by on this sheet
    covariance: Array
    standard_shape: bool = False  # whether to expect paper of a standard shape

    @classmethod
    def before_looking(cls, model: Model, usual: Array, spreads: Array) -> "Belief":
        sizes = np.ones(len(usual))
        # It starts wide, or a crease far from the middle would be explained by bending the sheet.
        sizes[_CREASE_PLACE] = 6
        return cls(model, usual, spreads, sizes, np.diag((spreads * sizes) ** 2))

    def size_of(self, kind: Kind) -> float:
        """How large this kind of bend is on this sheet, against the usual."""
        return float(self.sizes[Parameter.BENDS :][self.model.bends.kinds == kind][0])


def improved(
    belief: Belief, cues: Sequence[Cue], least_spread_mm: float = 0.0, resize: bool = True
) -> Belief:
    """Takes one step. While the model is still far off, `least_spread_mm` keeps it from ignoring the cues."""
    model, bends = belief.model, slice(Parameter.BENDS, None)
    equations = np.zeros((len(belief.usual), len(belief.usual) + 1))
    for cue in cues:
        equations += _normal_equations(cue.misses(model), least_spread_mm)
    curvature, pull = equations[:, :-1], equations[:, -1]
    allowed = _STRETCH * (1 + 10 * least_spread_mm)
    stretching = model.bent.stretch_by_bend.astype(float) / allowed
    curvature[bends, bends] += stretching.T @ stretching
    pull[bends] += stretching.T @ model.bent.stretch / allowed
    pull[Parameter.LOG_FOCAL] -= _LENS_BIAS * _measured(belief, belief.covariance)[bends].sum()
    step, covariance = _step(belief, curvature, pull)
    if resize:
        belief = replace(belief, sizes=_resized(belief, model.parameters + step, covariance))
        step, covariance = _step(belief, curvature, pull)
    if belief.standard_shape:
        step, covariance = _with_standard_shape(belief, step, covariance)
    step /= max(1.0, np.abs(step[: Parameter.CREASE_OFFSET]).max() / _LONGEST_STEP)
    return replace(belief, model=model.moved(step), covariance=covariance)


def disagreement(belief: Belief, cue: Cue) -> float:
    """A cue's typical miss in standard deviations, or that of what it explains by itself if that is more."""
    misses = cue.misses(belief.model)
    own = np.zeros((len(misses.mm), 1)) if misses.own is None else misses.own
    amounts = np.linalg.solve(*_own_equations(own, _trust(misses, 0.0), misses.mm))
    missed = np.median(np.abs(misses.mm - own @ amounts) / misses.spread_mm)
    return float(max(missed, np.sqrt(np.mean(amounts**2))))


def _trust(misses: Misses, least_spread_mm: float) -> Array:
    """One over the variance of each miss, and less for outliers."""
    variance = np.maximum(misses.spread_mm, least_spread_mm) ** 2
    if misses.own is None:
        return misses.weights / (variance + (misses.mm / _OUTLIER) ** 2)
    trust = misses.weights / variance
    for _ in range(3):
        left_mm = misses.mm - misses.own @ np.linalg.solve(*_own_equations(misses.own, trust, misses.mm))
        trust = misses.weights / (variance + (left_mm / _OUTLIER) ** 2)
    return trust


def _normal_equations(misses: Misses, least_spread_mm: float) -> Array:
    """The cost's curvature, with its slope as a last column, less what the cue explains by itself."""
    trust = _trust(misses, least_spread_mm)
    both = np.column_stack([misses.by_parameter, misses.mm])
    weighted = both * np.sqrt(trust)[:, None]
    equations = weighted.T @ weighted
    if misses.own is not None:
        curvature, pull = _own_equations(misses.own, trust, both)
        equations -= pull.T @ np.linalg.solve(curvature, pull)
    return equations[:-1]


def _own_equations(own: Array, trust: Array, missed: Array) -> tuple[Array, Array]:
    weighted = own.T * trust
    return weighted @ own + np.eye(own.shape[1]), weighted @ missed


def _step(belief: Belief, curvature: Array, pull: Array) -> tuple[Array, Array]:
    """The best change of the parameters, and their covariance."""
    prior = (belief.spreads * belief.sizes) ** -2.0
    factor, failed = lapack.dpotrf(curvature + np.diag(prior))
    if failed:
        raise np.linalg.LinAlgError("The fit has no solution.")
    inverse, _ = lapack.dtrtri(factor)
    covariance = inverse @ inverse.T
    return -covariance @ (pull + prior * (belief.model.parameters - belief.usual)), covariance


def _measured(belief: Belief, covariance: Array) -> Array:
    """For each parameter, from 0 to 1: how much of its variance the photo took away."""
    return 1 - np.diag(covariance) / (belief.spreads * belief.sizes) ** 2


def _resized(belief: Belief, parameters: Array, covariance: Array) -> Array:
    """How large each kind of bend is on this sheet: a flat sheet is then trusted, and a crumpled one is not.

    This is MacKay's rule, with a log-normal prior that holds where the photo says nothing.
    """
    sizes = belief.sizes.copy()
    for kind, log_spread in _LOG_SIZE_SPREADS.items():
        which = Parameter.BENDS + np.flatnonzero(belief.model.bends.kinds == kind)
        spreads, size = belief.spreads[which] * sizes[which], sizes[which[0]]
        measured = _measured(belief, covariance)[which].sum()
        squared = np.sum((parameters[which] / spreads) ** 2)
        change = (squared - measured - np.log(size) / log_spread**2) / (squared + measured + log_spread**-2)
        sizes[which] = np.clip(size * np.exp(_RESIZE_GAIN * change), *_SIZE_RANGE)
    at = _CREASE_PLACE
    squared = (parameters[at] ** 2 + covariance[at, at]) / belief.spreads[at] ** 2
    sizes[at] = np.sqrt((_CREASE_FREEDOM + squared) / (_CREASE_FREEDOM + 1))
    return sizes


def _with_standard_shape(belief: Belief, step: Array, covariance: Array) -> tuple[Array, Array]:
    """Draws the paper's shape to the standard ones that it could be, which pins down the slant."""
    at = Parameter.LOG_ASPECT
    found, variance = belief.model.parameters[at] + step[at], covariance[at, at]
    standard, spreads, shares = _SHAPES.T
    variances = variance + spreads**2
    apart = np.sign(found) * standard - found
    doubts = _SHAPE_DOUBT * variance + spreads**2
    chances = shares * np.exp(-(apart**2) / doubts / 2) / np.sqrt(doubts) + 1e-300
    chances /= chances.sum()
    shifts = apart * variance / variances
    shift = chances @ shifts
    left = chances @ (variance * spreads**2 / variances + (shifts - shift) ** 2)
    gain = covariance[at] / variance
    return step + gain * shift, covariance + np.outer(gain, gain) * (left - variance)
