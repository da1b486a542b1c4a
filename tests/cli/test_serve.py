import mimetypes
import os
import socket
import sqlite3
from contextlib import closing
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner

from foldwar.cli import main
from tests.webapp.server import served
from webapp.app import create_app
from webapp.storage import Database, settings


@pytest.fixture(autouse=True)
def untuned(monkeypatch):
    """The test process keeps its own settings."""
    monkeypatch.setattr("foldwar.cli.serve.command.tune_process", lambda: None)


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
        assert server.ask("/api/quit", {}, key, link.port)[0] == 403
        if os.name == "nt":
            # Windows has no signal that asks a process to stop.
            server.ask("/api/quit", {})
        else:
            server.process.terminate()
        assert server.process.wait(60) == 0


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = refusal("--data", tmp_path, "--port", taken.getsockname()[1])
    assert "is in use. Try another with --port" in said


def test_windows_number_for_a_port_in_use_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(10048, "Unknown error")))
    assert "Port 8765 is in use" in refusal("--data", tmp_path)


def test_a_second_start_opens_the_first_and_quit_stops_it(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    with served(tmp_path) as killed:
        assert killed.ask("/api/settings")[0] == 200
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        served(tmp_path, "--reuse", "--port", str(taken.getsockname()[1])) as server,
    ):
        second = CliRunner().invoke(main, ["serve", "--reuse", "--data", str(tmp_path)])
        assert (second.exit_code, opened) == (0, [f"http://127.0.0.1:{server.port}/"])
        assert "Quit it first" in refusal("--reuse", "--forget-pin", "--data", tmp_path)
        assert b"has stopped" in server.ask("/quit", b"")[1]
        assert server.process.wait(60) == 0


@pytest.mark.parametrize(
    ("drive", "warned"),
    [
        (r"\\school\pupils", True),
        (r"\\?\UNC\school\pupils", True),
        ("//ann@nas/home 1024 512", True),
        ("nas.local:/export/home 1024 512", True),
        ("C:", False),
        (r"\\?\C:", False),
        ("/dev/disk3s5 1024 512", False),
        ("", False),
    ],
)
def test_a_network_drive_gets_a_warning(tmp_path, monkeypatch, drive, warned):
    monkeypatch.setattr("webapp.storage.drives.drive_of", lambda folder: drive)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert ("network drive" in refusal("--data", tmp_path, "--port", taken.getsockname()[1])) is warned


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(tmp_path):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    app = create_app(tmp_path)
    with closing(app.extensions["database"]):
        for name, kind in (("forms.js", "/javascript"), ("base.css", "/css"), ("icon.svg", "/svg+xml")):
            with app.test_client().get(f"/static/{name}") as answer:
                assert answer.mimetype.endswith(kind)


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another with --data" in refusal("--data", tmp_path / "file" / "data")


def test_a_newer_database_is_explained(tmp_path):
    with closing(sqlite3.connect(tmp_path / "foldwar.sqlite")) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    assert "Upgrade Foldwar" in refusal("--data", tmp_path)
