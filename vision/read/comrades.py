"""Weighs each soldier against his comrades. A player draws his army alike, and a doodle differently."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rules.referee.observed import CERTAIN, SeenPiece
from rules.sheet import Figure

_LEAST_COMRADES = 2
# The comrades have a habit if this share of them have it.
_HABIT_SHARE = 0.7
# A head is of another size if its log radius is further from theirs than their own spread and this.
_OTHER_SIZE = 0.2
# Heads this alike were traced round a coin, so another size breaks two habits.
_TRACED_SPREAD = 0.03
# What is left of a soldier's confidence when he breaks none of their habits, one, two, and more.
_KEPT = (1.0, 1.0, 0.62, 0.35)


def weigh_soldiers(soldiers: Sequence[SeenPiece]) -> list[SeenPiece]:
    """The soldiers, with less confidence in any that lacks his comrades' size, body, letter and life."""
    clear = [seen for seen in soldiers if seen.confidence >= CERTAIN and not seen.crossed_out]
    weighed = []
    for seen in soldiers:
        comrades = [other for other in clear if other is not seen and other.piece.side is seen.piece.side]
        judged = len(comrades) >= _LEAST_COMRADES and not seen.crossed_out
        broken = min(_habits_broken(seen, comrades), len(_KEPT) - 1) if judged else 0
        weighed.append(replace(seen, confidence=seen.confidence * _KEPT[broken]))
    return weighed


def _habits_broken(seen: SeenPiece, comrades: list[SeenPiece]) -> int:
    log_radius, *own = _traits(seen)
    log_radii, *theirs = np.transpose([_traits(comrade) for comrade in comrades])
    spread = np.median(abs(log_radii - np.median(log_radii)))
    other_size = abs(log_radius - np.median(log_radii)) > _OTHER_SIZE + 2 * spread
    lacks = sum(not has and have.mean() >= _HABIT_SHARE for has, have in zip(own, theirs, strict=True))
    return int(other_size) * (2 if spread < _TRACED_SPREAD else 1) + lacks


def _traits(seen: SeenPiece) -> tuple[float, bool, bool, bool]:
    figure = seen.piece
    assert isinstance(figure, Figure)
    return (
        np.log(figure.radius_mm),
        bool(figure.body and figure.legs),
        seen.letter is not None,
        seen.life is not None,
    )
