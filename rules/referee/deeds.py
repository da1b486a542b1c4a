"""Sifts new ink into the things that could be turns, leaving out all that is only bookkeeping."""

import math
from dataclasses import dataclass, replace

from rules.battle import Battle, Soldier
from rules.house import Ability
from rules.record import Record, VoidInk
from rules.referee.change import Change
from rules.referee.questions import Dialogue, Region, Topic
from rules.referee.seen import BELIEVED, CERTAIN, SeenMark, SeenPiece
from rules.sheet import INCH_MM, Arrow, Cross, Figure, Mark, Mine, Piece, Point, fold, side_of

# An arrow that stops further than this from the edge or the crease is still being drawn.
_SHORT_ARROW_MM = 1.5 * INCH_MM
# Ink this near to a mark that is already known is that mark.
_SAME_MARK_MM = 1.2
# People note where a mark landed by eye, or by pressing through the paper.
_NOTE_MM = 3.0
# The faintest thing worth asking about when the player to move has drawn nothing better.
_SUSPECTED = 0.25
_LIKELY_WHEN_DUE = 0.35
_CLEAR_WHEN_DUE = 0.58
# The same where no turn is due.
_SUSPECTED_EXTRA = 0.62
_CLEAR_EXTRA = 0.78
_UNMISTAKABLE = 0.9


@dataclass(frozen=True)
class Blow:
    mark: Mark
    confidence: float

    @property
    def at(self) -> Point:
        return self.mark.at if isinstance(self.mark, Cross) else self.mark.dashes[0][-1]

    @property
    def noun(self) -> str:
        return "X" if isinstance(self.mark, Cross) else "arrow"


@dataclass(frozen=True)
class Arrival:
    """A soldier drawn or marked somewhere new. `by` is None until it is known who he is."""

    at: Point
    confidence: float
    by: str | None = None
    drawn: SeenPiece | None = None
    noun: str = "move"


@dataclass(frozen=True)
class NewMine:
    at: Point
    confidence: float
    noun: str = "mine"


Deed = Blow | Arrival | NewMine


class StillDrawing(Exception):
    pass


def void_ink(deed: Deed) -> VoidInk:
    if isinstance(deed, Blow) and isinstance(deed.mark, Arrow):
        return VoidInk("arrow", deed.mark.dashes)
    return VoidInk({Blow: "cross", Arrival: "figure", NewMine: "mine"}[type(deed)], ((deed.at,),))  # type: ignore[arg-type]


def sift(dialogue: Dialogue, record: Record, change: Change) -> tuple[list[Deed], list[Soldier]]:
    """The deeds, and the living soldiers who are struck off the paper without having moved."""
    battle = record.battle
    gone = [soldier for soldier in battle.soldiers if soldier.life and change.gone(soldier.id) >= BELIEVED]
    marks = [
        seen for seen in change.marks if not (_is_known(record, seen.mark) or _is_stray(battle, change, seen))
    ]
    drawn = [
        seen
        for seen in change.drawn
        if not _is_void(record, seen.piece.centre, seen.piece.box.right - seen.piece.centre[0])
    ]
    moves = _moves(battle, change, gone, drawn, marks)
    others: list[Deed] = [
        NewMine(seen.piece.centre, seen.confidence)
        if isinstance(seen.piece, Mine)
        else Arrival(seen.piece.centre, seen.confidence, None, seen)
        for seen in drawn
    ]
    heads = [
        deed.drawn.piece
        for deed in (*moves, *others)
        if isinstance(deed, Arrival) and deed.drawn and deed.confidence >= BELIEVED
    ]
    others += [Blow(seen.mark, seen.confidence) for seen in marks if not _is_part_of(seen, heads)]
    deeds = _believed(dialogue, battle, [*moves, *others])
    deeds = [deed for deed in deeds if not _is_note(dialogue, record, deed, deeds)]
    for deed in deeds:
        _expect_finished(dialogue, battle, deed, alone=len(deeds) == 1)
    named = [_named(dialogue, battle, change, deed) if isinstance(deed, Arrival) else deed for deed in deeds]
    return [deed for deed in named if deed], gone


