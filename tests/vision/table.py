"""A battle in memory, with a name for each kind of photo."""

from foldwar.photo_battle import PhotoBattle
from rules.referee.decide import Purpose


class Table(PhotoBattle):
    @classmethod
    def set_up(cls, photo, options, paper_mm, answer):
        table = cls(options, paper_mm)
        table.play(photo, answer)
        return table

    def look(self, photo, answer):
        return self.play(photo, answer)

    def carry_over(self, photo, answer):
        return self.play(photo, answer, Purpose.FRESH_SHEET)
