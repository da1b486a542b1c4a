import errno
import os
import sqlite3
from contextlib import closing, suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import event
from sqlalchemy.exc import IntegrityError

from rules.campaign import Campaign
from rules.house import CLASSIC
from tests.webapp.club import bought_battle, everything, fight, lone_battle, points, start_campaign, stored
from webapp.campaigns.routes import files
from webapp.storage import Database, Stale, StorageError, attachments, campaigns, rows
from webapp.storage.errors import DiskFull
from webapp.storage.models import Base, BattleRow


def test_the_migrations_match_the_models(database):
    with database.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_a_new_database_is_made_with_a_log_and_durable_commits(tmp_path):
    # Windows allows no question mark in a name.
    name = "50% #1" if os.name == "nt" else "50% ? #1"
    with closing(Database(tmp_path / name / "é")) as database, database.reading() as session:
        asked = [
            session.connection().exec_driver_sql(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")
        ]
        assert [answer.scalar() for answer in asked] == ["wal", 2]


def test_a_photo_needs_its_battle_and_a_plain_name(database):
    with pytest.raises(IntegrityError), database.writing() as session:
        attachments.put(session, "none", "a.jpg", b"")
    with pytest.raises(ValueError, match="name"), database.writing() as session:
        attachments.put(session, "none", "../a.jpg", b"")


def test_the_second_write_of_one_version_is_refused(database):
    battle_id = lone_battle(database)
    with database.writing() as session:
        rows.for_update(session, BattleRow, battle_id, 1)
    with pytest.raises(Stale), database.writing() as session:
        rows.for_update(session, BattleRow, battle_id, 1)
    assert stored(database, battle_id).version == 2


def test_a_long_ledger_reads_back_the_same_and_forgets_a_write_that_failed(database):
    short = Campaign.begin(CLASSIC, ["Red", "Blue"])
    long = short.extended(short.record_result(("Red", "Blue"), "Red").entries[-1:] * 2100)
    with database.writing() as session:
        campaign_id = campaigns.create(session, "Long", long).id
    with suppress(DiskFull), database.writing() as session:
        with campaigns.changing(session, campaign_id) as held:
            held.campaign = held.campaign.join("Green")
        assert campaigns.find(session, campaign_id).campaign == long.join("Green")
        raise DiskFull
    with database.reading() as session:
        assert campaigns.find(session, campaign_id).campaign == long


def test_a_newer_database_is_explained_and_left_untouched(database):
    database.close()
    with closing(sqlite3.connect(database.path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = database.path.read_bytes()
    with pytest.raises(StorageError, match=r"newer Foldwar.*Upgrade"):
        Database(database.path.parent)
    assert database.path.read_bytes() == before


def test_a_damaged_database_is_explained_and_left_untouched(tmp_path):
    (file := tmp_path / "foldwar.sqlite").write_bytes(b"somebody's homework" * 100)
    with pytest.raises(StorageError, match=r"damaged.*--restore"):
        Database(tmp_path)
    assert file.read_bytes() == b"somebody's homework" * 100


def test_a_full_disk_is_explained_harms_nothing_and_passes(client, database):
    campaign = start_campaign(client)
    battle_id = bought_battle(client, campaign)

    def forbid_growth(connection, _record):
        """SQLite then gives the same error as on a full disk."""
        connection.execute("PRAGMA max_page_count = 1")

    database.close()
    event.listen(database.engine, "connect", forbid_growth)
    for _ in range(100):
        before = everything(database)
        answer = client.post(f"{campaign}/results", json={"players": ["Red", "Blue"], "winner": None})
        if answer.status_code != 201:
            break
    assert answer.status_code == 507
    assert "Free some space" in answer.json["error"]
    with pytest.raises(DiskFull):
        fight(database, battle_id, turns=40)
    assert everything(database) == before
    assert client.get(campaign.removeprefix("/api")).status_code == 200

    event.remove(database.engine, "connect", forbid_growth)
    database.close()
    red, blue = points(client, campaign)
    fight(database, battle_id)
    assert points(client, campaign) == [red + 40, blue + 30]


def test_a_full_disk_under_a_temporary_file_is_explained_too(client, monkeypatch):
    def no_room():
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "TemporaryFile", no_room)
    assert client.get(f"{start_campaign(client)}/export").status_code == 507
