"""The one way that a battle's record, state and photos are stored."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from rules.campaign.statistics import attempts
from rules.mending.battle import paperwork_after_mending
from rules.record import Record, write_record
from rules.robot import ROBOT_SIDE
from webapp.play.corrections import with_correction_ended
from webapp.play.errors import AwaitsAgreement, Conflict
from webapp.play.favours import favour_in
from webapp.play.old_photos import with_old_sheets_lightened
from webapp.play.payout import pay
from webapp.play.proposal import Proposal, with_request
from webapp.play.robot import with_robot_turn
from webapp.play.sender import SENDER, Party
from webapp.play.state import Author, LatestUpdate, state_json
from webapp.play.stored import StoredBattle
from webapp.storage import attachments, rows, write_transaction
from webapp.storage.models import BattleRow, BattleStatus, Tally


def save_battle(
    changed: StoredBattle, messages: Sequence[str] | None = None, *, author: Author | None = None
) -> None:
    """Stores a changed battle, with the Robot's answer, the news, its status and any payout.

    The news is renewed if the record changed or there are `messages`. All thinking is done before the write
    begins. Raises Stale if another write came after the battle was loaded.

    Without an `author`, the change is the sender's. If that is a seat that may not make it alone, it is kept
    as a request, and AwaitsAgreement is raised.
    """
    if changed.row.result_entered:
        raise Conflict("This battle ended when its result was entered. Only the teacher can change that.")
    before = StoredBattle.of(changed.row)
    changed = replace(changed, state=replace(changed.state, request=None))
    author = author or _author_or_ask(before, changed, messages)
    changed = _with_author(changed, before.record, author)
    if changed.record != before.record or messages is not None:
        changed = _with_news(changed, before.record, tuple(messages or ()))
    changed = with_correction_ended(changed, before.record)
    write_battle(before, with_old_sheets_lightened(before, changed))


def write_battle(before: StoredBattle, changed: StoredBattle) -> None:
    """Writes the battle as it is given, with those of its new files that it needs. Raises Stale."""
    needed, state = changed.state.files, state_json(changed.state)
    record_changed = changed.record != before.record
    with write_transaction() as session:
        battle_row = rows.for_update(session, BattleRow, changed.row.id, changed.row.version)
        for name in before.state.files - needed:
            attachments.remove(session, battle_row.id, name)
        for name in needed.intersection(changed.new_files):
            attachments.put(session, battle_row.id, name, changed.new_files[name])
        battle_row.state = state
        if record_changed:
            save_record(session, battle_row, changed.record)


def save_record(session: Session, battle_row: BattleRow, record: Record | None) -> None:
    """Stores a record with its status and result, and pays or corrects the points to match."""
    before = battle_row.result
    battle_row.record_json = write_record(record) if record else None
    summarise(battle_row, record)
    if battle_row.result != before:
        pay(session, battle_row)


def summarise(battle_row: BattleRow, record: Record | None) -> None:
    """Fills in what lists and statistics need, so that they read no records."""
    battle_row.result = record.battle.result if record else None
    battle_row.status = (
        BattleStatus.FINISHED if battle_row.result else BattleStatus.PLAYING if record else BattleStatus.SETUP
    )
    tally: Tally = {}
    for attempt in attempts(record) if record else ():
        counts = tally.setdefault(attempt.side, {}).setdefault(attempt.kind, {"tries": 0, "hits": 0})
        counts["tries"] += 1
        counts["hits"] += attempt.hit
    battle_row.tally = tally


def _author_or_ask(
    before: StoredBattle, changed: StoredBattle, messages: Sequence[str] | None
) -> Author | None:
    """Who makes the change. Two seats that ask for the very same thing have agreed."""
    party = SENDER.get().party
    if party is None:
        return None
    if party.seat is None or (favour := favour_in(before, changed, party.seat)) is None:
        return Author(party)
    wanted, other = Proposal.of(changed, messages), party.seat.enemy
    if before.request and before.request.asks(other, favour) and Proposal.waiting_in(before) == wanted:
        return Author(Party(other.value), party)
    write_battle(before, with_request(before, changed, wanted, party.seat, favour))
    raise AwaitsAgreement(before.row.id)


def _with_author(changed: StoredBattle, before: Record | None, author: Author | None) -> StoredBattle:
    record = changed.record
    if record is None:
        return changed
    turns_before = len(before.entries) if before and record.continues(before) else 0
    authors = {turn: earlier for turn, earlier in changed.state.authors.items() if turn <= turns_before}
    if author:
        authors |= dict.fromkeys(range(turns_before + 1, len(record.entries) + 1), author)
    return replace(changed, state=replace(changed.state, authors=authors))


def _with_news(changed: StoredBattle, before: Record | None, messages: tuple[str, ...]) -> StoredBattle:
    if changed.record is None:
        return replace(changed, state=replace(changed.state, news=LatestUpdate(messages=messages)))
    earlier = before if before and changed.record.continues(before) else changed.record.until(0)
    changed = with_robot_turn(changed, len(earlier.entries))
    assert changed.record
    empty_half = ROBOT_SIDE if changed.row.robot else None
    paperwork = paperwork_after_mending(earlier.battle, changed.record.battle, empty_half)
    news = LatestUpdate(
        len(earlier.entries), len(changed.record.entries), messages, paperwork if changed.state.photos else ()
    )
    return replace(changed, state=replace(changed.state, news=news))
