"""The one entry for a battle's photo: what it is for, and what it adds to the record."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.record import Mend, Record
from rules.referee.decision import Decision, PhotoStatus
from rules.referee.fresh_sheet import carry_over
from rules.referee.manual_hits import referee_after_manual_hits
from rules.referee.observed import Change, SeenSheet
from rules.referee.one_army import EMPTY_HALF
from rules.referee.questions import Dialogue, Question, Topic, run_until_question
from rules.referee.setup import MustRedraw, SetupOptions, start_from_sheet
from rules.referee.turns import Robot
from rules.sheet import Side

_HALVES = {"bottom": "The bottom half is mine", "top": "The top half is mine"}


class Purpose(StrEnum):
    """What a photo is for. The codes are public."""

    SETUP = "setup"
    MIDWAY = "midway"
    TURN = "turn"
    FRESH_SHEET = "fresh_sheet"

    @property
    def starts_battle(self) -> bool:
        return self in (Purpose.SETUP, Purpose.MIDWAY)


class WrongPurpose(ValueError):
    """A photo that the battle is not ready for, or is past. The message says what to do."""


@dataclass(frozen=True)
class Terms:
    """All that a decision needs besides the record and the photo."""

    setup: SetupOptions
    robot: Robot | None = None
    ask_half: bool = False  # whether the south player says which half of a set-up is theirs
    last_photo_turn: int = 0  # the length of the log when the last photo was taken


def may_set_up_again(record: Record, *, against_robot: bool) -> bool:
    """Whether no person has played yet. The Robot opens at once, before anyone could check the reading."""
    if not (against_robot and record.setup.first is EMPTY_HALF):
        return not record.begun
    return sum(not isinstance(entry.item, Mend) for entry in record.entries) <= 1


def purpose_for(
    record: Record | None, asked: Purpose | None, has_last_ink: bool, *, against_robot: bool = False
) -> Purpose:
    """What the next photo is for, given what the players `asked` it to be. Raises WrongPurpose."""
    purpose = asked or (Purpose.TURN if record else Purpose.SETUP)
    if purpose.starts_battle and record and not may_set_up_again(record, against_robot=against_robot):
        raise WrongPurpose(
            "Turns have been played, so the set-up stands. "
            "Drag its pieces to mend them, or carry on, on a fresh sheet."
        )
    if not (purpose.starts_battle or record):
        raise WrongPurpose("The battle is not set up yet. Take a photo of both armies first.")
    return purpose if purpose.starts_battle or has_last_ink else Purpose.FRESH_SHEET


def took_top_half(purpose: Purpose, answers: Sequence[str]) -> bool:
    """Whether the sheet is to be turned round, so that a player's side and seat key never change."""
    return purpose.starts_battle and "top" in answers[:1]


def decide(
    record: Record | None,
    seen: SeenSheet | Change,
    purpose: Purpose,
    terms: Terms,
    answers: Sequence[str] = (),
) -> Decision | Question:
    """Referees what was seen in a photo, or gives the next question. It is pure. Raises BadAnswer.

    Once the players `took_top_half`, `seen` must be the sheet turned round.
    """
    if isinstance(seen, Change):
        assert record
        return referee_after_manual_hits(record, terms.last_photo_turn, seen, answers, terms.robot)
    if record and purpose is Purpose.FRESH_SHEET:
        agreed = carry_over(record, seen, answers)
    else:
        agreed = run_until_question(lambda dialogue: _start(dialogue, seen, purpose, terms), answers)
    if isinstance(agreed, MustRedraw):
        return Decision(PhotoStatus.REDRAW, messages=(agreed.message,))
    return Decision(PhotoStatus.SET_UP, agreed) if isinstance(agreed, Record) else agreed


def _start(
    dialogue: Dialogue, sheet: SeenSheet, purpose: Purpose, terms: Terms
) -> Record | MustRedraw | Question:
    options = replace(terms.setup, midway=True) if purpose is Purpose.MIDWAY else terms.setup
    if terms.ask_half:
        south, north = (options.players.name(side) for side in (Side.SOUTH, Side.NORTH))
        dialogue.ask(Topic.HALF, f"{south}, tap your half. {north} gets the other.", _HALVES)
    return start_from_sheet(sheet, options, dialogue.unused_answers)
