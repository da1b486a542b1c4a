import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from foldwar.cli import main
from tests.webapp.server import served
from webapp.storage import Database, settings


@pytest.fixture(autouse=True)
def untuned(monkeypatch):
    """The test process keeps its own settings."""
    monkeypatch.setattr("foldwar.cli.serve.tune_process", lambda: None)


def refusal(*options):
    result = CliRunner().invoke(main, ["serve", "--no-browser", *map(str, options)])
    assert isinstance(result.exception, SystemExit)
    return result.output


def test_lan_prints_the_hosts_link_and_a_forgotten_pin_is_removed(tmp_path):
    with closing(Database(tmp_path)) as database, database.writing() as session:
        settings.put(session, "pin_hash", "forgotten")
    with served(tmp_path, "--lan", "--forget-pin") as server:
        link = urlsplit(next(line for line in server.process.stdout if "/join/" in line).strip())
        key = {"Authorization": f"Bearer {link.path.removeprefix('/join/')}"}
        assert server.ask("/api/settings", port=link.port)[0] == 403
        assert server.ask("/api/settings", headers=key, port=link.port)[1]["has_pin"] is False
        server.process.terminate()
        assert server.process.wait(20) == 0


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another with --port" in refusal("--data", tmp_path, "--port", taken.getsockname()[1])


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another with --data" in refusal("--data", tmp_path / "file" / "data")


def test_a_newer_database_is_explained(tmp_path):
    with closing(sqlite3.connect(tmp_path / "foldwar.sqlite")) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "Upgrade Foldwar" in refusal("--data", tmp_path)
