"""Photos of a battle, and the questions about them."""

import io
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from rules.record import read_record
from samples.photos import DEMO_RULES, sample_photo
from tests.webapp.battles.table import Table, photo_with_secrets, photos
from vision.report import pictures
from webapp.app import create_app
from webapp.play import saving
from webapp.storage import battles, rows
from webapp.storage.models import BattleRow


def picture(table, address):
    reply = table.client.get(address)
    assert reply.mimetype == "image/jpeg"
    return Image.open(io.BytesIO(reply.data))


def shorten_every_reach(database, table):
    rules = replace(DEMO_RULES, kinds=tuple(replace(kind, reach_mm=5.0) for kind in DEMO_RULES.kinds))
    with database.writing() as session:
        row = rows.find(session, BattleRow, table.id)
        record = battles.record_of(row)
        saving.save_record(session, row, record.begin(record.setup, rules))


def test_a_turn_is_ruled_with_its_evidence_and_paperwork(table):
    after = table.show(1)
    (turn,) = after["latest"]
    assert (turn["do"], turn["side"], after["to_play"]) == ("attack", "south", "north")
    assert "hits Blue's Knight" in turn["text"]
    assert table.soldier("north", "knight")["life"] == 2
    assert after["paperwork"] == ["Write 2 beside Blue's Knight."]
    assert turn["margin_mm"] > 1
    assert picture(table, turn["evidence"]).size == (480, 480)
    assert read_record(table.client.get(f"{table.api}/record").data).battle.turns_played == 1


def test_whoever_taps_the_top_half_gets_that_army(client, table, files):
    other = Table.start(client)
    asked = other.upload(0).json["question"]
    assert asked["topic"] == "half"
    assert picture(other, asked["picture"]).height > 1000
    other.answer_all(other.post("answer", answer="top"))
    x, y = table.soldier("north", "archer")["head"]
    assert other.soldier("south", "archer")["head"] == pytest.approx([-x, -y], abs=2)
    assert len(files(other)) == 3
    assert other.show(1)["latest"][0]["text"].count("hits Green's Knight") == 1


def test_a_question_outlives_the_server(client, database):
    table = Table.start(client)
    asked = table.upload(0).json
    again = create_app(database.path.parent)
    restarted = Table(again.test_client(), table.id)
    assert restarted.now["question"] == asked["question"]
    assert restarted.post("answer", answer="sideways").status_code == 422
    assert restarted.answer_all(restarted.post("answer", answer="bottom"))["status"] == "playing"
    again.extensions["database"].close()


def test_an_army_that_is_not_the_agreed_one_can_be_redrawn(client, files):
    table = Table.start(client, soldiers=("knight", "ninja", "archer", "medic"))
    after = table.show(0, setup="redraw")
    assert (after["status"], after["outcome"]["status"]) == ("setup", "redraw")
    assert "Medic" in after["messages"][0]
    assert files(table) == []


def test_only_the_sheet_is_kept_of_a_photo(table):
    kept = picture(table, table.show(photo_with_secrets())["latest"][0]["photo"])
    red, green, _ = np.asarray(kept, int).transpose(2, 0, 1)
    assert not kept.getexif()
    assert (red - green).max() < 120


@pytest.mark.parametrize(
    ("content", "status"), [(0, 200), (b"not a photo", 422), (sample_photo("freehand"), 422)], ids=range(3)
)
def test_a_photo_that_adds_nothing_changes_nothing(table, files, content, status):
    before = table.now, files(table)
    reply = table.upload(content)
    assert reply.status_code == status
    assert reply.json.get("reason") or reply.json["outcome"]["status"] == "nothing_new"
    assert (table.now, files(table)) == before


def test_a_double_tap_plays_one_turn(app, table):
    version = table.now["version"]
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda _: Table(app.test_client(), table.id).upload(1, version=version), range(2))
    assert sorted(reply.status_code for reply in replies) == [200, 409]


