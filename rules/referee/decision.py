"""What the referee makes of one photo."""

from dataclasses import dataclass
from enum import StrEnum

from rules.battle import Refusal
from rules.record import Record, Step
from rules.referee.questions import Question
from rules.referee.rulings import MarkRuling


class PhotoStatus(StrEnum):
    """How a photo, an answer or a correction ended. The codes are public."""

    SET_UP = "set_up"
    REDRAW = "redraw"
    PLAYED = "played"
    REFUSED = "refused"
    NOTHING_NEW = "nothing_new"
    STILL_DRAWING = "still_drawing"
    RETAKE = "retake"
    QUESTION = "question"
    DROPPED = "dropped"
    MENDED = "mended"
    ASKED = "asked"


_KEPT = (PhotoStatus.SET_UP, PhotoStatus.PLAYED, PhotoStatus.REFUSED, PhotoStatus.MENDED)


@dataclass(frozen=True)
class InkedTurn:
    """A turn that was read from a photo."""

    step: Step
    ruling: MarkRuling | None  # for an X or an arrow: its hits, margin and doubt


@dataclass(frozen=True)
class Decision:
    """What the referee made of one photo. `record` is the battle after it, and counts if `keeps_photo`."""

    status: PhotoStatus
    record: Record | None = None
    turns: tuple[InkedTurn, ...] = ()
    messages: tuple[str, ...] = ()  # what the players must do, beyond the story of the turns
    refusals: tuple[Refusal, ...] = ()
    asked: tuple[Question, ...] = ()

    @property
    def keeps_photo(self) -> bool:
        """Whether the next photo is laid on this one. If not, its ink will be new again."""
        return self.status in _KEPT
