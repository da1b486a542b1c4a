"""A battle in memory, with a name for each kind of photo."""

from functools import partial

from foldwar.photo_battle import PhotoBattle
from rules.referee.decide import Purpose
from rules.referee.questions import answer_all


class Table(PhotoBattle):
    @classmethod
    def set_up(cls, photo, options, paper_mm, answer):
        table = cls(options, paper_mm)
        table.play(photo, answer)
        return table

    def play(self, photo, answer, asked=None):
        """Reads and plays a photo, putting each question and the page to `answer`."""
        read = self.read(photo, asked)
        return answer_all(partial(self.referee, read), lambda question: answer(question, read.page))

    def look(self, photo, answer):
        return self.play(photo, answer)

    def carry_over(self, photo, answer):
        return self.play(photo, answer, Purpose.FRESH_SHEET)
