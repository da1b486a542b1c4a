"""A battle at one moment, as its pages and its JSON show it. It needs no photos."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules.battle import AttackAction, Battle, GivenHit, Strike
from rules.record import Mend, Step, status_text, story
from rules.referee.decide import may_set_up_again
from rules.referee.questions import Question
from rules.referee.rulings import MarkRuling
from rules.referee.turns import ruling_of
from vision.report.overlay import MarkOverlay, mark_overlay
from webapp.play.corrections import NOUNS, to_take_back, to_undo
from webapp.play.errors import NotFound
from webapp.play.fair_words import credited, request_text
from webapp.play.state import LatestUpdate, StoredPhoto
from webapp.play.stored import StoredBattle


@dataclass(frozen=True)
class LogLine:
    """An entry of the log. It has a `step` if it is an action that still stands."""

    number: int
    do: str
    text: str
    step: Step | None
    taken_back: bool
    misread: bool
    photo: StoredPhoto | None
    reason: str | None  # the Robot's, for a turn of its own
    both_inked: bool  # under the lamp, the Robot's half is bare paper

    @cached_property
    def ruling(self) -> MarkRuling | None:
        """How the fold judges its X or arrow."""
        return ruling_of(self.step, self.photo.error_mm if self.photo else 0.0) if self.step else None

    @property
    def overlay(self) -> MarkOverlay | None:
        return mark_overlay(self.ruling) if self.ruling else None

    @property
    def attack(self) -> AttackAction | None:
        return self.step.action if self.step and isinstance(self.step.action, AttackAction) else None

    @property
    def hits(self) -> tuple[GivenHit, ...]:
        """As the players gave them, or else as the fold says."""
        if self.attack and self.attack.hits is not None:
            return self.attack.hits
        return tuple(GivenHit(hit.piece.id, hit.part) for hit in self.ruling.hits) if self.ruling else ()

    @property
    def overruled(self) -> bool:
        return bool(self.ruling and self.attack and self.attack.hits is not None)

    @property
    def close(self) -> bool:
        return bool(self.ruling and not self.ruling.sure and not self.overruled)

    @property
    def has_evidence(self) -> bool:
        return bool(self.photo and self.ruling and self.both_inked)


@dataclass(frozen=True)
class BattleView(StoredBattle):
    """A stored battle with what its pages and its JSON show."""

    @property
    def may_set_up_again(self) -> bool:
        return bool(self.record and may_set_up_again(self.record, against_robot=bool(self.row.robot)))

    @property
    def battle(self) -> Battle | None:
        return self.record.battle if self.record else None

    @property
    def question(self) -> Question | None:
        return self.state.pending.question if self.state.pending else None

    @property
    def request_text(self) -> str | None:
        return request_text(self.request, self.row.players) if self.request else None

    @property
    def status_text(self) -> str:
        if self.battle and not self.row.result_entered:
            return status_text(self.battle)
        if self.row.result:
            return f"{self.row.winner} has won." if self.row.winner else "The battle is a draw."
        return "The armies are getting ready."

    @cached_property
    def log(self) -> list[LogLine]:
        if self.record is None:
            return []
        steps, misread = {step.turn: step for step in self.record.steps}, self.record.misread
        authors = self.state.authors
        return [
            LogLine(
                number,
                entry.item.do,
                credited(" ".join(sentences), entry.item, authors.get(number), self.row.players),
                steps.get(number),
                taken_back=entry.ruling is not None and number not in steps,
                misread=number in misread,
                photo=None if isinstance(entry.item, Strike) else self.state.photo_of(number),
                reason=self.state.robot_reasons.get(str(number)),
                both_inked=not self.row.robot,
            )
            for number, (entry, sentences) in enumerate(
                zip(self.record.entries, story(self.record), strict=True), 1
            )
        ]

    @property
    def news(self) -> LatestUpdate:
        """For a record that came without any, such as an imported one, it is the last turn."""
        turns = len(self.log)
        return (
            self.state.news if self.state.news.last_turn == turns else LatestUpdate(max(turns - 1, 0), turns)
        )

    @property
    def latest(self) -> list[LogLine]:
        return self.log[self.news.after_turn :]

    @property
    def mended_turns(self) -> list[LogLine]:
        """The marks that the latest news has mended, as they are ruled now."""
        entries = self.record.entries[self.news.after_turn :] if self.record else ()
        mends = (entry.item for entry in entries if isinstance(entry.item, Mend))
        turns = (self.turn(each.turn) for mend in mends for each in mend.turns)
        return [replace(turn, text=f"Turn {turn.number}, as mended.") for turn in turns if turn.ruling]

    @property
    def take_back_text(self) -> str:
        """What the *Take back* button should say."""
        correction = to_take_back(self)
        return f"Undo {NOUNS[correction.kind]}" if correction else "Take back"

    @property
    def undo_text(self) -> str | None:
        """What an *Undo* button should say; None if there is nothing to undo that *Take back* does not."""
        correction = to_undo(self)
        return f"Undo {NOUNS[correction.kind]}" if correction and correction != to_take_back(self) else None

    def turn(self, number: int) -> LogLine:
        if not 1 <= number <= len(self.log):
            raise NotFound(f"There is no turn {number}. This battle has {len(self.log)}.")
        return self.log[number - 1]

    def until(self, number: int) -> "BattleView":
        """As it was after that turn; 0 is the set-up."""
        if self.record is None:
            raise NotFound("This battle has no turns to replay.")
        return replace(self, record=self.record.until(number and self.turn(number).number))
