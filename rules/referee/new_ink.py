"""Finds the new ink that could be turns, leaving out all that is only bookkeeping."""

import math
from dataclasses import dataclass, replace

from rules.battle import Battle, Soldier
from rules.house import Ability
from rules.record import Record, VoidInk
from rules.referee.observed import BELIEVED, CERTAIN, Change, SeenMark, SeenPiece
from rules.referee.questions import Dialogue, Region, Topic
from rules.sheet import INCH_MM, Arrow, Cross, Figure, Mark, Mine, Piece, Point, fold, side_of, touches

# Up to this many turns are put in order; after a longer gap the players confirm the lives.
MOST_ORDERED = 3
# An arrow that stops further than this from the edge or the crease is still being drawn.
_SHORT_ARROW_MM = 1.5 * INCH_MM
# A last dash that is shorter than this is easily lost in the edge of the paper.
_STUB_MM = 18.0
# Ink this near to a mark that is already known is that mark.
_SAME_MARK_MM = 1.2
# People note where a mark landed by eye, or by pressing through the paper.
_NOTE_MM = 3.0
# The faintest thing worth asking about when the player to move has drawn nothing better.
_SUSPECTED = 0.25
_LIKELY_WHEN_DUE = 0.35
_CLEAR_WHEN_DUE = 0.58
# With other ink this nearly as likely, an unclear mark may be the wrong one of the two.
_AS_LIKELY = 0.2
# What is worth asking about, and what is clear, where no turn is due.
_SUSPECTED_EXTRA = 0.62
_CLEAR_EXTRA = 0.78
_UNMISTAKABLE = 0.9
# The same for a second turn in a row, which would mean that the other player passed with no photo taken.
_SUSPECTED_OUT_OF_TURN, _CLEAR_OUT_OF_TURN = 0.8, 0.86
# What is left of the confidence in an X that no soldier could reach.
_OUT_OF_REACH = 0.8
# Ink that nothing explains is this far from all that was asked about already.
_OTHER_INK_MM = 8.0


@dataclass(frozen=True)
class MoveInk:
    """A soldier drawn or marked somewhere new. `by` is None until it is known who he is."""

    at: Point
    confidence: float
    by: str | None = None
    drawn: SeenPiece | None = None
    noun: str = "move"


@dataclass(frozen=True)
class MineInk:
    """A newly drawn mine."""

    at: Point
    confidence: float
    noun: str = "mine"


TurnInk = SeenMark | MoveInk | MineInk


class StillDrawing(Exception):
    """A turn that is begun but not finished. The message says how to finish it."""


def void_ink(ink: TurnInk) -> VoidInk:
    """The log item that keeps this ink from being read as a turn again."""
    if isinstance(ink, SeenMark) and isinstance(ink.mark, Arrow):
        return VoidInk("arrow", ink.mark.dashes)
    return VoidInk({SeenMark: "cross", MoveInk: "figure", MineInk: "mine"}[type(ink)], ((ink.at,),))  # type: ignore[arg-type]


def find_turn_ink(dialogue: Dialogue, record: Record, change: Change) -> tuple[list[TurnInk], list[Soldier]]:
    """Finds the ink that could be turns, and the living who are struck out but have not moved."""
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
    others: list[TurnInk] = [
        MineInk(seen.piece.centre, seen.confidence)
        if isinstance(seen.piece, Mine)
        else MoveInk(seen.piece.centre, seen.confidence, None, seen)
        for seen in drawn
    ]
    heads = [
        ink.drawn.piece
        for ink in (*moves, *others)
        if isinstance(ink, MoveInk) and ink.drawn and ink.confidence >= BELIEVED
    ]
    heads += [seen.piece for seen in drawn if isinstance(seen.piece, Mine) and seen.confidence >= BELIEVED]
    others += [seen for seen in marks if not _is_part_of(seen, heads)]
    inks: list[TurnInk] = [*moves, *others]
    if not change.by_hand:
        inks = _believed(dialogue, battle, _suspects(record, inks, moves))
        if not (inks or gone):
            inks = _asked_for(dialogue, record, change)
        inks = _without_notes(dialogue, record, inks)
    for ink in inks:
        _expect_finished(dialogue, battle, ink, alone=len(inks) == 1)
    named = [_named(dialogue, battle, change, ink) if isinstance(ink, MoveInk) else ink for ink in inks]
    return [ink for ink in named if ink], gone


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
) -> list[MoveInk]:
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
                MoveInk(seen.piece.centre, max(seen.confidence, change.gone(soldier.id)), soldier.id, seen)
            )
    for soldier in [soldier for soldier in gone if not _may_have_fallen(battle, soldier, marks)]:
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
            moves.append(MoveInk(at, seen_mark.confidence, soldier.id))
    return moves