def _is_known(record: Record, mark: Mark) -> bool:
    if isinstance(mark, Arrow):
        tips = [void.ink[-1][-1] for void in record.void_ink if void.shape == "arrow"]
        return any(math.dist(tip, mark.dashes[-1][-1]) < _NOTE_MM for tip in tips)
    played = [step.mark.at for step in record.steps_on_this_sheet if isinstance(step.mark, Cross)]
    return _is_void(record, mark.at, _SAME_MARK_MM) or any(
        math.dist(at, mark.at) < _SAME_MARK_MM / 2 for at in played
    )


def _is_stray(battle: Battle, change: Change, seen: SeenMark) -> bool:
    """Many a stroke passes for one dash, so a doubtful arrow counts only if it starts at an Archer."""
    archers = [soldier.id for soldier in battle.soldiers if soldier.kind.action is Ability.SHOOT]
    if isinstance(seen.mark, Cross) or seen.mark.archer in archers:
        return False
    if len(seen.mark.dashes) == 1 and change.gone(seen.mark.archer or "") >= BELIEVED:
        return True  # a stroke of his crossing-out
    return seen.confidence < (CERTAIN if len(seen.mark.dashes) > 1 and seen.mark.archer else _UNMISTAKABLE)


def _is_void(record: Record, at: Point, within_mm: float) -> bool:
    spots = [void.ink[0][0] for void in record.void_ink if void.shape != "arrow"]
    return any(math.dist(spot, at) < min(within_mm, _NOTE_MM) for spot in spots)


def _moves(
    battle: Battle, change: Change, gone: list[Soldier], drawn: list[SeenPiece], marks: list[SeenMark]
) -> list[Arrival]:
    """Pairs struck-out soldiers with new figures, then with lone marks. What it uses leaves the lists."""
    moves = []
    pairs = [
        (math.dist(soldier.figure.head, seen.piece.centre) + 30 * _other_letter(seen, soldier), soldier, seen)
        for soldier in gone
        for seen in drawn
        if seen.piece.side is soldier.side
        and (isinstance(seen.piece, Figure) or _in_range(battle, soldier, seen.piece.centre))
    ]
    for _, soldier, seen in sorted(pairs, key=lambda pair: pair[0] - 60 * pair[2].confidence):
        if soldier in gone and seen in drawn:
            gone.remove(soldier)
            drawn.remove(seen)
            moves.append(
                Arrival(seen.piece.centre, max(seen.confidence, change.gone(soldier.id)), soldier.id, seen)
            )
    for soldier in list(gone):
        lone = [
            (seen, seen.mark.at)
            for seen in marks
            if isinstance(seen.mark, Cross)
            and seen.confidence >= BELIEVED
            and _in_range(battle, soldier, seen.mark.at)
        ]
        if lone and change.gone(soldier.id) >= CERTAIN:
            seen_mark, at = max(lone, key=lambda each: each[0].confidence)
            gone.remove(soldier)
            marks.remove(seen_mark)
            moves.append(Arrival(at, seen_mark.confidence, soldier.id))
    return moves


def _other_letter(seen: SeenPiece, soldier: Soldier) -> bool:
    return seen.letter not in (None, soldier.kind.letter)


def _in_range(battle: Battle, soldier: Soldier, at: Point) -> bool:
    away_mm = math.dist(soldier.figure.head, at)
    return (
        side_of(at) is soldier.side
        and 0.5 * soldier.figure.radius_mm < away_mm <= soldier.kind.move_mm + battle.rules.slack_mm
    )


def _is_part_of(seen: SeenMark, new_heads: list[Piece]) -> bool:
    """A mover marks his new centre first, and a new figure's strokes can look like marks."""
    mark = seen.mark
    at = mark.at if isinstance(mark, Cross) else mark.dashes[0][0]
    for head in new_heads:
        if isinstance(head, Figure | Mine):
            centred = isinstance(mark, Cross) and math.dist(at, head.centre) < 0.6 * head.radius_mm
            if centred or (seen.confidence < CERTAIN and head.side is mark.side):
                return True
    return False


