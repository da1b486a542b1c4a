"""What one seat may not do alone. It is judged from the change itself, whichever route made it."""

from rules.battle import AgreeDraw, CallTime, FreshSheet, Resign, SetLife, Strike, check_army, check_setup
from rules.record import Entry, Mend, Overrule, Record, TakeBack, Undo, VoidInk
from rules.robot import ROBOT_SIDE
from rules.sheet import Side, side_of
from webapp.play.sender import Party
from webapp.play.state import Author, Favour
from webapp.play.stored import StoredBattle
from webapp.storage.models import BattleRow

_ALWAYS: dict[type, Favour] = {
    CallTime: Favour.TIME,
    AgreeDraw: Favour.DRAW,
    SetLife: Favour.LIFE,
    Overrule: Favour.OVERRULE,
    TakeBack: Favour.TAKE_BACK,
    Undo: Favour.UNDO,
    Mend: Favour.MEND,
    FreshSheet: Favour.FRESH_SHEET,
}


def favour_in(before: StoredBattle, changed: StoredBattle, seat: Side) -> Favour | None:
    """What that seat must ask for to make this change; None if it may make it alone."""
    old, new = before.record, changed.record
    if new is None:
        return None
    if old is None:
        return Favour.SET_UP if setup_faults(changed.row, new) else None
    if not new.continues(old):
        return Favour.SET_UP
    if _is_mended(before, changed):
        return Favour.MEND
    # A photo that asked nothing was judged by the referee alone.
    unaided = changed.state.photos_numbered > before.state.photos_numbered
    for entry in new.entries[len(old.entries) :]:
        is_robots = changed.row.robot and entry.ruling and entry.ruling.side is ROBOT_SIDE
        if favour := _ALWAYS.get(type(entry.item)):
            return favour
        # In a campaign even the loser is paid, so giving up at once would earn points.
        if isinstance(entry.item, Resign) and changed.row.campaign_id and not is_robots:
            return Favour.RESIGN
        if not (unaided or is_robots) and (favour := _favour_in_turn(entry, seat)):
            return favour
    return Favour.ENDING if _ends_unwitnessed(before, new, seat) else None


def setup_faults(battle_row: BattleRow, record: Record) -> list[str]:
    """How a set-up differs from the fresh armies that were bought or given, in sentences."""
    setup, opening = record.setup, record.opening
    armies = (fault for side in Side for fault in check_army(setup, side, battle_row.army(side)))
    wounded = (soldier for soldier in opening.soldiers if soldier.life < opening.full_life(soldier.id))
    return [
        *(fault.message for fault in (*check_setup(setup, record.rules), *armies)),
        *(f"{opening.name_of(soldier.id)} starts with {soldier.life} life." for soldier in wounded),
    ]


def _is_mended(before: StoredBattle, changed: StoredBattle) -> bool:
    """Whether a mend is under way that changes something, be it only the ink that counts as old."""
    state = changed.state
    under_way = any(each.kind == "mend" and each.last_turn is None for each in state.corrections)
    return under_way and bool(
        state.pending or changed.record != before.record or state.photos != before.state.photos
    )


def _favour_in_turn(entry: Entry, seat: Side) -> Favour | None:
    if isinstance(entry.item, VoidInk):
        return Favour.THEIR_TURN if side_of(entry.item.ink[0][0]) is not seat else None
    if entry.ruling is None:
        return None
    if entry.ruling.illegal:
        return Favour.ILLEGAL
    if isinstance(entry.item, Strike) and entry.item.hits:
        return Favour.TAPPED_HIT
    return Favour.THEIR_TURN if entry.ruling.side is seat.enemy else None


def _ends_unwitnessed(before: StoredBattle, new: Record, seat: Side) -> bool:
    """Whether the seat wins or draws on paper, having sent the other's last turn too.

    Otherwise one phone could play a whole battle from old photos.
    """
    assert before.record
    ends = new.battle.result not in (None, seat.enemy.value) and not before.record.battle.result
    if not ends or before.row.on_screen or before.row.robot:
        return False
    theirs = max((step.turn for step in new.steps if step.ruling.side is seat.enemy), default=0)
    if not 0 < theirs <= len(before.record.entries):
        return True
    return before.state.authors.get(theirs) == Author(Party(seat.value))