def _may_have_fallen(battle: Battle, soldier: Soldier, marks: list[SeenMark]) -> bool:
    """Whether the new marks could have destroyed him, so that his crossing-out is no sign of a move."""
    believed = [seen.mark for seen in marks if seen.confidence >= BELIEVED]
    hits = sum(bool(touches(mark, [soldier.figure], battle.rules.mark_sizes)) for mark in believed)
    hardest = max((enemy.kind.damage for enemy in battle.living(soldier.side.enemy)), default=0)
    return hits * hardest >= soldier.life or len(believed) > MOST_ORDERED


def _other_letter(seen: SeenPiece, soldier: Soldier) -> bool:
    return seen.letter not in (None, soldier.kind.letter)


def _in_range(battle: Battle, soldier: Soldier, at: Point) -> bool:
    away_mm = math.dist(soldier.figure.head, at)
    return (
        side_of(at) is soldier.side
        and 0.5 * soldier.figure.radius_mm < away_mm <= soldier.kind.move_mm + battle.rules.slack_mm
    )


def _is_part_of(seen: SeenMark, new_heads: list[Piece]) -> bool:
    """A mine has a dot, a mover marks his new centre first, and a figure's strokes can look like marks."""
    mark = seen.mark
    at = mark.start
    for head in new_heads:
        if isinstance(head, Figure | Mine):
            centred = isinstance(mark, Cross) and math.dist(at, head.centre) < 0.6 * head.radius_mm
            if centred or (isinstance(head, Figure) and seen.confidence < CERTAIN and head.side is mark.side):
                return True
    return False


def _weighed_by_reach(battle: Battle, ink: TurnInk, moves: list[MoveInk]) -> TurnInk:
    """Players attack within reach, so an X beyond it is likelier than another to be something else."""
    if not (isinstance(ink, SeenMark) and isinstance(ink.mark, Cross)):
        return ink
    moved = {move.by: move.at for move in moves}
    in_reach = any(
        math.dist(head, ink.at) <= soldier.kind.reach_mm + 2 * battle.rules.slack_mm
        for soldier in battle.living(side_of(ink.at))
        if soldier.kind.action is Ability.ATTACK
        for head in (soldier.figure.head, moved.get(soldier.id, soldier.figure.head))
    )
    return ink if in_reach else replace(ink, confidence=_OUT_OF_REACH * ink.confidence)


def _asked_for(dialogue: Dialogue, record: Record, change: Change) -> list[TurnInk]:
    """With no turn found, asks about the clear new ink that is likeliest to be one."""
    asked = [question.region.centre for question in dialogue.asked if question.region]
    marks = (SeenMark(Cross(at), 1.0) for at in change.unexplained)
    unexplained = [
        seen
        for seen in marks
        if not _is_known(record, seen.mark)
        and _off_a_landing_mm(record, seen, []) > _NOTE_MM
        and all(math.dist(seen.at, at) > _OTHER_INK_MM for at in asked)
    ]
    if not unexplained:
        return []
    seen = min(unexplained, key=lambda each: side_of(each.at) is not record.battle.to_play)
    answers = {"no": "Only a drawing or a note", "yes": "An attack"}
    answer = dialogue.ask(Topic.MARK, "Something new is drawn here. What is it?", answers, Region(seen.at))
    return [seen] if answer == "yes" else []


def _suspects(record: Record, inks: list[TurnInk], moves: list[MoveInk]) -> list[TurnInk]:
    """Weighs the ink, and drops the waiting player's unclear notes of a landing, which need no question."""
    weighed = [_weighed_by_reach(record.battle, ink, moves) for ink in inks]
    clear = [ink for ink in weighed if ink.confidence >= _CLEAR_WHEN_DUE]
    return [
        ink
        for ink in weighed
        if side_of(ink.at) is record.battle.to_play
        or ink.confidence >= _CLEAR_OUT_OF_TURN
        or _off_a_landing_mm(record, ink, clear) > _NOTE_MM
    ]


def _believed(dialogue: Dialogue, battle: Battle, inks: list[TurnInk]) -> list[TurnInk]:
    """A turn is due from the player to move, so faint ink counts for more there until one is found."""
    kept: list[TurnInk] = []
    for ink in sorted(inks, key=lambda each: -each.confidence):
        side = side_of(ink.at)
        own = sum(side_of(each.at) is side for each in kept)
        due = not own if battle.to_play is side else battle.to_play is None and not kept
        # With a turn each already, this is plainly a forgotten photo.
        forgotten = 0 < own < len(kept)
        enemys = sum(side_of(other.at) is not side and other.confidence >= _SUSPECTED_EXTRA for other in inks)
        if due:
            rivals = (other for other in inks if other is not ink and side_of(other.at) is side)
            has_rival = any(abs(ink.confidence - other.confidence) < _AS_LIKELY for other in rivals)
            suspected, clear = _SUSPECTED, CERTAIN if has_rival else _CLEAR_WHEN_DUE
        elif own > enemys:
            suspected, clear = _SUSPECTED_OUT_OF_TURN, _CLEAR_OUT_OF_TURN
        else:
            suspected, clear = _SUSPECTED_EXTRA, CERTAIN if forgotten else _CLEAR_EXTRA
        if ink.confidence >= clear:
            kept.append(ink)
        elif ink.confidence >= suspected:
            likely = (due or forgotten) and ink.confidence >= _LIKELY_WHEN_DUE
            if dialogue.confirm(Topic.MARK, f"Is this a new {ink.noun}?", likely, Region(ink.at)):
                kept.append(ink)
    return kept


