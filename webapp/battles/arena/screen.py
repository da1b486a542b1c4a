"""The one object that a battle's templates ask for all that they draw."""

import re
from dataclasses import dataclass
from functools import cached_property

from rules.battle import Players, Soldier
from rules.record import VoidInk
from rules.referee.paperwork import PaperJob, paper_jobs
from rules.referee.questions import Head
from rules.robot import ROBOT_SIDE
from rules.sheet import Point, Polyline, Side, side_of
from webapp.battles.arena.coach import Lesson, lesson_now
from webapp.battles.arena.highlights import Highlights, highlights_of
from webapp.battles.arena.moments import Moment, moment_of
from webapp.battles.arena.portraits import portrait_urls
from webapp.play.state import StoredPhoto
from webapp.play.view import BattleView, LogLine


@dataclass(frozen=True)
class Arena:
    """`turns` are those to show as new: the latest, or the one that a replay has reached."""

    view: BattleView
    turns: list[LogLine]
    today: BattleView  # differs from `view` only in a replay

    @cached_property
    def portraits(self) -> dict[str, str]:
        return portrait_urls(self.view)

    @cached_property
    def moments(self) -> dict[int, Moment]:
        """By the number of the turn."""
        return {turn.number: moment for turn in self.turns if (moment := moment_of(turn))}

    @property
    def empty_half(self) -> Side | None:
        """The half that is bare in every photo."""
        return ROBOT_SIDE if self.view.row.robot else None

    @property
    def drawn_sides(self) -> list[Side]:
        return [side for side in Side if side is not self.empty_half]

    @property
    def attacks(self) -> list[LogLine]:
        """Those that the players may want to overrule: the new ones, or else the last."""
        new = [turn for turn in self.turns if turn.attack]
        return new or [turn for turn in self.view.log if turn.attack][-1:]

    @property
    def lives(self) -> dict[str, int]:
        """Of each soldier and fort, by id."""
        battle = self.view.battle
        soldiers, forts = (battle.soldiers, battle.forts) if battle else ((), ())
        return {soldier.id: soldier.life for soldier in soldiers} | {own.fort.id: own.life for own in forts}

    @cached_property
    def line_up(self) -> dict[Side, list[Head | Soldier]]:
        """Those whose kinds or lives are asked at once, as they stand on the sheet. Else it is empty."""
        question, battle = self.view.question, self.view.battle
        if question is None:
            return {}
        soldiers = [battle.soldier(name) for name, _ in question.lives] if battle else []
        placed: list[tuple[Point, Head | Soldier]] = [(head.at, head) for head in question.heads]
        placed += [(soldier.figure.head, soldier) for soldier in soldiers]
        placed.sort(key=lambda each: each[0])
        rows = {side: [one for at, one in placed if side_of(at) is side] for side in (Side.NORTH, Side.SOUTH)}
        return {side: row for side, row in rows.items() if row}

    @cached_property
    def jobs(self) -> list[PaperJob]:
        """What the latest news asks the players to write."""
        record, news = self.view.record, self.view.news
        if record is None or not (news.paperwork and self.view.latest):
            return []
        first = self.view.latest[0].step
        before = first.before if first else record.until(news.after_turn).battle
        return list(paper_jobs(before, record.battle, self.empty_half))

    @property
    def lesson(self) -> Lesson | None:
        row, record = self.view.row, self.view.record
        if record is None:
            return None
        return lesson_now(record, against_robot=bool(row.robot), on_paper=not row.on_screen)

    @cached_property
    def highlights(self) -> Highlights | None:
        moments = [moment for turn in self.view.log if (moment := moment_of(turn))]
        return highlights_of(self.view.battle, moments) if self.view.battle else None

    def photo_for(self, turn: LogLine) -> StoredPhoto | None:
        """The photo that shows a turn, or for one with no photo, the sheet as it then was."""
        if turn.photo or self.view.record is None or not self.view.state.photos:
            return turn.photo
        record = self.view.record
        is_on_this_sheet = turn.number > record.sheet_turn
        return self.view.state.last_photo(record if is_on_this_sheet else record.until(turn.number))

    def void_ink(self, photo: StoredPhoto) -> list[Polyline]:
        """What to paint out of a folded photo, so that nobody sees where refused ink would have landed."""
        later = [other.after_turn for other in self.today.state.photos if other.number > photo.number]
        entries = self.today.record.entries if self.today.record else ()
        items = (entry.item for entry in entries[photo.sheet_turn : min(later, default=None)])
        return [line for item in items if isinstance(item, VoidInk) for line in item.ink]

    def with_soldiers(self, text: str) -> list[str | Soldier]:
        """The text in parts, with each soldier that it names in the place of his label.

        One who is not in the battle, as before its set-up, goes by his kind alone.
        """
        named, pattern = self._names
        parts: list[str | Soldier] = []
        for part in pattern.split(text) if named else [text]:
            soldier = named.get(part.lower())
            parts += [part[: -len(soldier.label)], soldier] if soldier else [self._numbered.sub(r"\1", part)]
        return parts

    @cached_property
    def owners(self) -> list[str]:
        """What may go before a soldier's kind in a message: "Ann's", "The top"."""
        owners = {players.whose(side) for players in (self.view.row.players, Players()) for side in Side}
        return sorted(owners | {owner[0].upper() + owner[1:] for owner in owners})

    @cached_property
    def _numbered(self) -> re.Pattern[str]:
        titles = [kind.title for kind in self.view.row.rules.kinds]
        owners, kinds = ("|".join(map(re.escape, words)) for words in (self.owners, titles))
        return re.compile(rf"((?:{owners}) (?:{kinds})) \d+")

    @cached_property
    def _names(self) -> tuple[dict[str, Soldier], re.Pattern[str]]:
        battle = self.view.battle
        named = {battle.name_of(soldier.id).lower(): soldier for soldier in battle.soldiers} if battle else {}
        # As the Robot calls its own.
        named |= {f"my {own.label}".lower(): own for own in named.values() if own.side is self.empty_half}
        longest_first = sorted(named, key=len, reverse=True)
        return named, re.compile(f"({'|'.join(map(re.escape, longest_first))})", re.IGNORECASE)
