"""The round's clock. Times are seconds since 1970, and are given to it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clock:
    """A round's clock.

    It had `left_s` to go at `started_s`, which is None while it is paused. Its fields are stored.
    """

    left_s: float
    started_s: float | None = None

    @property
    def running(self) -> bool:
        return self.started_s is not None

    def left_at(self, now_s: float) -> float:
        return max(0.0, self.left_s - (0 if self.started_s is None else now_s - self.started_s))

    def paused(self, now_s: float) -> "Clock":
        return Clock(self.left_at(now_s))

    def resumed(self, now_s: float) -> "Clock":
        return Clock(self.left_at(now_s), now_s)

    def extended(self, now_s: float, more_s: float) -> "Clock":
        return Clock(self.left_at(now_s) + more_s, now_s if self.running else None)
