import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from foldwar.cli import main
from tests.webapp.club import everything, start_campaign, whole_term
from webapp.storage import Database


def backup(data_dir, *arguments):
    return CliRunner().invoke(
        main, ["backup", "--data", *map(str, (data_dir, *arguments))], catch_exceptions=False
    )


def test_a_backup_of_a_running_server_restores_on_another_laptop(client, database, tmp_path):
    whole_term(client, database)
    (stick := tmp_path / "stick").mkdir()
    assert backup(database.path.parent, stick).exit_code == 0
    (file,) = stick.iterdir()
    assert backup(tmp_path / "other", "--restore", file).exit_code == 0
    with closing(Database(tmp_path / "other")) as other:
        assert everything(other) == everything(database)


def test_restoring_keeps_what_it_replaces(client, database, tmp_path):
    data_dir = database.path.parent
    start_campaign(client, name="Old")
    backup(data_dir, tmp_path / "old.sqlite")
    start_campaign(client, name="New")
    latest = everything(database)
    backup(data_dir, "--restore", tmp_path / "old.sqlite")
    assert [each["name"] for each in client.get("/api/campaigns").json["campaigns"]] == ["Old"]
    backup(tmp_path / "other", "--restore", *data_dir.glob("before-restore-*"))
    with closing(Database(tmp_path / "other")) as other:
        assert everything(other) == latest


def test_a_read_only_folder_is_backed_up_with_its_log(client, database, tmp_path, monkeypatch):
    start_campaign(client)
    frozen = shutil.copytree(
        database.path.parent, tmp_path / "frozen", ignore=shutil.ignore_patterns("*-shm")
    )
    assert (frozen / "foldwar.sqlite-wal").stat().st_size
    connect = sqlite3.connect
    # Permissions do not stop root, so SQLite is made to fail there as it does in such a folder.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path: connect(frozen if path == frozen / "foldwar.sqlite" else path)
    )
    assert backup(frozen, tmp_path / "copy.sqlite").exit_code == 0
    monkeypatch.undo()
    backup(tmp_path / "other", "--restore", tmp_path / "copy.sqlite")
    with closing(Database(tmp_path / "other")) as other:
        assert everything(other) == everything(database)


_STALLING_BACKUP = """
import time
from foldwar.cli import main
from webapp.storage import backup
def stall(source, target, blame):
    target.write_text("half")
    print(flush=True)
    time.sleep(600)
backup._copy = stall
main()
"""


def test_a_killed_backup_leaves_nothing(database, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    command = [sys.executable, "-c", _STALLING_BACKUP, "backup", stick, "--data", database.path.parent]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert list(stick.glob("*/*"))
        process.kill()
        # The output ends only when the process that tidies up has ended too.
        process.stdout.read()
    assert list(stick.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["notes.txt"], "already there"),
        (["no/such/folder.sqlite"], "cannot be written"),
        (["--data", "nowhere"], "nothing to back up"),
        (["--restore"], "Name the backup"),
        (["--restore", "notes.txt"], "not a Foldwar backup"),
        (["--restore", "gone.sqlite"], "cannot be read"),
    ],
)
def test_a_mistake_is_explained_and_harms_nothing(database, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    result = backup(database.path.parent, *arguments)
    assert result.exit_code
    assert message in result.output
    assert (sorted(tmp_path.rglob("*")), (tmp_path / "notes.txt").read_text()) == (before, "mine")
