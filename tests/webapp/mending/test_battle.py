"""Mending a battle through its JSON routes. No test needs the reader to misread."""

import io

import numpy as np
import pytest
from PIL import Image

from samples.photos import sample_photo
from tests.webapp.battles.table import Table, photos
from tests.webapp.mending.menders import ARMIES, across_the_fold, mend, of, sheetless_photo, sketch_of


def log(table):
    return [turn["do"] for turn in table.client.get(f"{table.api}/turns").json["turns"]]


def without(what, sketch):
    return [thing for thing in sketch["things"] if thing["what"] != what]


def test_a_misplaced_mark_is_dragged_and_its_turn_stands(table):
    table.show(1)
    wounded, sketch = table.lives, sketch_of(table)
    (cross,) = of("cross", sketch)
    true_place, cross["at"] = cross["at"], [cross["at"][0], 3]
    after = mend(table, things=sketch["things"]).json
    assert all(soldier["life"] == soldier["full_life"] for soldier in after["soldiers"])
    assert (after["to_play"], after["outcome"]["status"], log(table)) == (
        "north",
        "mended",
        ["attack", "mend"],
    )
    assert after["paperwork"][0].startswith("Write")
    cross["at"] = true_place
    mend(table, things=sketch["things"])
    assert table.lives == wounded
    assert table.client.get(f"{table.api}/turns/1/evidence.jpg").status_code == 200


def test_a_mark_is_removed_and_added_in_the_same_photo_and_the_next_photo_counts_once(table, files):
    table.show(1)
    wounded, kept, sketch = table.lives, files(table), sketch_of(table)
    assert mend(table, things=without("cross", sketch)).json["to_play"] is None
    assert "(misread)" in table.client.get(table.page).text
    cross = {"what": "cross", "at": of("cross", sketch)[0]["at"]}
    after = table.answer_all(mend(table, things=[*sketch_of(table)["things"], cross]))
    assert (table.lives, files(table)) == (wounded, kept)
    assert table.client.get(after["latest"][-1]["evidence"]).status_code == 200
    assert [turn["side"] for turn in table.show(2)["latest"]] == ["north"]
    for turn in range(len(log(table)) + 1):
        assert table.client.get(f"{table.page}/replay?turn={turn}").status_code == 200


def test_a_photo_that_showed_nothing_new_is_sent_again_with_its_mark(table):
    assert table.upload(0).json["outcome"]["status"] == "nothing_new"
    sketch = sketch_of(table, photo=photos()[0])
    assert table.now["version"] == sketch["version"]
    x, y = table.soldier("south", "knight")["head"]
    after = table.answer_all(
        mend(table, photo=photos()[0], things=[*sketch["things"], {"what": "cross", "at": [x + 12, y]}])
    )
    assert [turn["do"] for turn in after["latest"]] == ["mend", "attack"]


def test_ink_that_is_no_turn_is_not_found_again(table):
    sketch = sketch_of(table, photo=photos()[1])
    assert len(of("cross", sketch)) == 1
    assert (
        mend(table, photo=photos()[1], things=without("cross", sketch)).json["outcome"]["status"] == "mended"
    )
    assert table.show(1)["outcome"]["status"] == "nothing_new"


def test_dropping_a_question_about_an_added_mark_keeps_the_photo(table, files):
    kept = files(table)
    corner = np.add(sketch_of(table)["sheet"]["bounds"][:2], 12).tolist()
    mine = {"what": "mine", "at": corner, "is_turn": True}
    assert mend(table, things=[*sketch_of(table)["things"], mine]).json["question"]["topic"] == "illegal"
    table.post("drop-photo")
    assert files(table) == kept


def test_a_set_up_loses_an_invented_soldier_and_gains_a_missed_one(table):
    sketch = sketch_of(table)
    archer = table.soldier("north", "archer")
    things = [thing for thing in sketch["things"] if thing["id"] != archer["id"]]
    after = mend(table, things=[*things, {"what": "soldier", "kind": "knight", "at": archer["head"]}]).json
    assert sorted(each["kind"] for each in after["soldiers"] if each["side"] == "north") == [
        "knight",
        "knight",
        "ninja",
    ]
    assert "They remove Blue's Archer." in after["latest"][0]["text"]
    assert table.answer_all(table.upload(0, purpose="setup"))["turns"] == 0


def test_a_waiting_set_up_is_mended_whichever_half_is_then_tapped(client):
    table = Table.start(client)
    table.upload(0)
    assert mend(table, things=ARMIES).json["question"]["topic"] == "half"
    table.answer_all(table.post("answer", answer="top"))
    assert table.soldier("south", "ninja")["head"] == [-30, 60]


def test_a_photo_with_no_sheet_found_starts_a_battle_from_corners_placed_by_hand(client, files):
    table, photo = Table.start(client), sheetless_photo()
    assert table.upload(photo).json["reason"] == "no_sheet"
    sketch = sketch_of(table, photo=photo)
    assert (sketch["sheet"], files(table)) == (None, [])
    placed = {"photo": photo, "corners": sketch["corners"], "crease": sketch["crease"]}
    after = table.answer_all(mend(table, **placed, things=ARMIES))
    assert (after["status"], len(after["soldiers"])) == ("playing", 2)
    crop = Image.open(io.BytesIO(client.get(f"{table.api}/photos/1.jpg").data))
    assert crop.width < Image.open(io.BytesIO(photo)).width


