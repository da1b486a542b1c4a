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
