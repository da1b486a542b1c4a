"""Mending a battle under way. What was misread is put right in the log; what was missed is a new change."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from rules.battle import (
    Action,
    Attack,
    Base,
    Battle,
    FreshSheet,
    Heal,
    Limbs,
    Move,
    SetLife,
    Shoot,
    Strike,
    Throw,
)
from rules.mending.editable import EditableBattle
from rules.mending.items import BadMending, EditorItem, check_things, new_id
from rules.record import Mend, Record, Step
from rules.record.entries import MendedSoldier, MendedTurn
from rules.record.lives import with_lives
from rules.referee.actions import candidate_actions
from rules.referee.new_ink import MineInk
from rules.referee.observed import Change, SeenMark, SeenPiece
from rules.referee.paperwork import paperwork
from rules.sheet import Cross, Figure, Mark, Mine, Piece, Side, by_shape


def mend_battle(editable: EditableBattle, things: Sequence[EditorItem]) -> tuple[Record, Change | None]:
    """The mended record, and the turns that are still to be refereed. Raises BadMending or RecordError."""
    check_things(things, editable.things, editable.record.battle.paper, editable.record.rules)
    mender, kept = _Mender(editable), {thing.id for thing in things}
    for item_id, old in editable.played.items():
        if item_id not in kept:
            mender.remove(item_id, old)
    for thing in things:
        if thing.id in editable.played:
            mender.correct(thing.id, editable.played[thing.id], thing)
        else:
            mender.add(thing)
    change = mender.change
    return mender.record(), change if change.marks or change.drawn else None


def without_photo_turns(record: Record, after_turn: int, last_turn: int) -> Record:
    """Drops the turns of one photo, so that it can be read again. Raises BadMending."""
    steps = [step for step in record.steps if step.turn > after_turn]
    if any(step.turn > last_turn or isinstance(step.action, Strike | Heal | Base) for step in steps):
        raise BadMending(
            "Turns have been played since this photo, so its corners stay. "
            "Drag the pieces and marks instead, or take those turns back first."
        )
    return record.add(Mend(turns=tuple(MendedTurn(step.turn) for step in steps)))


def paperwork_after_mending(before: Battle, after: Battle, unseen: Side | None) -> tuple[str, ...]:
    """The paperwork for the pieces that are in both battles, as a mend may add and remove some."""
    soldiers = {soldier.id: soldier for soldier in before.soldiers}
    forts = {fort_state.fort.id: fort_state for fort_state in before.forts}
    alike = replace(
        before,
        soldiers=tuple(soldiers.get(soldier.id, soldier) for soldier in after.soldiers),
        forts=tuple(forts.get(fort_state.fort.id, fort_state) for fort_state in after.forts),
    )
    return tuple(paperwork(alike, after, unseen))


class _Mender:
    def __init__(self, editable: EditableBattle) -> None:
        self._editable, self._rules = editable, editable.record.rules
        self.change = Change(error_mm=editable.change.error_mm, by_hand=True)
        self._pieces: dict[str, Piece] = {}
        self._kinds = {soldier.id: soldier.kind.name for soldier in editable.record.battle.soldiers}
        self._removed: list[str] = []
        self._actions: dict[int, Action | None] = {}
        self._lives: dict[str, int] = {}

    def remove(self, item_id: str, old: EditorItem) -> None:
        if old.is_mark:
            self._actions[self._editable.marked[item_id].turn] = None
            return
        if item_id in self._editable.record.opening.pieces_by_id():
            self._removed.append(item_id)
        for step in self._editable.record.steps:
            if isinstance(step.action, FreshSheet):
                self._on_fresh_sheet(step, item_id, None)
            elif _exists_for(step, item_id):
                self._actions[step.turn] = None

    def add(self, thing: EditorItem) -> None:
        if thing.is_mark:
            seen = SeenMark(thing.mark(self._rules), 1.0)
            self.change = replace(self.change, marks=(*self.change.marks, seen))
            return
        item_id = new_id(thing.what, (*self._editable.record.battle.pieces_by_id(), *self._pieces))
        piece = thing.piece(item_id, self._rules)
        if isinstance(piece, Mine) and thing.is_turn:
            self._drawn_anew(piece)
            return
        self._pieces[item_id] = piece
        if self._editable.fresh_sheet:
            self._on_fresh_sheet(self._editable.fresh_sheet, item_id, piece)
        if isinstance(piece, Figure):
            self._label(item_id, EditorItem(what="soldier"), thing)

    def correct(self, item_id: str, old: EditorItem, new: EditorItem) -> None:
        if old.is_mark:
            if new != old:
                step = self._editable.marked[item_id]
                by = new.by if new.by != old.by else None
                self._actions[step.turn] = self._attack(step, new.mark(self._rules), by)
            return
        if new.crossed_out and new.what != "soldier":
            self.remove(item_id, old)
            return
        piece = new.piece(item_id, self._rules)
        if new.is_turn and not old.is_turn and isinstance(piece, Figure):
            self._drawn_anew(piece)
            self.change.struck[item_id] = 1.0
        elif old.is_turn and not new.is_turn:
            self._actions[self._editable.placed[item_id].turn] = None
            if isinstance(piece, Mine):
                self.add(new)
        elif piece != old.piece(item_id, self._rules):
            self._place(piece)
        if isinstance(piece, Figure):
            self._label(item_id, old, new)

    def record(self) -> Record:
        for step in self._editable.record.steps:
            self._find_a_doer(step)
        for step, answer in pairwise(self._editable.record.steps):
            # The Robot answered a turn that never happened.
            if self._editable.unseen and answer.ruling.side is self._editable.unseen and not self._now(step):
                self._actions[answer.turn] = None
        figures, mines, forts = by_shape(self._pieces.values())
        mend = Mend(
            soldiers=tuple(MendedSoldier(figure, self._kinds[figure.id]) for figure in figures),
            mines=mines,
            forts=forts,
            remove=tuple(self._removed),
            turns=tuple(MendedTurn(turn, self._actions[turn]) for turn in sorted(self._actions)),
        )
        record = self._editable.record
        # A photo that is read again has just been logged as mended.
        if mend != Mend() or not self._editable.read_again:
            record = record.add(mend)
        for side in Side:
            if all(soldier.side is not side for soldier in record.battle.soldiers):
                raise BadMending(
                    f"Nobody is left on {record.battle.players.whose(side)} half. Add a soldier."
                )
        full_life = record.battle.full_life
        return with_lives(
            record, {item_id: min(life, full_life(item_id)) for item_id, life in self._lives.items()}
        )

    def _now(self, step: Step) -> Action | None:
        return self._actions.get(step.turn, step.action)

    def _label(self, item_id: str, old: EditorItem, new: EditorItem) -> None:
        kind = self._rules.kind(new.kind) if new.kind else None
        if kind is None:
            raise BadMending("One soldier has no kind. Tap him, and say what he is.")
        if kind.name != old.kind:
            self._kinds[item_id] = kind.name
            if item_id not in self._pieces:
                self._pieces[item_id] = self._editable.record.opening.soldier(item_id).figure
        if new.crossed_out != old.crossed_out:
            self._lives[item_id] = 0 if new.crossed_out else new.life or self._rules.starting_life(kind)
        elif new.life is not None and (new.life, new.kind) != (old.life, old.kind):
            # Another kind has another full life, so the life shown is set even if it was not touched.
            self._lives[item_id] = new.life

    def _place(self, piece: Piece) -> None:
        step = self._editable.placed.get(piece.id)
        if step is None:
            self._pieces[piece.id] = piece
        elif isinstance(step.action, Move) and isinstance(piece, Figure):
            drawing = Limbs(piece.body, piece.arms, piece.legs, piece.radius_mm)
            self._actions[step.turn] = replace(step.action, to=piece.head, figure=drawing)
        elif isinstance(step.action, Throw):
            self._actions[step.turn] = replace(step.action, at=piece.centre)
        else:
            self._on_fresh_sheet(step, piece.id, piece)

    def _on_fresh_sheet(self, step: Step, item_id: str, piece: Piece | None) -> None:
        fresh = self._now(step)
        assert isinstance(fresh, FreshSheet)
        others = [other for other in fresh.pieces if other.id != item_id]
        self._actions[step.turn] = FreshSheet(fresh.sheet, *by_shape([*others, piece] if piece else others))

    def _drawn_anew(self, piece: Piece) -> None:
        kind = self._rules.kind(self._kinds.get(piece.id, ""))
        seen = SeenPiece(piece, 1.0, letter=kind.letter if kind else None)
        self.change = replace(self.change, drawn=(*self.change.drawn, seen))

    def _attack(self, step: Step, mark: Mark, by: str | None) -> Action:
        """The fold decides it again. Unless the players say who made it, the same soldier did if he could."""
        if by is None:
            able = self._able(step, SeenMark(mark, 1.0))
            by = next((item_id for item_id in able if item_id == getattr(step.action, "by", None)), able[0])
        return Attack(by, mark.at) if isinstance(mark, Cross) else Shoot(by, dashes=mark.dashes)

    def _find_a_doer(self, step: Step) -> None:
        """The ink is there, even if the soldier who was thought to have made it is not."""
        action = self._now(step)
        if isinstance(action, Attack | Shoot | Throw) and action.by in self._removed:
            ink = SeenMark(step.mark, 1.0) if step.mark else MineInk(step.after.mines[-1].centre, 1.0)
            self._actions[step.turn] = replace(action, by=self._able(step, ink)[0])

    def _able(self, step: Step, ink: SeenMark | MineInk) -> list[str]:
        left = tuple(soldier for soldier in step.before.soldiers if soldier.id not in self._removed)
        if any(all(soldier.side is not side for soldier in left) for side in Side):
            raise BadMending(
                f"Nobody is left to have played turn {step.turn}. Add the soldier, and save that first."
            )
        return [option.by for option in candidate_actions(replace(step.before, soldiers=left), ink)]


def _exists_for(step: Step, item_id: str) -> bool:
    """Whether a turn means nothing without this piece."""
    match step.action:
        case Move(by=piece) | SetLife(piece=piece):
            return piece == item_id
        case Throw():
            return step.after.mines[-1].id == item_id
    return False
