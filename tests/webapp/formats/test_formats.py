"""What a release has stored, every later one must open."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from rules.record import TakeBack
from tests.webapp.club import PHOTO, amend, points
from webapp.app import create_app
from webapp.storage import attachments

HERE = Path(__file__).parent


def assert_the_term_goes_on(client, database):
    campaign = f"/api/campaigns/{client.get('/api/campaigns').json['campaigns'][0]['id']}"
    stored = client.get(campaign).json
    assert [tuple(player.values()) for player in stored["players"]] == [
        ("Red", 38, 1),
        ("Blue", 80, 0),
        ("Green", 62, 1),
    ]
    assert [battle["status"] for battle in stored["open_battles"]] == ["playing", "shopping"]
    assert (stored["round"]["number"], len(client.get("/api/bin").json["battles"])) == (1, 1)
    first = client.get(f"{campaign}/history").json["results"][-1]["battle"]
    assert client.get(f"/battles/{first}").status_code == 200
    with database.reading() as session:
        assert attachments.get(session, first, "turn-1.jpg") == PHOTO
    amend(database, first, TakeBack())
    assert points(client, campaign) == [1, 50, 62]


@pytest.mark.parametrize("file", sorted(HERE.glob("*.sqlite")), ids=lambda file: file.name)
def test_a_stored_database_opens(file, tmp_path):
    shutil.copy(file, tmp_path / "foldwar.sqlite")
    app = create_app(tmp_path)
    with closing(app.extensions["database"]) as database:
        assert_the_term_goes_on(app.test_client(), database)


@pytest.mark.parametrize("file", sorted(HERE.glob("*.foldwar")), ids=lambda file: file.name)
def test_a_stored_export_imports(file, client, database):
    assert client.post("/api/campaigns/import", data={"file": file.open("rb")}).status_code == 201
    assert_the_term_goes_on(client, database)
