"""A first look: the bundled battle, read from its photos like any other."""

from dataclasses import replace

from flask import abort

from samples import photos as samples
from webapp.play import photos
from webapp.play.judging import Decision
from webapp.play.starting import start_battle
from webapp.play.state import PhotoState, desk_of, keep_desk
from webapp.storage import read_transaction, rows, write_transaction
from webapp.storage.models import BattleRow


def start_demo() -> str:
    with write_transaction() as session:
        battle_row = start_battle(session, "", "", samples.DEMO_RULES)
        keep_desk(battle_row, PhotoState(demo_photos_shown=0))
    show_next_photo(battle_row.id, battle_row.version)
    return battle_row.id


def photos_left(desk: PhotoState) -> int:
    return 0 if desk.demo_photos_shown is None else len(samples.demo_photos()) - desk.demo_photos_shown


def show_next_photo(battle_id: str, version: int) -> Decision:
    with read_transaction() as session:
        desk = desk_of(rows.find(session, BattleRow, battle_id))
    shown = desk.demo_photos_shown
    if shown is None or photos_left(desk) <= 0:
        abort(409, "This battle has no demo photos left. Start the demo again from the home page.")
    verdict = photos.take_photo(battle_id, version, samples.demo_photos()[shown])
    with write_transaction() as session:
        battle_row = rows.for_update(session, BattleRow, battle_id, None)
        keep_desk(battle_row, replace(desk_of(battle_row), demo_photos_shown=shown + 1))
    # Nobody drew these armies, so there is nobody to ask whose they are.
    return verdict if shown else photos.answer(battle_id, battle_row.version, "bottom")
