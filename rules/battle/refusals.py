"""Why an action or a set-up is against the rules."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    """Why something is refused. The codes are public, and records store them."""

    OVER = "over"
    NOT_YOUR_TURN = "not_your_turn"
    DEAD = "dead"
    WRONG_KIND = "wrong_kind"
    HURT_ARM = "hurt_arm"
    LAME = "lame"
    TOO_FAR = "too_far"
    OFF_PAPER = "off_paper"
    ON_CREASE = "on_crease"
    BAD_TARGET = "bad_target"
    HEALED_TWICE = "healed_twice"
    NO_BASE = "no_base"
    BAD_FORT = "bad_fort"
    CANNOT_FIGHT = "cannot_fight"
    WRONG_ARMY = "wrong_army"

    WHO_STARTS = "who_starts"
    WRONG_HALF = "wrong_half"
    NO_DIRECTION = "no_direction"
    UNKNOWN_PIECE = "unknown_piece"
    UNKNOWN_KIND = "unknown_kind"
    BAD_LIFE = "bad_life"
    MALFORMED = "malformed"


# These are not breaches that players could overlook: there is no way to carry such an action out.
_IMPOSSIBLE = {
    Reason.WHO_STARTS,
    Reason.WRONG_HALF,
    Reason.NO_DIRECTION,
    Reason.UNKNOWN_PIECE,
    Reason.UNKNOWN_KIND,
    Reason.BAD_LIFE,
    Reason.MALFORMED,
}


@dataclass(frozen=True)
class Refusal:
    """A broken rule, with what to do. In a set-up, `piece` is the id of any piece at fault."""

    reason: Reason
    message: str
    piece: str | None = None

    @property
    def allowable(self) -> bool:
        """Whether the players may choose to go ahead anyway."""
        return self.reason not in _IMPOSSIBLE


class IllegalAction(ValueError):
    """An action that the rules refuse."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal


class IllegalSetup(ValueError):
    """A set-up that the rules refuse, with all its `problems`."""

    def __init__(self, problems: tuple[Refusal, ...]) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems
