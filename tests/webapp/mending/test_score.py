"""Mending a photo that is only scored, and going on with it as a battle."""

from dataclasses import replace

import numpy as np
import pytest

from rules.house import CLASSIC
from rules.referee.observed import SeenPiece
from rules.sheet import Figure
from tests.webapp.battles.table import Table, photos
from tests.webapp.club import everything
from tests.webapp.mending.menders import ARMIES, across_the_fold, blank_sheet_photo, form, of, sheetless_photo
from vision.decode import decode_page
from vision.page import find_page
from webapp.mending.bodies import MendRequest
from webapp.score import upload


def post(client, route="", **fields):
    return client.post(f"/api/score{route}", data=form(**fields))


def test_a_mended_photo_is_scored_as_mended_and_nothing_is_stored(client, database):
    before, photo = everything(database), photos()[0]
    sketch = post(client, "/sketch", photo=photo).json
    target, *others = of("soldier", sketch)
    things = [
        target | {"kind": "archer", "life": 1},
        *others[1:],
        {"what": "cross", "at": across_the_fold(target)},
    ]
    score = post(client, photo=photo, things=things).json
    (mark,) = score["marks"]
    assert ("Archer" in mark["hits"][0]["name"], len(score["soldiers"])) == (True, len(others))
    assert everything(database) == before


def test_a_ghost_can_be_kept_removed_or_brought_to_life(client, monkeypatch):
    reading = upload.read_page(find_page(decode_page(photos()[0])), CLASSIC)
    haunted = replace(reading.sheet, ghosts=(SeenPiece(Figure("ghost1", (0, 25)), 0.9),))
    monkeypatch.setattr(upload, "read_page", lambda *_, **__: replace(reading, sheet=haunted))
    monkeypatch.setattr(MendRequest, "page_in", lambda *_: reading.page)
    *others, ghost = of("soldier", post(client, "/sketch", photo=photos()[0]).json)

    def fates(*things):
        soldiers = post(client, photo=photos()[0], things=[*others, *things]).json["soldiers"]
        return sorted((each["crossed_out"], each["rubbed_out"]) for each in soldiers)

    standing = [(False, False)] * len(others)
    assert fates(ghost) == [*standing, (True, True)]
    assert fates() == standing
    assert fates(ghost | {"crossed_out": False}) == [*standing, (False, False)]
    reply = post(client, "/battle", photo=photos()[0], things=[*others, ghost])
    assert len(Table(client, reply.json["id"]).answer_all(reply)["soldiers"]) == len(others)


def test_corners_placed_roughly_and_in_any_order_find_the_same_sheet(client):
    found = post(client, photo=photos()[0]).json
    corners = (np.array(found["corners"])[[0, 3, 1, 2]] + [4, -3]).tolist()
    placed = post(client, photo=photos()[0], corners=corners, crease=found["crease"][::-1]).json
    for key in ("corners", "crease"):
        assert np.array(placed[key]) == pytest.approx(np.array(found[key]), abs=4)
    assert len(placed["soldiers"]) == len(found["soldiers"])


def test_the_crease_can_be_laid_the_other_way(client):
    photo = sheetless_photo()
    sketch = post(client, "/sketch", photo=photo).json
    score = post(client, photo=photo, corners=sketch["corners"], crease=[[450, 400], [450, 800]]).json
    assert [x for x, _ in score["crease"]] == pytest.approx([450, 450], abs=10)


@pytest.mark.parametrize(
    ("corners", "crease"),
    [
        ([[100, 100], [800, 100], [800, 1100], [100, 1100]], [[100, 120], [800, 120]]),
        ([[100, 100], [800, 100], [800, 1100], [100, 1100]], [[400, 600], [400, 600]]),
        ([[100, 100], [800, 100], [300, 300], [100, 1100]], [[100, 600], [800, 600]]),
        ([[100, 100], [190, 100], [190, 1100], [100, 1100]], [[100, 600], [190, 600]]),
        ([[100, 100], [1e300, 100], [800, 1100], [100, 1100]], [[100, 600], [800, 600]]),
    ],
)
def test_points_that_make_no_sheet_are_refused(client, corners, crease):
    reply = post(client, "/sketch", photo=sheetless_photo(), corners=corners, crease=crease)
    assert (reply.status_code, reply.json["reason"]) == (422, "bad_corners")


def test_a_sheet_with_no_battle_found_takes_the_players_word(client):
    photo = blank_sheet_photo()
    assert post(client, photo=photo).json["reason"] == "no_battle"
    assert post(client, "/sketch", photo=photo).json["things"] == []
    assert post(client, photo=photo, things=ARMIES).json["verdict"]["outcome"] == "unfinished"
    off = post(client, photo=photo, things=[{"what": "mine", "at": [900, 9]}])
    assert (off.status_code, "off the paper" in off.json["error"]) == (422, True)


def test_a_scored_photo_goes_on_as_a_battle_with_its_mending(client):
    soldiers = of("soldier", post(client, "/sketch", photo=photos()[0]).json)
    things = [each | {"life": 1} for each in soldiers]
    reply = post(client, "/battle", photo=photos()[0], things=things, south="Ann")
    table = Table(client, reply.json["id"])
    battle = table.answer_all(reply, midway="join")
    assert (battle["players"]["south"], list(table.lives.values())) == ("Ann", [1] * len(soldiers))
    assert table.show(1)["latest"][0]["do"] == "attack"


def test_no_battle_is_made_of_a_photo_that_cannot_be_read(client):
    assert post(client, "/battle", photo=sheetless_photo()).json["reason"] == "no_sheet"
    assert client.get("/api/battles").json["battles"] == []
