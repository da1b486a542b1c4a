"""A stored battle whose photos hold no pixels, only the list of X marks that are on the paper."""

import json
from dataclasses import replace
from types import SimpleNamespace

from rules.battle import Setup, SoldierSetup
from rules.house import CLASSIC
from rules.mending.items import EditorItem
from rules.record import Record
from rules.referee.decide import Purpose
from rules.referee.observed import Change, SeenMark
from rules.sheet import A4, Cross, Figure, Side
from vision.battle_photo import BattlePhoto
from vision.stored_photo import Framing, PhotoFiles
from webapp.mending import in_battle
from webapp.mending.bodies import MendRequest
from webapp.mending.draft import draft_from_stored
from webapp.play import actions, photos
from webapp.play.saving import save_battle
from webapp.play.starting import start_battle
from webapp.play.state import BattleState, StoredPhoto
from webapp.play.stored import StoredBattle
from webapp.storage import write_transaction

HEADS = {Side.SOUTH: (-30.0, 70.0), Side.NORTH: (30.0, -70.0)}
FULL_LIFE = 99
_KNIGHT = replace(CLASSIC.kind("knight"), life=FULL_LIFE, reach_mm=300.0)
_RULES = replace(CLASSIC, kinds=(_KNIGHT,), soldiers=("knight",))
_FRAMING = Framing(A4, A4[:2], (0, 0), (100, 100), (-105, -148.5, 210, 297))


def read_without_pixels(monkeypatch):
    def read_photo(stored, content, *_, **__):
        old = json.loads(stored.file(stored.photo.ink_file))
        marks = tuple(SeenMark(Cross(tuple(at)), 1.0) for at in json.loads(content) if at not in old)
        return BattlePhoto(Purpose.TURN, None, SimpleNamespace(to_bytes=lambda: content), Change(marks))

    monkeypatch.setattr(photos, "read_photo", read_photo)
    monkeypatch.setattr(photos, "decode_page", lambda content: content)
    monkeypatch.setattr(photos, "photo_files", lambda page: PhotoFiles(b"crop", b"sheet", _FRAMING))


class Paper:
    """A Knight a side, whose ids are their sides. It needs an app context."""

    def __init__(self):
        with write_transaction() as session:
            self.id = start_battle(session, "Ann", "Ben", _RULES).id
        soldiers = tuple(SoldierSetup(Figure(side.value, at), "knight") for side, at in HEADS.items())
        record, photo = (
            Record.begin(Setup(A4, soldiers, first=Side.SOUTH), _RULES),
            StoredPhoto(1, _FRAMING, 1),
        )
        state = BattleState(photos=(photo,), photos_numbered=1)
        save_battle(
            replace(self.now, record=record, state=state, new_files=dict.fromkeys(photo.files, b"[]"))
        )

    @property
    def now(self):
        return StoredBattle.load(self.id)

    def photograph(self, places):
        return photos.take_photo(self.id, self.now.row.version, json.dumps(places).encode())

    def answer(self, key):
        return photos.answer(self.id, self.now.row.version, key)

    def act(self, item):
        actions.act(self.id, self.now.row.version, item, lambda side: None)

    def undo(self):
        actions.undo(self.id, self.now.row.version)

    def mend(self, edit=lambda things: things, add=()):
        things = edit(draft_from_stored(self.now).things)
        request = MendRequest(things=[*things, *(EditorItem(what="cross", at=at) for at in add)])
        return in_battle.mend(self.id, self.now.row.version, None, None, request)
