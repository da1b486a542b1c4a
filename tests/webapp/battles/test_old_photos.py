"""What is kept of a photo once later ones have come."""

import cv2
import numpy as np

from webapp.play import old_photos
from webapp.play.state_check import fault_in
from webapp.storage.models import BattleRow


def picture(table, address):
    return cv2.imdecode(np.frombuffer(table.client.get(address).data, np.uint8), cv2.IMREAD_COLOR)


def test_an_old_turn_keeps_its_evidence_in_fewer_files(table, files, database, monkeypatch):
    monkeypatch.setattr(old_photos, "LIGHT_ENOUGH_BYTES", 0)
    first = table.show(1)["latest"][0]
    sheet = first["photo"].replace("/photos/", "/sheets/")
    evidence, flat = picture(table, first["evidence"]), picture(table, sheet)
    table.show(2)
    table.show(3)

    kinds = [name.split("-")[0] for name in files(table)]
    assert [kinds.count(kind) for kind in ("photo", "ink", "sheet", "detail")] == [2, 2, 4, 1]
    assert cv2.PSNR(picture(table, first["evidence"]), evidence) > 45
    assert cv2.PSNR(picture(table, sheet), flat) > 33
    assert picture(table, first["photo"]).shape == flat.shape
    with database.reading() as session:
        battle_row = session.get(BattleRow, table.id)
        assert fault_in(battle_row.state, battle_row.rules, files(table)) is None