def _believed(dialogue: Dialogue, battle: Battle, deeds: list[Deed]) -> list[Deed]:
    """A turn is due from the player to move, so faint ink counts for more there until one is found."""
    kept: list[Deed] = []
    for deed in sorted(deeds, key=lambda each: -each.confidence):
        side = side_of(deed.at)
        own = sum(side_of(each.at) is side for each in kept)
        due = not own if battle.to_play is side else battle.to_play is None and not kept
        # With a turn each already, this is plainly a forgotten photo.
        forgotten = 0 < own < len(kept)
        if deed.confidence >= (_CLEAR_WHEN_DUE if due else CERTAIN if forgotten else _CLEAR_EXTRA):
            kept.append(deed)
        elif deed.confidence >= (_SUSPECTED if due else _SUSPECTED_EXTRA):
            likely = due and deed.confidence >= _LIKELY_WHEN_DUE
            if dialogue.confirm(Topic.MARK, f"Is this a new {deed.noun}?", likely, Region(deed.at)):
                kept.append(deed)
    return kept


def _is_note(dialogue: Dialogue, record: Record, deed: Deed, deeds: list[Deed]) -> bool:
    if not (isinstance(deed, Blow) and isinstance(deed.mark, Cross)):
        return False
    side, to_play = side_of(deed.at), record.battle.to_play
    marks = [step.mark for step in record.steps_on_this_sheet if step.mark][-1:]
    # With the sheet folded to look, the note may be made before the photo of the mark itself.
    marks += [other.mark for other in deeds if isinstance(other, Blow) and side_of(other.at) is to_play]
    landings = [fold(mark.at) for mark in marks if isinstance(mark, Cross)]
    off_mm = min((math.dist(landing, deed.at) for landing in landings), default=math.inf)
    if off_mm > _NOTE_MM:
        return False
    if side is not to_play or sum(side_of(other.at) is side for other in deeds) > 1:
        return True
    # Striking back at where the blow came from is a natural turn too.
    text = "This X is where the last one landed. Is it only a note of that?"
    return dialogue.confirm(Topic.NOTE, text, off_mm < _NOTE_MM / 3, Region(deed.at))


def _expect_finished(dialogue: Dialogue, battle: Battle, deed: Deed, alone: bool) -> None:
    if not (isinstance(deed, Blow) and isinstance(deed.mark, Arrow)):
        return
    start, tip = deed.mark.dashes[0][0], deed.mark.dashes[-1][-1]
    length_mm = math.dist(start, tip) or 1.0
    heading = ((tip[0] - start[0]) / length_mm, (tip[1] - start[1]) / length_mm)
    reach_mm = max(
        (soldier.kind.reach_mm for soldier in battle.soldiers if soldier.id == deed.mark.archer),
        default=math.inf,
    )
    short_mm = min(battle.paper.run_mm(start, heading), reach_mm) - length_mm
    if short_mm > _SHORT_ARROW_MM + max(0.0, battle.rules.gap_mm - INCH_MM):
        short = battle.rules.show_distance(short_mm)
        # If play has gone on, a last dash was more likely missed than never drawn.
        text = f"This arrow seems to stop {short} short. Count it as it is?"
        if alone or not dialogue.confirm(Topic.MARK, text, True, Region(tip, 130)):
            raise StillDrawing(f"The arrow stops {short} short. Carry it on to the edge or the crease.")


def _named(dialogue: Dialogue, battle: Battle, change: Change, arrival: Arrival) -> Arrival | None:
    """A new figure whose old self is not clearly struck out."""
    if arrival.by or not arrival.drawn:
        return arrival
    seen = arrival.drawn

    def unlikeliness(soldier: Soldier) -> float:
        too_far = not _in_range(battle, soldier, arrival.at)
        return (
            too_far
            + _other_letter(seen, soldier)
            - 3 * change.gone(soldier.id)
            + math.dist(soldier.figure.head, arrival.at) / 500
        )

    ranked = sorted(battle.living(side_of(arrival.at)), key=unlikeliness)
    movers, nobody = {soldier.id: soldier.label for soldier in ranked}, {"": "Nobody: it is only a drawing"}
    choices = movers | nobody if ranked and unlikeliness(ranked[0]) < 1 else nobody | movers
    choices = {key or "nobody": label for key, label in choices.items()}
    by = dialogue.ask(
        Topic.MOVER, "Who moved here? Remember to cross out where he stood.", choices, Region(arrival.at, 110)
    )
    return replace(arrival, by=by) if by in movers else None
