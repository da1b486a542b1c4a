"""Referees a battle from its photos, one at a time, and lays each turn back on its photo."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from rules.battle import Move, Throw
from rules.record import Record, story
from rules.referee.fresh_sheet import carry_over
from rules.referee.questions import Question, answer_all
from rules.referee.setup import MustRedraw, SetupOptions, start_from_sheet
from rules.referee.turns import InkedTurn, RefereedPhoto, referee
from vision.battle_photo import fresh_reading
from vision.change import Snapshot, compare_with_last, snapshot_of
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import Page, find_page
from vision.read.sheet import read_photo
from vision.report.scoring import mark_result, to_photo_px

Answerer = Callable[[Question, Page], str]


@dataclass
class Table:
    """A battle under way: its record, and the last photo that added to it."""

    record: Record
    last: Snapshot
    page: Page = field(repr=False)  # of the latest photo that could be read

    @classmethod
    def set_up(
        cls, photo: Photo, terms: SetupOptions, paper_mm: tuple[float, float] | None, answer: Answerer
    ) -> "Table":
        reading = read_photo(photo, terms.rules, paper_mm)
        record = answer_all(
            partial(start_from_sheet, reading.sheet, terms), lambda question: answer(question, reading.page)
        )
        return cls(_agreed(record), snapshot_of(reading), reading.page)

    def look(self, photo: Photo, answer: Answerer) -> RefereedPhoto:
        """Raises Unreadable, and changes nothing, if the photo is not fit to rule on."""
        look = compare_with_last(find_page(photo), self.last, self.record.battle)
        outcome: RefereedPhoto = answer_all(
            partial(referee, self.record, look.change), lambda question: answer(question, look.page)
        )
        self.record, self.page = outcome.record, look.page
        if outcome.keeps_photo:
            self.last = look.snapshot
        return outcome

    def carry_over(self, photo: Photo, answer: Answerer) -> None:
        reading = fresh_reading(photo, self.record)
        record = answer_all(
            partial(carry_over, self.record, reading.sheet), lambda question: answer(question, reading.page)
        )
        self.record, self.last, self.page = _agreed(record), snapshot_of(reading), reading.page


def outcome_json(outcome: RefereedPhoto, page: Page) -> dict[str, Any]:
    """A photo's last turn; those of forgotten photos are under `earlier`."""
    *earlier, last = [_turn_json(outcome, turn, page) for turn in outcome.turns] or [
        {"action": "none", "sure": not outcome.asked}
    ]
    return last | {
        "status": outcome.status,
        "earlier": earlier,
        "messages": outcome.messages,
        "refused": [{"reason": each.reason, "message": each.message} for each in outcome.refusals],
        "questions": [asdict(question) for question in outcome.asked],
    }


def soldiers_json(table: Table) -> list[dict[str, Any]]:
    return [
        {
            "px": to_photo_px(table.page, [soldier.figure.head])[0],
            "life": soldier.life,
            "id": soldier.id,
            "side": soldier.side,
            "kind": soldier.kind.name,
        }
        for soldier in table.record.battle.soldiers
        if soldier.life
    ]


def _agreed(record: Record | MustRedraw) -> Record:
    if isinstance(record, MustRedraw):
        raise Unreadable("redraw", record.message)
    return record


def _turn_json(outcome: RefereedPhoto, turn: InkedTurn, page: Page) -> dict[str, Any]:
    step, sure = turn.step, not outcome.asked
    fields: dict[str, Any] = {
        "action": step.action.do,
        "by": getattr(step.action, "by", None),
        "side": step.ruling.side,
    }
    if turn.ruling:
        names = {name: step.before.name_of(name) for name in step.before.pieces_by_id()}
        fields |= asdict(mark_result(page, turn.ruling, names))
        sure &= turn.ruling.sure
    elif isinstance(step.action, Move):
        fields["to_px"] = to_photo_px(page, [step.action.to])[0]
    elif isinstance(step.action, Throw):
        fields["px"] = to_photo_px(page, [step.action.at])[0]
    return fields | {"sure": sure, "text": " ".join(story(outcome.record)[step.turn - 1])}