def test_other_corners_change_only_that_photos_map(table, files):
    table.show(1)
    before, sketch = table.now, sketch_of(table)
    placed = {"corners": (np.array(sketch["corners"]) + 2).tolist(), "crease": sketch["crease"]}
    again = sketch_of(table, **placed)
    assert of("cross", again)[0]["at"] == pytest.approx(of("cross", sketch)[0]["at"], abs=1.5)
    assert table.now == before
    after = table.answer_all(mend(table, **placed, things=again["things"]))
    assert (after["soldiers"], log(table), len(files(table))) == (
        before["soldiers"],
        ["attack", "mend", "attack"],
        9,  # the set-up's, the new reading's, and the old one's for an undo
    )
    assert [turn["side"] for turn in table.show(2)["latest"]] == ["north"]


def test_the_set_up_photos_corners_are_mended_until_a_turn_is_played(table):
    sketch, head = sketch_of(table), table.soldier("south", "ninja")["head"]
    before = table.now["soldiers"]
    placed = {"corners": sketch["corners"], "crease": sketch["crease"]}
    table.answer_all(mend(table, **placed))
    assert table.soldier("south", "ninja")["head"] == pytest.approx(head, abs=2)
    assert (table.now["undo"], table.act("take_back").json["soldiers"]) == ("mend", before)
    assert table.client.get(f"{table.api}/sheets/1.jpg").status_code == 200
    table.act("pass", side="south")
    assert "Drag its pieces" in mend(table, **placed).json["error"]


def test_a_fresh_sheets_corners_are_mended_like_any_photos(table):
    table.act("pass", side="south")
    table.answer_all(table.upload(0, purpose="fresh_sheet"))
    lives, sketch = table.lives, sketch_of(table)
    table.answer_all(mend(table, corners=sketch["corners"], crease=sketch["crease"]))
    assert (table.lives, log(table)) == (lives, ["pass", "fresh_sheet", "mend", "fresh_sheet"])


def test_mending_the_winning_mark_reopens_the_battle(table):
    for kind in ("ninja", "archer"):
        table.act("set_life", piece=table.soldier("north", kind)["id"], life=0)
    table.act("set_life", piece=table.soldier("north", "knight")["id"], life=1)
    assert table.show(1, fallen="no")["result"] == "south"
    assert mend(table, things=without("cross", sketch_of(table))).json["status"] == "playing"


def test_a_sketch_says_nothing_of_where_a_mark_lands(table):
    sketch = sketch_of(table, photo=photos()[1])
    (cross,) = of("cross", sketch)
    assert str(across_the_fold(cross)) not in str(sketch)
    assert set(cross) == {"what", "id", "at", "crossed_out", "rubbed_out", "is_turn"}


@pytest.mark.parametrize(
    ("fields", "status", "message"),
    [
        ({"version": 1}, 409, "battle"),
        ({"version": ""}, 422, "`version`"),
        ({"things": "[{"}, 422, "JSON list"),
        ({"things": [{"what": "dragon"}]}, 422, "In thing 1, `what`"),
        ({"things": [{"what": "cross", "at": [1, 2], "colour": 3}]}, 422, "`colour`"),
        ({"things": '[{"what": "cross", "at": [NaN, 2]}]'}, 422, "thing"),
        ({"things": []}, 422, "Nobody is left"),
        ({"corners": [[1, 2]]}, 422, "four points"),
        ({"corners": [[5, 5]] * 4, "crease": [[1, 1], [2, 2]]}, 422, "do not go round"),
        ({"photo": b"not a photo"}, 422, "photo"),
    ],
)
def test_a_bad_mending_says_why_and_changes_nothing(table, fields, status, message):
    before = table.now
    reply = mend(table, **fields)
    assert (reply.status_code, table.now) == (status, before)
    assert message in reply.json["error"]


def test_there_is_nothing_to_mend_before_the_first_photo(client):
    assert "no photo to mend" in mend(Table.start(client)).json["error"]


def test_another_sheet_needs_a_confirmation_which_can_be_undone(table, files):
    before, kept, other = table.now, files(table), sample_photo("freehand")
    assert (mend(table, photo=other).json["reason"], table.now) == ("other_sheet", before)
    assert mend(table, photo=other, insist="1").json["undo"] == "mend"
    table.act("take_back")
    assert files(table) == kept
    assert [turn["do"] for turn in table.show(1)["latest"]] == ["attack"]


def test_undoing_new_corners_brings_back_the_photo_and_its_turn(table, files):
    table.show(1)
    before, kept, sketch = table.now, files(table), sketch_of(table)
    placed = {"corners": sketch["corners"], "crease": sketch["crease"]}
    table.answer_all(mend(table, **placed, things=without("cross", sketch_of(table, **placed))))
    assert table.now["soldiers"] != before["soldiers"]
    assert (table.act("undo").json["soldiers"], files(table)) == (before["soldiers"], kept)
    assert table.client.get(f"{table.api}/turns/1/evidence.jpg").status_code == 200
