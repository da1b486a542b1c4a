"""What is on the sheet of a battle under way, as things to mend."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

from rules.battle import AttackAction, FreshSheet, Move, Throw
from rules.mending.items import EditorItem, editor_item
from rules.record import Record, Step
from rules.referee import new_ink
from rules.referee.observed import BELIEVED, Change, SeenMark
from rules.referee.questions import answer_all, likeliest, run_until_question
from rules.sheet import Figure, Mine, Side


@dataclass(frozen=True)
class EditableBattle:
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
    def played(self) -> dict[str, EditorItem]:
        """The pieces and marks as the record has them, by id."""
        battle = self.record.battle
        pieces = [
            piece
            for piece in battle.standing_pieces()
            if not isinstance(piece, Figure) and piece.side is not self.unseen
        ]
        things = {piece.id: editor_item(piece, piece.id) for piece in pieces}
        for soldier in battle.soldiers:
            if soldier.side is not self.unseen and (not self.fresh_sheet or soldier.id in self.placed):
                thing = editor_item(soldier.figure, soldier.id)
                things[soldier.id] = replace(
                    thing, kind=soldier.kind.name, life=soldier.life, crossed_out=not soldier.life
                )
        for name, step in self.placed.items():
            if name in things and step.turn > self.after_turn and step is not self.fresh_sheet:
                things[name] = replace(things[name], is_turn=True)
        for name, step in self.marked.items():
            assert step.mark and isinstance(step.action, AttackAction)
            things[name] = replace(editor_item(step.mark, name), by=step.action.by)
        return things

    @cached_property
    def things(self) -> list[EditorItem]:
        """The played items, plus the likeliest reading of the new ink."""
        things = dict(self.played)
        for number, ink in enumerate(self._turn_inks(), 1):
            name = f"new-{number}"
            if isinstance(ink, SeenMark):
                things[name] = editor_item(ink.mark, name)
            elif isinstance(ink, new_ink.MineInk):
                mine = Mine(name, ink.at, self.record.rules.coin_mm / 2)
                things[name] = replace(editor_item(mine, name), is_turn=True)
            elif ink.by in things:
                soldier, drawn = self.record.battle.soldier(ink.by), ink.drawn and ink.drawn.piece
                figure = drawn if isinstance(drawn, Figure) else soldier.figure.shifted_to(ink.at)
                moved = editor_item(figure, soldier.id)
                things[soldier.id] = replace(moved, kind=soldier.kind.name, life=soldier.life, is_turn=True)
        return list(things.values())

    def _turn_inks(self) -> list[new_ink.TurnInk]:
        find = partial(new_ink.find_turn_ink, record=self.record, change=self.change)
        try:
            return answer_all(
                lambda keys: run_until_question(lambda dialogue: find(dialogue)[0], keys), likeliest
            )
        except new_ink.StillDrawing:
            return [seen for seen in self.change.marks if seen.confidence >= BELIEVED]
