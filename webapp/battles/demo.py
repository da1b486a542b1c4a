"""A first look: the bundled battle, read from its photos like any other."""

from dataclasses import replace

from flask import abort

from samples import photos as samples
from webapp.battles import photos
from webapp.battles.desk import Desk, desk_of, keep_desk
from webapp.battles.judging import Verdict
from webapp.battles.starting import start_battle
from webapp.storage import reading, rows, writing
from webapp.storage.models import BattleRow


def start_demo() -> str:
    with writing() as session:
        battle = start_battle(session, "", "", samples.DEMO_RULES)
        keep_desk(battle, Desk(demo_photos_shown=0))
    show_next_photo(battle.id, battle.version)
    return battle.id


def photos_left(desk: Desk) -> int:
    return 0 if desk.demo_photos_shown is None else len(samples.demo_photos()) - desk.demo_photos_shown


def show_next_photo(battle_id: str, version: int) -> Verdict:
    with reading() as session:
        desk = desk_of(rows.find(session, BattleRow, battle_id))
    shown = desk.demo_photos_shown
    if shown is None or photos_left(desk) <= 0:
        abort(409, "This battle has no demo photos left. Start the demo again from the home page.")
    verdict = photos.take_photo(battle_id, version, samples.demo_photos()[shown])
    with writing() as session:
        battle = rows.change(session, BattleRow, battle_id, None)
        keep_desk(battle, replace(desk_of(battle), demo_photos_shown=shown + 1))
    # Nobody drew these armies, so there is nobody to ask whose they are.
    return verdict if shown else photos.answer(battle_id, battle.version, "bottom")
