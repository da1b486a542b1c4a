"""Adding to a battle's log: what the players declare, tap in, or put right."""

from collections.abc import Callable
from dataclasses import replace

from rules.battle import Action, FreshSheet, Move, SetLife, Strike, check
from rules.battle.legality import actor
from rules.record import Overrule, Record, TakeBack, preview_overrule
from rules.sheet import Side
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
    stored = StoredBattle.load(battle_id, version)
    record = stored.record_in_play()
    if stored.state.pending:
        raise Conflict("A photo is waiting for an answer. Answer it or drop the photo first.")
    if stored.row.on_screen and (allow or isinstance(item, Strike | SetLife | Overrule | TakeBack)):
        raise Conflict("On the screen nothing can be misread, so every turn stands. Play on.")
    if isinstance(item, TakeBack):
        record = take_back_robot_turn(stored.row, record)
    elif not isinstance(item, Overrule) and (side := _side_acting(record, item)):
        require_side(side)
    after = replace(stored, record=record.add(item, allow=allow))
    save_battle(after, _after_taking_back(record) if isinstance(item, TakeBack) else ())


def preview(battle_id: str, overrule: Overrule) -> tuple[str, ...]:
    """What an overrule would change, in sentences."""
    return preview_overrule(StoredBattle.load(battle_id).record_in_play(), overrule)


def _side_acting(record: Record, action: Action) -> Side | None:
    fault = check(record.battle, action)
    # An action that nobody could carry out may name no side at all; the record says why.
    return actor(record.battle, action) if not fault or fault.allowable else None


def _after_taking_back(record: Record) -> list[str]:
    step = record.steps[-1]
    if isinstance(step.action, Move):
        return [f"{step.before.name_of(step.action.by)} stands where he was before, as the picture shows."]
    if isinstance(step.action, FreshSheet):
        return ["Go back to the old sheet."]
    return ["The pencil mark stays on the paper, but no longer counts."] if step.mark else []
