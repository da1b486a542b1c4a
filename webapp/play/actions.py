"""Adding to a battle's log: what the players declare, tap in, or put right."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.battle import Action, FreshSheet, Move, SetLife, Strike, check
from rules.battle.legality import actor
from rules.record import Overrule, Record, TakeBack, preview_overrule
from rules.record.lives import with_lives
from rules.referee.turns import early_passer
from rules.sheet import Side
from webapp.play.corrections import as_correction, to_take_back, to_undo, undone
from webapp.play.errors import Conflict
from webapp.play.robot import take_back_robot_turn
from webapp.play.saving import save_battle
from webapp.play.stored import StoredBattle


def act(
    battle_id: str,
    version: int,
    item: Action | Overrule | TakeBack,
    require_side: Callable[[Side], None],
    *,
    allow: bool = False,
) -> None:
    """Adds one entry. `require_side` raises if the asker does not play the side that would act.

    Raises IllegalAction or RecordError, and then nothing is stored.
    """
    by_hand = allow or isinstance(item, Strike | SetLife | Overrule | TakeBack)
    stored = _ready_to_change(battle_id, version, by_hand=by_hand)
    record = stored.record_in_play()
    if isinstance(item, TakeBack):
        _take_back(stored)
        return
    if not isinstance(item, Overrule) and (side := _side_acting(record, item)):
        require_side(side)
    changed = replace(stored, record=record.add(item, allow=allow))
    if isinstance(item, Overrule | SetLife):
        changed = as_correction(changed, "overrule" if isinstance(item, Overrule) else "lives")
    save_battle(changed, _after_early_pass(changed.record_in_play()))


def set_lives(battle_id: str, version: int, lives: Mapping[str, int]) -> None:
    """Sets several lives, by piece's id, as one correction. Raises IllegalAction."""
    stored = _ready_to_change(battle_id, version, by_hand=True)
    save_battle(as_correction(replace(stored, record=with_lives(stored.record_in_play(), lives)), "lives"))


def undo(battle_id: str, version: int) -> None:
    """Undoes the latest correction, if nothing has been played since."""
    stored = _ready_to_change(battle_id, version, by_hand=True)
    if (correction := to_undo(stored)) is None:
        raise Conflict("The last thing done was not a correction. To undo a turn, take it back.")
    save_battle(undone(stored, correction))


def preview(battle_id: str, overrule: Overrule) -> tuple[str, ...]:
    """What an overrule would change, in sentences."""
    return preview_overrule(StoredBattle.load(battle_id).record_in_play(), overrule)


def _ready_to_change(battle_id: str, version: int, *, by_hand: bool) -> StoredBattle:
    stored = StoredBattle.load(battle_id, version)
    stored.record_in_play()
    if stored.state.pending:
        raise Conflict("A photo is waiting for an answer. Answer it or drop the photo first.")
    if stored.row.on_screen and by_hand:
        raise Conflict("On the screen nothing can be misread, so every turn stands. Play on.")
    return stored


def _take_back(stored: StoredBattle) -> None:
    """Undoes the last thing done: a correction as a whole, or else a turn with the Robot's answer to it."""
    if correction := to_take_back(stored):
        save_battle(undone(stored, correction))
        return
    record = take_back_robot_turn(stored.row, stored.record_in_play())
    changed = replace(stored, record=record.add(TakeBack()))
    save_battle(as_correction(changed, "take_back"), _after_taking_back(record))


def _side_acting(record: Record, action: Action) -> Side | None:
    fault = check(record.battle, action)
    # An action that nobody could carry out may name no side at all; the record says why.
    return actor(record.battle, action) if not fault or fault.allowable else None


def _after_early_pass(record: Record) -> list[str]:
    passer, name = early_passer(record), record.battle.players.name
    return [f"Photograph {name(passer.enemy)}'s turn, and the pass will follow it."] if passer else []


def _after_taking_back(record: Record) -> list[str]:
    step = record.steps[-1]
    if isinstance(step.action, Move):
        return [f"{step.before.name_of(step.action.by)} stands where he was before, as the picture shows."]
    if isinstance(step.action, FreshSheet):
        return ["Go back to the old sheet."]
    if isinstance(step.action, Strike):
        return ["If its mark is on the paper and has had no photo yet, the next photo will count it."]
    return ["The pencil mark stays on the paper, but no longer counts."] if step.mark else []
