"""A battle that is refereed from photos and held in memory."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.record import Record
from rules.referee.decide import Purpose, Terms, decide, purpose_for
from rules.referee.decision import Decision, PhotoStatus
from rules.referee.questions import Question
from rules.referee.setup import SetupOptions
from vision.battle_photo import BattlePhoto, read_battle_photo
from vision.change import Snapshot
from vision.decode import Photo
from vision.errors import Unreadable
from vision.page import Page


@dataclass
class PhotoBattle:
    """A record, and the last photo that added to it. Both are None until the set-up."""

    options: SetupOptions
    paper_mm: tuple[float, float] | None = None
    record: Record | None = None
    last: Snapshot | None = field(default=None, repr=False)
    page: Page | None = field(default=None, repr=False)  # of the latest photo that could be read

    def read(self, photo: Photo, asked: Purpose | None = None) -> BattlePhoto:
        """Reads a photo and changes nothing. Raises Unreadable or WrongPurpose."""
        purpose = purpose_for(self.record, asked, self.last is not None)
        rules = self.options.rules
        return read_battle_photo(photo, purpose, rules, self.record, self.last, paper_mm=self.paper_mm)

    def referee(self, photo: BattlePhoto, answers: Sequence[str]) -> Decision | Question:
        """Plays a read photo, or gives its next question. Raises Unreadable for a sheet to be redrawn."""
        terms = Terms(self.options)
        decision = decide(self.record, photo.seen, photo.purpose, terms, answers)
        if isinstance(decision, Question):
            return decision
        if decision.status is PhotoStatus.REDRAW:
            raise Unreadable("redraw", " ".join(decision.messages))
        self.page = photo.page
        if decision.keeps_photo and decision.record:
            self.record, self.last = decision.record, photo.snapshot
        return decision