def test_a_refused_mark_shows_no_landing_then_or_later(table, database, monkeypatch):
    shorten_every_reach(database, table)
    asked = table.upload(1).json
    assert asked["question"]["topic"] == "illegal"
    assert asked["latest"] == []
    assert 'class="landing"' not in table.client.get(table.page).text
    assert table.act("pass", side="south").status_code == 409
    refused = table.answer_all(table.post("answer", answer="lose"))
    assert [turn["evidence"] for turn in refused["latest"]] == [None, None]
    assert table.client.get(f"{table.api}/turns/1/evidence.jpg").status_code == 404

    (allowed,) = table.show(2, illegal="allow")["latest"]
    ((at,),) = json.loads(table.client.get(f"{table.api}/record").data)["turns"][0]["ink"]
    drawn_from, draw = [], pictures.evidence
    monkeypatch.setattr(
        pictures, "evidence", lambda sheet, *rest: drawn_from.append(sheet) or draw(sheet, *rest)
    )
    picture(table, allowed["evidence"])
    x, y = drawn_from[0].to_px(at).astype(int)
    assert (
        np.asarray(picture(table, allowed["photo"].replace("photos", "sheets")))[
            y - 9 : y + 9, x - 9 : x + 9
        ].min()
        < 200
    )
    assert drawn_from[0].pixels[y - 9 : y + 9, x - 9 : x + 9].min() > 250


def test_a_dropped_photo_leaves_nothing_behind(table, database, files):
    shorten_every_reach(database, table)
    before = files(table)
    assert table.upload(1).json["question"]
    assert table.post("drop-photo").json["question"] is None
    assert files(table) == before
    assert table.post("answer", answer="allow").status_code == 409


def test_a_mark_that_was_tapped_in_is_not_counted_again(table):
    hit = {"piece": table.soldier("north", "knight")["id"], "part": "head"}
    table.act("strike", by=table.soldier("south", "ninja")["id"], hits=[hit])
    assert [turn["side"] for turn in table.show(2)["latest"]] == ["north"]
    assert table.soldier("north", "knight")["life"] == 2


def test_a_mark_that_was_taken_back_is_not_read_again(table):
    table.show(1)
    after = table.act("take_back").json
    assert after["paperwork"] == ["Write 3 beside Blue's Knight."]
    assert table.upload(1).json["outcome"]["status"] == "nothing_new"


def test_forgotten_photos_are_caught_up_and_old_ink_is_let_go(table, files):
    assert sorted(turn["side"] for turn in table.show(2)["latest"]) == ["north", "south"]
    table.show(3)
    kinds = [name.split("-")[0] for name in files(table)]
    assert (kinds.count("photo"), kinds.count("ink"), kinds.count("sheet")) == (2, 2, 3)


def test_a_battle_is_joined_midway_with_the_lives_as_written(client):
    table = Table.start(client)
    joined = table.answer_all(table.upload(3, purpose="midway"))
    assert (joined["status"], joined["turns"]) == ("playing", 0)
    assert table.soldier("north", "knight")["life"] == 2


def test_a_battle_is_carried_over_and_back(table):
    table.show(1)
    lives = table.lives
    assert table.upload(0, purpose="setup").status_code == 409
    assert table.answer_all(table.upload(0, purpose="fresh_sheet"))["latest"][0]["do"] == "fresh_sheet"
    assert table.lives == lives
    assert table.upload(0).json["outcome"]["status"] == "nothing_new"
    assert table.act("take_back").json["messages"] == ["Go back to the old sheet."]
    assert table.upload(1).json["outcome"]["status"] == "nothing_new"


def test_the_demo_is_read_to_a_win_and_paid(client):
    started = client.post("/api/battles/demo")
    table = Table(client, started.json["id"])
    table.answer_all(started)
    for _ in photos()[1:]:
        end = table.answer_all(table.post("demo-photo"))
    assert (end["result"], end["turns"]) == ("south", len(photos()) - 1)
    assert table.post("demo-photo").status_code == 409
    assert client.post(f"{table.api}/shop").status_code < 300
    players = client.get(f"/api/campaigns/{table.now['campaign']}").json["players"]
    assert players[0]["points"] - players[1]["points"] == DEMO_RULES.victor_bonus
    assert 'id="lessons" data-coached' in client.get(Table.start(client).page).text


def test_insisting_carries_the_battle_over_to_a_photo_with_no_turn_in_it(table):
    assert table.upload(0).json["outcome"]["status"] == "nothing_new"
    after = table.answer_all(table.upload(0, insist=1))
    assert [turn["do"] for turn in after["latest"]] == ["fresh_sheet"]
    assert "goes on from this photo" in after["messages"][0]


def test_insisting_reads_the_turn_in_a_photo_that_was_turned_down(table):
    photo, upload = Image.open(io.BytesIO(photos()[1])), io.BytesIO()
    photo.point(lambda level: level // 13).save(upload, "PNG")
    assert table.upload(upload.getvalue()).json["reason"] == "too_dark"
    after = table.answer_all(table.upload(upload.getvalue(), insist=1))
    assert [turn["do"] for turn in after["latest"]] == ["attack"]