def _off_a_landing_mm(record: Record, ink: TurnInk, inks: list[TurnInk]) -> float:
    """How far a small mark is from where the last one landed, or from where one of these new ones does."""
    if not (isinstance(ink, SeenMark) and isinstance(ink.mark, Cross)):
        return math.inf
    marks = [step.mark for step in record.steps_on_this_sheet if step.mark][-1:]
    # With the sheet folded to look, the note may be made before the photo of the mark itself.
    due = (other for other in inks if side_of(other.at) is record.battle.to_play)
    marks += [other.mark for other in due if isinstance(other, SeenMark)]
    landings = [fold(mark.at) for mark in marks if isinstance(mark, Cross)]
    return min((math.dist(landing, ink.at) for landing in landings), default=math.inf)


def _without_notes(dialogue: Dialogue, record: Record, inks: list[TurnInk]) -> list[TurnInk]:
    """Drops each X that only notes where another landed. Striking back at that spot is a turn, though."""
    placed = [(ink, _off_a_landing_mm(record, ink, inks)) for ink in inks]

    def is_note(ink: TurnInk, off_mm: float) -> bool:
        side = side_of(ink.at)
        is_due = side is record.battle.to_play
        enemy_turns = sum(side_of(other.at) is not side and away_mm > _NOTE_MM for other, away_mm in placed)
        # The sides take turns, so this many of its own are missing; less than none if it has too many marks.
        missing = enemy_turns + is_due - sum(side_of(other.at) is side for other in inks)
        if missing or (enemy_turns <= 1 and not is_due):
            return missing <= 0
        text = "This X is where the last one landed. Is it only a note of that?"
        return dialogue.confirm(Topic.NOTE, text, off_mm < _NOTE_MM / 3, Region(ink.at))

    return [ink for ink, off_mm in placed if off_mm > _NOTE_MM or not is_note(ink, off_mm)]


def _expect_finished(dialogue: Dialogue, battle: Battle, ink: TurnInk, alone: bool) -> None:
    if not (isinstance(ink, SeenMark) and isinstance(ink.mark, Arrow)):
        return
    start, tip = ink.mark.dashes[0][0], ink.mark.dashes[-1][-1]
    length_mm = math.dist(start, tip) or 1.0
    heading = ((tip[0] - start[0]) / length_mm, (tip[1] - start[1]) / length_mm)
    reach_mm = max(
        (soldier.kind.reach_mm for soldier in battle.soldiers if soldier.id == ink.mark.archer),
        default=math.inf,
    )
    short_mm = min(battle.paper.run_mm(start, heading), reach_mm) - length_mm
    if short_mm > _SHORT_ARROW_MM + max(0.0, battle.rules.gap_mm - INCH_MM):
        short = battle.rules.show_distance(short_mm)
        # If play has gone on, a last dash was more likely missed than never drawn. So was a stub.
        text = f"This arrow seems to stop {short} short. Count it as it is?"
        stub = short_mm < battle.rules.gap_mm + _STUB_MM
        if (alone and not stub) or not dialogue.confirm(Topic.MARK, text, True, Region(tip, 130)):
            raise StillDrawing(f"The arrow stops {short} short. Carry it on to the edge or the crease.")


def _named(dialogue: Dialogue, battle: Battle, change: Change, move: MoveInk) -> MoveInk | None:
    """A new figure whose old self is not clearly struck out."""
    if move.by or not move.drawn:
        return move
    seen = move.drawn

    def unlikeliness(soldier: Soldier) -> float:
        too_far = not _in_range(battle, soldier, move.at)
        return (
            too_far
            + _other_letter(seen, soldier)
            - 3 * change.gone(soldier.id)
            + math.dist(soldier.figure.head, move.at) / 500
        )

    ranked = sorted(battle.living(side_of(move.at)), key=unlikeliness)
    movers, nobody = {soldier.id: soldier.label for soldier in ranked}, {"": "Nobody: it is only a drawing"}
    choices = movers | nobody if ranked and unlikeliness(ranked[0]) < 1 else nobody | movers
    choices = {key or "nobody": label for key, label in choices.items()}
    by = dialogue.ask(
        Topic.MOVER, "Who moved here? Remember to cross out where he stood.", choices, Region(move.at, 110)
    )
    return replace(move, by=by) if by in movers else None
