"""What is on the sheet of a battle under way, as things to mend."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from rules.battle import Blow, FreshSheet, Move, Throw
from rules.record import Record, Step
from rules.referee import deeds
from rules.referee.change import Change
from rules.referee.questions import converse, likeliest, settle
from rules.referee.seen import BELIEVED
from rules.referee.things import Thing, thing_of
from rules.sheet import Figure, Mine, Side


@dataclass(frozen=True)
class Tabletop:
    """A battle and one photo of it, whose turns are those after `after_turn` or else are still a `change`."""

    record: Record
    change: Change
    after_turn: int
    unseen: Side | None = None  # the Robot's, whose army is not on the paper
    read_again: bool = False

    @cached_property
    def marked(self) -> dict[str, Step]:
        """The turn of each mark on this sheet, by the mark's id."""
        return {
            f"turn-{step.turn}": step
            for step in self.record.steps_on_this_sheet
            if step.mark and step.mark.side is not self.unseen
        }

    @cached_property
    def placed(self) -> dict[str, Step]:
        """The turn that put each piece where it is, unless the set-up did."""
        placed = {}
        for step in self.record.steps:
            match step.action:
                case Move(by=name):
                    placed[name] = step
                case Throw():
                    placed[step.after.mines[-1].id] = step
                case FreshSheet(pieces=pieces):
                    placed |= {piece.id: step for piece in pieces}
        return placed

    @cached_property
    def fresh_sheet(self) -> Step | None:
        return next((step for step in self.record.steps[::-1] if isinstance(step.action, FreshSheet)), None)

    @cached_property
    def played(self) -> dict[str, Thing]:
        """As the record has them."""
        battle = self.record.battle
        pieces = [
            piece
            for piece in battle.standing_pieces()
            if not isinstance(piece, Figure) and piece.side is not self.unseen
        ]
        things = {piece.id: thing_of(piece, piece.id) for piece in pieces}
        for soldier in battle.soldiers:
            if soldier.side is not self.unseen and (not self.fresh_sheet or soldier.id in self.placed):
                thing = thing_of(soldier.figure, soldier.id)
                things[soldier.id] = replace(
                    thing, kind=soldier.kind.name, life=soldier.life, crossed_out=not soldier.life
                )
        for name, step in self.placed.items():
            if name in things and step.turn > self.after_turn and step is not self.fresh_sheet:
                things[name] = replace(things[name], is_turn=True)
        for name, step in self.marked.items():
            assert step.mark and isinstance(step.action, Blow)
            things[name] = replace(thing_of(step.mark, name), by=step.action.by)
        return things

    @cached_property
    def things(self) -> list[Thing]:
        """With what the change most likely shows."""
        things = dict(self.played)
        for number, deed in enumerate(self._deeds(), 1):
            name = f"new-{number}"
            if isinstance(deed, deeds.Blow):
                things[name] = thing_of(deed.mark, name)
            elif isinstance(deed, deeds.NewMine):
                mine = Mine(name, deed.at, self.record.rules.coin_mm / 2)
                things[name] = replace(thing_of(mine, name), is_turn=True)
            elif deed.by in things:
                soldier, drawn = self.record.battle.soldier(deed.by), deed.drawn and deed.drawn.piece
                figure = drawn if isinstance(drawn, Figure) else soldier.figure.shifted_to(deed.at)
                moved = thing_of(figure, soldier.id)
                things[soldier.id] = replace(moved, kind=soldier.kind.name, life=soldier.life, is_turn=True)
        return list(things.values())

    def _deeds(self) -> list[deeds.Deed]:
        sift = partial(deeds.sift, record=self.record, change=self.change)
        try:
            return settle(lambda keys: converse(lambda dialogue: sift(dialogue)[0], keys), likeliest)
        except deeds.StillDrawing:
            believed = (seen for seen in self.change.marks if seen.confidence >= BELIEVED)
            return [deeds.Blow(seen.mark, seen.confidence) for seen in believed]
