"""What a `Referee` tells of a photo or a declaration. These types are public."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from rules.referee.questions import Question
from vision.report.result import Mark, Px, SideName


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One player's turn. Its pixels are those of the photo that it was read from."""

    action: str  # attack, shoot, move, throw, heal, base or pass
    side: SideName
    by: str | None  # the soldier's id
    text: str
    sure: bool  # False for a close call, or if it hangs on a question
    mark: Mark | None = None  # of an attack or a shot
    px: Px | None = None  # where a soldier moved to, or a mine was thrown


@dataclass(frozen=True, kw_only=True)
class Survivor:
    """A living soldier."""

    px: Px  # his head, in the latest photo
    life: int
    id: str
    side: SideName
    kind: str
    name: str  # such as "the top Knight 2"


@dataclass(frozen=True, kw_only=True)
class Report:
    """What came of a photo or a declaration."""

    status: str  # set_up, carried_over, played, refused, nothing_new or still_drawing
    turns: tuple[Turn, ...] = ()
    story: tuple[str, ...] = ()  # all that was added to the log, in sentences
    messages: tuple[str, ...] = ()  # what the players must do
    paperwork: tuple[str, ...] = ()  # what they should write on the paper
    refused: tuple[tuple[str, str], ...] = ()  # the reason and message for each turn that the rules refused
    questions: tuple[Question, ...] = ()  # those that were answered or assumed

    def as_json(self) -> dict[str, Any]:
        """What `foldwar referee --json` prints for it: the last turn, with any others under `earlier`."""
        *earlier, last = [*map(_turn_json, self.turns)] or [{"action": "none", "sure": not self.questions}]
        fields = last | {
            "status": self.status,
            "earlier": earlier,
            "messages": self.messages,
            "refused": [{"reason": reason, "message": message} for reason, message in self.refused],
            "questions": [asdict(question) for question in self.questions],
        }
        plain: dict[str, Any] = json.loads(json.dumps(fields))
        return plain


def _turn_json(turn: Turn) -> dict[str, Any]:
    fields: dict[str, Any] = {"action": turn.action, "by": turn.by, "side": turn.side}
    if turn.mark:
        fields |= asdict(turn.mark)
    elif turn.px:
        fields["to_px" if turn.action == "move" else "px"] = turn.px
    return fields | {"sure": turn.sure, "text": turn.text}
