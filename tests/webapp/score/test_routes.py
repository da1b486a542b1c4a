import io

import pytest

import foldwar
from samples.photos import TITLES
from tests.vision.photos import battle_photo, blank_sheet


def upload(client, content, path="/api/score", **form):
    return client.post(path, data={"photo": (io.BytesIO(content), "été.jpg"), **form})


def test_the_api_answers_as_the_library_does(client):
    answer = upload(client, battle_photo()[0])
    assert answer.status_code == 200
    assert answer.json == foldwar.score(battle_photo()[0]).as_json() | {"file": "été.jpg"}


def test_what_cannot_be_read_says_why(client):
    answers = [upload(client, content) for content in (b"Dear diary", blank_sheet())]
    assert [(each.status_code, each.json["reason"]) for each in answers] == [
        (422, "not_an_image"),
        (422, "no_battle"),
    ]
    assert "not a picture" in upload(client, b"Dear diary", "/score").text


@pytest.mark.parametrize(
    ("form", "advice"), [({"paper": "a9"}, "210x297"), ({"rules": "/etc/rules"}, "classic")]
)
def test_bad_fields(client, form, advice):
    answer = upload(client, blank_sheet(), **form)
    assert (answer.status_code, advice in answer.json["error"]) == (422, True)


def test_no_photo_and_too_much_photo(client):
    assert "multipart field `photo`" in client.post("/api/score").json["error"]
    too_much = {"CONTENT_LENGTH": str(65 * 2**20), "CONTENT_TYPE": "multipart/form-data; boundary=x"}
    answer = client.post("/api/score", environ_overrides=too_much)
    assert (answer.status_code, "64 MB" in answer.json["error"]) == (413, True)


@pytest.mark.parametrize("name", TITLES)
def test_every_sample_is_scored(client, name):
    assert len(client.post("/api/score", data={"sample": name}).json["marks"]) > 3
