"""Keeps pages quick that draw the same small things many times over."""

from collections.abc import Callable
from functools import lru_cache

_RESULTS_KEPT = 1000  # for each macro: enough for every soldier of a club's round


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """The macro, run once for each set of arguments. They must be hashable, and all that it depends on."""
    return lru_cache(_RESULTS_KEPT)(macro)
