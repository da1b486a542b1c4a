"""An app with a fresh database for each test. Its LAN listener stays on loopback."""

import shutil

import pytest

from tests.webapp.read_once import read_once
from webapp import keys
from webapp.app import create_app
from webapp.guard import LAN_HOST
from webapp.keys import Key, Role
from webapp.phones.lan import Address
from webapp.storage import Database, battles


@pytest.fixture(scope="session")
def empty_data_dir(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    Database(folder).close()
    return folder


@pytest.fixture
def app(empty_data_dir, tmp_path, monkeypatch):
    monkeypatch.setattr("webapp.play.photos.read_battle_photo", read_once)
    app = create_app(shutil.copytree(empty_data_dir, tmp_path / "data"))
    app.testing = True
    app.extensions["lan"].find_addresses = lambda: [Address("127.0.0.1", "laptop.test")]
    yield app
    app.extensions["lan"].close()
    app.extensions["database"].close()


@pytest.fixture
def database(app):
    return app.extensions["database"]


@pytest.fixture
def client(app):
    """The laptop."""
    return app.test_client()


@pytest.fixture
def link(database):
    """`link(role, battle_id)` is the path in that QR code."""

    def make(role, battle_id=None):
        with database.writing() as session:
            table_id = "" if role == "host" else battles.table_of(session, battle_id)
            return f"/join/{keys.sign(session, Key(Role(role), table_id))}"

    return make


@pytest.fixture
def phone_client(app, link):
    """`phone_client(role, battle_id)` has scanned that code; `phone_client()` has scanned none."""

    def make(role=None, battle_id=None):
        phone = app.test_client()
        phone.environ_base[LAN_HOST] = "localhost"
        if role:
            assert phone.get(link(role, battle_id)).status_code == 303
        return phone

    return make
