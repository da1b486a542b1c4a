"""Laying out a battle's photo for mending, and storing what the players make of it."""

from dataclasses import replace

from flask import abort
from sqlalchemy.orm import Session

from rules.house import HouseRules
from rules.record import Record
from rules.referee.mend_battle import mend_battle, paperwork_after_mending
from rules.referee.mend_sheet import mend_sheet, turned
from rules.referee.seen import Sheet
from rules.referee.tabletop import Tabletop
from rules.referee.things import Thing
from vision.decode import decode_page
from vision.errors import Unreadable
from vision.read.sheet import Reading
from vision.stored_photo import load_photo
from webapp.battles import photos, pictures
from webapp.battles.desk import Pending, Purpose, Sighting, desk_of, keep_desk
from webapp.battles.judging import Verdict, judge
from webapp.battles.playing import keep_turns, record_in_play, require_armies
from webapp.battles.scene import Scene
from webapp.battles.starting import start_battle
from webapp.campaigns import payouts
from webapp.mending.asked import Mending
from webapp.mending.bench import Bench, VouchedSighter, as_it_lies, read_again, read_anew
from webapp.mending.sketch import Framed, Picture, sketch_json
from webapp.photo_lock import ONE_PHOTO_AT_A_TIME
from webapp.storage import Stale, attachments, rows, writing
from webapp.storage.models import BattleRow, Json


def sketch(battle_id: str, upload: bytes | None, purpose: Purpose | None, mending: Mending) -> Json:
    scene = Scene.load(battle_id)
    head = {"version": scene.row.version}
    with ONE_PHOTO_AT_A_TIME:
        if upload is None:
            bench, kept = _kept_bench(scene, mending), as_it_lies(scene).photo
            framed = Framed.kept(pictures.stored(battle_id, kept.crop_file), kept.framing)
        else:
            _require_a_photo_is_due(scene.row)
            photo = decode_page(upload)
            try:
                page = mending.page_in(photo)
            except Unreadable as error:
                if error.reason != "no_sheet":
                    raise
                return head | sketch_json(Framed.whole(photo, None), None, (), scene.row.rules)
            bench, framed = read_anew(scene, page, purpose), Framed.whole(photo, page)
    name = bench.photo.sheet_file
    sheet = Picture(bench.files.get(name) or pictures.stored(battle_id, name), bench.photo.framing.bounds_mm)
    framed = replace(framed, points_px=mending.points_px or framed.points_px)
    head["under_way"] = isinstance(bench.seen, Tabletop)
    return head | sketch_json(framed, sheet, bench.things, bench.rules, bench.pending.notes)


def mend(
    battle_id: str, version: int, upload: bytes | None, purpose: Purpose | None, mending: Mending
) -> Verdict:
    """Raises Unreadable, BadMending or RecordError, and then nothing is stored."""
    with ONE_PHOTO_AT_A_TIME:
        scene = Scene.load(battle_id)
        if scene.row.version != version:
            raise Stale("battle")
        if upload is None:
            bench = _kept_bench(scene, mending)
        else:
            _require_a_photo_is_due(scene.row)
            bench = read_anew(scene, mending.page_in(decode_page(upload)), purpose)
    with writing() as session:
        return _keep(session, rows.change(session, BattleRow, battle_id, version), bench, mending.things)


def go_on_as_battle(
    reading: Reading, rules: HouseRules, things: list[Thing] | None, names: tuple[str, str]
) -> str:
    """The id of a new battle, whose set-up photo is this one."""
    sighter = VouchedSighter(b"", 0)
    with ONE_PHOTO_AT_A_TIME:
        bench = Bench(sighter.armies(reading, Purpose.SETUP, rules), None, rules, files=sighter.files)
    with writing() as session:
        battle = start_battle(session, *names, rules)
        _keep(session, battle, bench, things)
    return battle.id


def _kept_bench(scene: Scene, mending: Mending) -> Bench:
    bench = as_it_lies(scene)
    if mending.points_px is None:
        return bench
    photo = load_photo(pictures.stored(scene.row.id, bench.photo.crop_file), bench.photo.framing)
    return read_again(scene, mending.page_in(photo))


def _require_a_photo_is_due(battle: BattleRow) -> None:
    require_armies(battle)
    if battle.on_screen or battle.result:
        abort(409, "This battle takes no more photos. Mend the last one, or take the last turn back.")


def _keep(session: Session, battle: BattleRow, bench: Bench, things: list[Thing] | None) -> Verdict:
    if bench.files:
        _keep_files(session, battle, bench)
    seen = bench.seen
    if isinstance(seen, Tabletop):
        return _keep_turns(session, battle, bench, seen, seen.things if things is None else things)
    if bench.replaces:
        payouts.keep_record(session, battle, bench.record)
    return _referee(session, battle, bench.pending if things is None else _with_sheet(bench, seen, things))


def _keep_files(session: Session, battle: BattleRow, bench: Bench) -> None:
    desk = photos.without_pending(session, battle, desk_of(battle))
    for name in bench.replaces.files if bench.replaces else ():
        attachments.remove(session, battle.id, name)
    for name, file in bench.files.items():
        attachments.put(session, battle.id, name, file)
    others = tuple(photo for photo in desk.photos if photo != bench.replaces)
    keep_desk(battle, replace(desk, photos=others, photos_numbered=bench.pending.sightings[-1].photo.number))


def _with_sheet(bench: Bench, seen: Sheet, things: list[Thing]) -> Pending:
    """Whose half is whose is the one answer that still holds."""
    pending, sheet = bench.pending, mend_sheet(seen, things, bench.rules)
    sightings = (
        replace(each, seen=sheet if each is pending.sighting else turned(sheet)) for each in pending.sightings
    )
    answers = () if pending.purpose is Purpose.FRESH_SHEET else pending.answers[:1]
    return Pending(pending.purpose, tuple(sightings), answers=answers)


def _keep_turns(
    session: Session, battle: BattleRow, bench: Bench, table: Tabletop, things: list[Thing]
) -> Verdict:
    before = record_in_play(battle)
    record, change = mend_battle(table, things)
    # The referee judges by the stored record.
    payouts.keep_record(session, battle, record)
    desk, verdict = replace(desk_of(battle), pending=None), Verdict("mended", record)
    pending = Pending(Purpose.TURN, (Sighting(bench.photo, change or table.change),))
    if change:
        verdict = _referee(session, battle, pending)
    elif bench.photo in desk.photos:
        keep_desk(battle, desk)
        keep_turns(session, battle, record)
    else:
        # It is kept though it adds no turn, so that the next photo does not find the same ink again.
        photos.settle(session, battle, desk, pending, verdict)
    _tell_from(battle, before, table)
    return verdict


def _referee(session: Session, battle: BattleRow, pending: Pending) -> Verdict:
    desk = replace(desk_of(battle), pending=pending)
    verdict = judge(battle, desk, pending)
    if isinstance(verdict, Verdict) and verdict.record is None:
        abort(422, f"That cannot be played. {' '.join(verdict.messages)}")
    return photos.settle(session, battle, desk, pending, verdict)


def _tell_from(battle: BattleRow, before: Record, table: Tabletop) -> None:
    desk, after = desk_of(battle), record_in_play(battle)
    news = replace(
        desk.news,
        after_turn=len(before.entries),
        last_turn=len(after.entries),
        paperwork=paperwork_after_mending(before.battle, after.battle, table.unseen),
    )
    keep_desk(battle, replace(desk, news=news))
