"""A stored battle's photo: reading it, putting it to the referee, and saving what comes of it."""

from dataclasses import replace
from functools import partial

from rules.record import Record
from rules.referee.decide import Purpose, Terms, decide, purpose_for
from rules.referee.decision import Decision, PhotoStatus
from rules.referee.questions import Question
from rules.referee.setup import SetupOptions
from rules.robot import ROBOT_SIDE
from rules.sheet import Side
from vision.battle_photo import BattlePhoto, read_battle_photo
from vision.change import Snapshot
from vision.decode import Photo, decode_page
from vision.page import Page
from vision.stored_photo import photo_files
from webapp.play.robot import opponent_in
from webapp.play.saving import save_battle
from webapp.play.state import PendingPhoto, ReadPhoto, StoredPhoto
from webapp.play.stored import StoredBattle
from webapp.process import ONE_PHOTO_AT_A_TIME

_CARRIED_ON = "The battle goes on from this photo. If a turn was missed, tap in what it hit."


def take_photo(
    battle_id: str, version: int, content: bytes, asked: Purpose | None = None, *, insist: bool = False
) -> Decision:
    """Referees an upload. One that raises Unreadable, or shows nothing new, changes nothing.

    If the players `insist`, it is read however poor it is; failing a turn, the battle is carried over to it.
    """
    with ONE_PHOTO_AT_A_TIME:
        # Loaded only now, so that the second of two taps is refused without being read.
        stored = StoredBattle.load(battle_id, version)
        stored.require_photo_due()
        decoded = decode_page(content)
        waiting = with_new_photo(stored, read_photo(stored, decoded, asked, forced=insist))
        decision = decide_pending(waiting)
        no_turn = isinstance(decision, Decision) and not decision.keeps_photo
        if insist and no_turn and waiting.pending.purpose is Purpose.TURN:
            photo = read_photo(stored, decoded, Purpose.FRESH_SHEET, forced=True)
            waiting = with_new_photo(stored, replace(photo, notes=(_CARRIED_ON, *photo.notes)))
            decision = decide_pending(waiting)
        if isinstance(decision, Decision) and not (decision.keeps_photo or stored.state.pending):
            return decision
        return save_decision(waiting, decision)


def answer(battle_id: str, version: int, key: str) -> Decision:
    """Answers the waiting question. Raises BadAnswer."""
    stored = StoredBattle.load(battle_id, version)
    stored = stored.with_pending(replace(stored.pending, answers=(*stored.pending.answers, key)))
    return save_decision(stored, decide_pending(stored))


def drop_photo(battle_id: str, version: int) -> Decision:
    """Forgets the photo whose question is waiting."""
    return save_decision(StoredBattle.load(battle_id, version), Decision(PhotoStatus.DROPPED))


def read_photo(
    stored: StoredBattle, source: Photo | Page, asked: Purpose | None, *, forced: bool = False
) -> BattlePhoto:
    """Reads the battle's next photo. Raises Unreadable or WrongPurpose."""
    row, last = stored.row, stored.photo
    purpose = purpose_for(stored.record, asked, last is not None, against_robot=bool(row.robot))
    ink = Snapshot.from_bytes(stored.file(last.ink_file)) if last and purpose is Purpose.TURN else None
    return read_battle_photo(
        source, purpose, row.rules, stored.record, ink, forced=forced, one_army=bool(row.robot)
    )


def with_new_photo(stored: StoredBattle, photo: BattlePhoto) -> StoredBattle:
    """The battle with this as its pending photo, and with that photo's files."""
    ways_round = (photo, photo.turned_round()) if photo.purpose.starts_battle else (photo,)
    sightings, files = [], dict[str, bytes]()
    for number, way_round in enumerate(ways_round, stored.state.photos_numbered + 1):
        pictures = photo_files(way_round.page)
        kept = StoredPhoto(number, pictures.framing, way_round.seen.error_mm)
        contents = (pictures.crop_jpeg, pictures.sheet_jpeg, way_round.snapshot.to_bytes())
        files.update(zip(kept.files, contents, strict=True))
        sightings.append(ReadPhoto(kept, way_round.seen))
    stored = replace(stored, state=replace(stored.state, photos_numbered=number), new_files=files)
    return stored.with_pending(PendingPhoto(photo.purpose, tuple(sightings), photo.notes))


def decide_pending(stored: StoredBattle) -> Decision | Question:
    """Referees the pending photo; returns a decision or the next question. Raises BadAnswer."""
    row, pending, robot = stored.row, stored.pending, opponent_in(stored.row)
    armies = {side: row.army(side) for side in Side} if row.armies else None
    place_robot = partial(robot.place, row.rules, row.army(ROBOT_SIDE)) if robot else None
    setup = SetupOptions(row.rules, row.players, row.starter, armies, robot=place_robot)
    since = stored.photo.after_turn if stored.photo else 0
    terms = Terms(setup, robot.answer if robot else None, ask_half=True, last_photo_turn=since)
    return decide(stored.record, pending.read.seen, pending.purpose, terms, pending.answers)


def save_decision(stored: StoredBattle, decision: Decision | Question) -> Decision:
    """Saves what the referee made of the pending photo, and gives what to tell the players."""
    pending = stored.pending
    if isinstance(decision, Question):
        save_battle(stored.with_pending(replace(pending, question=decision)))
        return Decision(PhotoStatus.QUESTION)
    if decision.keeps_photo and decision.record:
        stored = _with_photo_kept(stored, pending, decision.record)
        decision = replace(decision, messages=(*decision.messages, *pending.notes))
    messages = None if decision.status is PhotoStatus.DROPPED else decision.messages
    save_battle(stored.with_pending(None), messages)
    return decision


def _with_photo_kept(stored: StoredBattle, pending: PendingPhoto, record: Record) -> StoredBattle:
    photo, state = pending.read.photo, stored.state
    if pending.purpose.starts_battle:
        return replace(stored, record=record, state=replace(state, photos=(photo,)))
    # Mending can find one more turn in a photo that has counted already.
    if photo not in state.photos:
        photo = replace(photo, after_turn=len(stored.record_in_play().entries))
    elif record == stored.record:
        return stored
    others = tuple(other for other in state.photos if other.number != photo.number)
    photo = replace(photo, last_turn=len(record.entries), sheet_turn=record.sheet_turn)
    return replace(stored, record=record, state=replace(state, photos=(*others, photo)))
