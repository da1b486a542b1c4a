"""Carrying a crowded battle over to a fresh sheet."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rules.battle import Battle, FreshSheet, Soldier, check
from rules.record import Record
from rules.referee.observed import SeenPiece, SeenSheet
from rules.referee.questions import Dialogue, Question, Region, Topic, run_until_question
from rules.referee.setup import MustRedraw, standing_pieces
from rules.sheet import Figure, Fort, Mine, Piece, Side, by_shape


def carry_over(
    record: Record, sheet: SeenSheet, answers: Sequence[str] = ()
) -> Record | MustRedraw | Question:
    """Moves a battle to a fresh sheet, which must have north at the top: see `mismatch_score`."""
    return run_until_question(lambda dialogue: _carry_over(dialogue, record, sheet), answers)


def mismatch_score(battle: Battle, sheet: SeenSheet) -> float:
    """How unlike the battle a fresh sheet is. Of its two ways round, the one with less is right."""
    drawn = [seen for seen in sheet.soldiers if seen.standing]
    total = 0.0
    for side in Side:
        here, living = [seen for seen in drawn if seen.piece.side is side], battle.living(side)
        total += 10 * abs(len(here) - len(living))
        total += sum(min((_unlike(seen, soldier) for seen in here), default=0) for soldier in living)
    return total


def _unlike(seen: SeenPiece, soldier: Soldier) -> float:
    letter, life = seen.letter not in (None, soldier.kind.letter), seen.life not in (None, soldier.life)
    return 4 * letter + 2 * life + math.dist(seen.piece.centre, soldier.figure.head) / 300


def _carry_over(dialogue: Dialogue, record: Record, sheet: SeenSheet) -> Record | MustRedraw:
    battle, pieces = record.battle, standing_pieces(dialogue, sheet)
    redrawn: list[Piece] = []
    for side in Side:
        for shape, noun in ((Figure, "soldiers"), (Mine, "mines"), (Fort, "forts")):
            new = [seen for seen in pieces if isinstance(seen.piece, shape) and seen.piece.side is side]
            old = [
                piece.id
                for piece in battle.standing_pieces()
                if isinstance(piece, shape) and piece.side is side
            ]
            if len(new) != len(old):
                counts = (
                    f"{len(new)} {noun} on {battle.players.whose(side)} half, and the battle has {len(old)}"
                )
                return MustRedraw(f"The fresh sheet has {counts}. Mend that, then take another photo.")
            for seen in sorted(new, key=lambda each: -each.letter_confidence - each.life_confidence):
                piece_id = _who(dialogue, battle, seen, old) if shape is Figure else old[0]
                old.remove(piece_id)
                redrawn.append(replace(seen.piece, id=piece_id))
    fresh = FreshSheet(sheet.outline, *by_shape(redrawn))
    if fault := check(battle, fresh):
        choices = {"play": "Play it as drawn", "redraw": "We will mend the drawing"}
        if not fault.allowable or dialogue.ask(Topic.SETUP, fault.message, choices) == "redraw":
            return MustRedraw(fault.message)
    return record.add(fresh, allow=bool(fault))


def _who(dialogue: Dialogue, battle: Battle, seen: SeenPiece, unplaced: list[str]) -> str:
    ranked = sorted(map(battle.soldier, unplaced), key=lambda soldier: _unlike(seen, soldier))
    alike = [soldier for soldier in ranked if _unlike(seen, soldier) < 2]
    states = {(soldier.kind, soldier.life, soldier.arm_turns, soldier.lame) for soldier in alike or ranked}
    if len(states) == 1 or seen.piece == ranked[0].figure:
        return ranked[0].id
    labels = {soldier.id: f"{soldier.label}, with {soldier.life} life" for soldier in ranked}
    return dialogue.ask(Topic.KIND, "Which soldier is this?", labels, Region(seen.piece.centre))
