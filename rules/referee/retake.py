"""Asks for another photo when a ruling hangs on how the sheet was bent in this one."""

from collections.abc import Sequence

from rules.referee.decision import InkedTurn
from rules.referee.questions import Dialogue, Region, Topic

_ANSWERS = {"rule": "Rule on this photo", "retake": "Take another photo"}


def wants_retake(dialogue: Dialogue, turns: Sequence[InkedTurn], way_to_settle: str | None) -> bool:
    """Whether the players will let another photo decide. A ruling that is clear anyway asks nothing."""
    loose = [turn.ruling.mark for turn in turns if turn.ruling and turn.ruling.hangs_on_loose_fit]
    if not (loose and way_to_settle):
        return False
    text = f"So close that this photo cannot tell! {way_to_settle}, and take another."
    return dialogue.ask(Topic.RETAKE, text, _ANSWERS, Region(loose[0].tip)) == "retake"
