"""Who sent the change that is being made. The web app sets it for each request."""

from contextvars import ContextVar
from dataclasses import dataclass
from enum import StrEnum

from rules.sheet import Side


class Party(StrEnum):
    """Who can change a battle. The codes are public."""

    SOUTH = "south"
    NORTH = "north"
    TEACHER = "teacher"
    SHARED = "shared"  # a device that plays both sides

    @property
    def seat(self) -> Side | None:
        return Side(self.value) if self in (Party.SOUTH, Party.NORTH) else None


@dataclass(frozen=True)
class Sender:
    party: Party | None = None  # None where fair play does not hold
    from_page: bool = False


_UNKNOWN = Sender()
SENDER: ContextVar[Sender] = ContextVar("sender", default=_UNKNOWN)
