"""Refereeing a battle from Python, a photo at a time."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, cast

from foldwar.photo_battle import PhotoBattle
from foldwar.report import Report, Survivor, Turn
from foldwar.whole_file import write_whole
from rules.battle import Base, Heal, Move, Pass, Throw
from rules.house import HouseRules, load_rules
from rules.record import Record, scoreboard, story, write_record
from rules.referee.decide import Purpose
from rules.referee.decision import Decision, InkedTurn, PhotoStatus
from rules.referee.paperwork import paperwork
from rules.referee.questions import Question, likeliest
from rules.referee.setup import SetupOptions
from rules.sheet import Side
from vision.battle_photo import BattlePhoto
from vision.decode import Photo, decode_page, file_bytes
from vision.errors import Unreadable
from vision.page import Page
from vision.read.scale import paper_size_mm
from vision.report import pictures
from vision.report.result import SideName
from vision.report.scoring import mark_result, to_photo_px


@dataclass(frozen=True)
class _Waiting:
    """A photo that is read, with the questions about it so far. The last has no answer yet."""

    photo: BattlePhoto
    questions: tuple[Question, ...]
    answers: tuple[str, ...]


class Referee:
    """Follows one battle: give it a photo of the armies, and then one after each turn.

    `rules` is a preset or a house-rules file, and `paper` a size such as "a4". With `assume`, it asks nothing
    and takes the likeliest answers. With `midway`, the first photo's lives stand as written.

    A photo that cannot be used raises `Unreadable`, and any other mistake `ValueError`. Neither changes
    the battle.
    """

    def __init__(
        self,
        rules: str | os.PathLike[str] | HouseRules = "classic",
        *,
        assume: bool = False,
        paper: str | tuple[float, float] | None = None,
        midway: bool = False,
    ) -> None:
        house_rules = rules if isinstance(rules, HouseRules) else load_rules(os.fspath(rules))
        paper_mm = paper_size_mm(paper) if isinstance(paper, str) else paper
        self._battle = PhotoBattle(SetupOptions(house_rules, midway=midway or None), paper_mm)
        self._assume = assume
        self._waiting: _Waiting | None = None

    def photo(
        self, photo: str | os.PathLike[str] | bytes | Photo, *, fresh_sheet: bool = False, page: int = 1
    ) -> Report | Question:
        """Referees a photo, given as a path or a file's bytes. It replaces one whose question is waiting.

        A `fresh_sheet` has every standing piece drawn again. `page` is a page of a PDF or TIFF.
        """
        if not isinstance(photo, Photo):
            photo = decode_page(photo if isinstance(photo, bytes) else file_bytes(Path(photo)), page)
        return self._decide(self._battle.read(photo, Purpose.FRESH_SHEET if fresh_sheet else None), (), ())

    def answer(self, key: str) -> Report | Question:
        """Answers the waiting question with the `key` of one of its `answers`."""
        waiting = self._require_question()
        return self._decide(waiting.photo, waiting.questions, (*waiting.answers, key))

    def heal(self, medic: str, patient: str) -> Report:
        """Declares that one soldier heals another. Each is given by his `id`."""
        return self._declare(Heal(medic, patient))

    def base(self, side: SideName | None = None) -> Report:
        """Declares "Base!". The `side` is needed only if nobody has started yet."""
        return self._declare(Base(side=Side(side) if side else None))

    def pass_turn(self, side: SideName | None = None) -> Report:
        """Declares a pass. The `side` is needed only if nobody has started yet."""
        return self._declare(Pass(side=Side(side) if side else None))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the battle's record, for `foldwar replay`. Raises OSError, and leaves any old file whole."""
        write_whole(Path(path), write_record(self._require_record()).encode())

    def question_picture(self) -> bytes:
        """A PNG of what the waiting question is about."""
        waiting = self._require_question()
        sheet = pictures.clean_sheet(waiting.photo.page)
        return pictures.encode(pictures.close_up(sheet, waiting.questions[-1].region), ".png")

    @property
    def question(self) -> Question | None:
        """The question that waits for an answer."""
        return self._waiting.questions[-1] if self._waiting else None

    @property
    def result(self) -> Literal["north", "south", "draw"] | None:
        """Who has won; None until the battle is over."""
        result = self._battle.record.battle.result if self._battle.record else None
        return result.value if result else None

    @property
    def to_play(self) -> SideName | None:
        """Whose turn it is; None before the first turn and after the last."""
        side = self._battle.record.battle.to_play if self._battle.record and not self.result else None
        return side.value if side else None

    @property
    def soldiers(self) -> tuple[Survivor, ...]:
        """The living soldiers."""
        if not (self._battle.record and self._battle.page):
            return ()
        battle, page = self._battle.record.battle, self._battle.page
        return tuple(
            Survivor(
                px=to_photo_px(page, [soldier.figure.head])[0],
                life=soldier.life,
                id=soldier.id,
                side=soldier.side.value,
                kind=soldier.kind.name,
                name=battle.name_of(soldier.id),
            )
            for soldier in battle.soldiers
            if soldier.life
        )

    @property
    def scoreboard(self) -> str:
        """Both armies and who is to play, in lines for a person."""
        return "\n".join(scoreboard(self._battle.record.battle)) if self._battle.record else ""

    def _decide(
        self, photo: BattlePhoto, asked: tuple[Question, ...], keys: tuple[str, ...]
    ) -> Report | Question:
        before = self._battle.record
        try:
            while isinstance(decision := self._battle.referee(photo, keys), Question):
                asked = (*asked, decision)
                if not self._assume:
                    self._waiting = _Waiting(photo, asked, keys)
                    return decision
                keys = (*keys, likeliest(decision))
        except Unreadable:
            self._waiting = None
            raise
        self._waiting = None
        notes = photo.notes if decision.keeps_photo else ()
        report = self._report(before, replace(decision, asked=asked, messages=(*decision.messages, *notes)))
        return replace(report, status="carried_over") if photo.purpose is Purpose.FRESH_SHEET else report

    def _declare(self, action: Heal | Base | Pass) -> Report:
        if self._waiting:
            raise ValueError("A question is waiting. Answer it, or give another photo.")
        before = self._require_record()
        self._battle.record = after = before.add(action)
        return self._report(before, Decision(PhotoStatus.PLAYED, after, (InkedTurn(after.steps[-1], None),)))

    def _report(self, before: Record | None, decision: Decision) -> Report:
        after, page = self._require_record(), self._battle.page
        before, told = before or after, story(after)
        assert page
        return Report(
            status=decision.status.value,
            turns=tuple(
                _turn(turn, page, told[turn.step.turn - 1], not decision.asked) for turn in decision.turns
            ),
            story=tuple(sentence for entry in told[len(before.entries) :] for sentence in entry),
            messages=decision.messages,
            paperwork=tuple(paperwork(before.battle, after.battle)),
            refused=tuple((refusal.reason.value, refusal.message) for refusal in decision.refusals),
            questions=decision.asked,
        )

    def _require_record(self) -> Record:
        if self._battle.record is None:
            raise ValueError("The battle is not set up yet. Give a photo of both armies first.")
        return self._battle.record

    def _require_question(self) -> _Waiting:
        if self._waiting is None:
            raise ValueError("No question is waiting. Give the next photo.")
        return self._waiting


def _turn(inked: InkedTurn, page: Page, sentences: tuple[str, ...], unasked: bool) -> Turn:
    action, before = inked.step.action, inked.step.before
    names = {piece_id: before.name_of(piece_id) for piece_id in before.pieces_by_id()}
    place = action.to if isinstance(action, Move) else action.at if isinstance(action, Throw) else None
    return Turn(
        action=action.do,
        side=cast(Side, inked.step.ruling.side).value,
        by=getattr(action, "by", None),
        text=" ".join(sentences),
        sure=unasked and (inked.ruling is None or inked.ruling.sure),
        mark=mark_result(page, inked.ruling, names) if inked.ruling else None,
        px=to_photo_px(page, [place])[0] if place else None,
    )
