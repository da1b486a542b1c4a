"""The first release's database, brought up to date and used for what it never could do."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.webapp.club import enter_result, everything, points
from webapp.app import create_app
from webapp.storage import Database
from webapp.storage.models import Base, BattleRow, now

FROZEN = Path(__file__).with_name("format-1.sqlite")


@pytest.fixture
def app(tmp_path):
    shutil.copy(FROZEN, tmp_path / "foldwar.sqlite")
    app = create_app(tmp_path)
    app.testing = True
    with closing(app.extensions["database"]):
        yield app


@pytest.fixture
def campaign(client):
    return f"/api/campaigns/{client.get('/api/campaigns').json['campaigns'][0]['id']}"


def test_it_gains_the_new_tables_and_keeps_every_stored_value(tmp_path):
    def read(queries):
        with closing(sqlite3.connect(file)) as connection:
            return [connection.execute(query).fetchall() for query in queries]

    file = shutil.copy(FROZEN, tmp_path / "foldwar.sqlite")
    tables = ("campaigns", "ledger", "battles", "attachments")
    columns = read(f"SELECT name FROM pragma_table_info('{table}')" for table in tables)
    queries = [
        f"SELECT {', '.join(name for (name,) in names)} FROM {table}"
        for table, names in zip(tables, columns, strict=True)
    ]
    before = read(queries)
    with closing(Database(tmp_path)) as database, database.reading() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []
    assert all(before)
    assert read(queries) == before


def test_a_stored_campaign_keeps_its_store_with_no_limits_and_can_end_its_season(client, database, campaign):
    enter_result(client, campaign, "Blue", "Green", extra=True)
    assert points(client, campaign) == [38, 117, 102]
    assert client.post(f"{campaign}/players/2/forget").status_code == 201
    assert "Blue" not in str(everything(database))
    assert client.post(f"{campaign}/season/end").json["store"]
    for page in ("", "/sheets", "/rounds", "/history", "/season", "/awards", "/screen", "/slips"):
        assert client.get(campaign.removeprefix("/api") + page).status_code == 200


def test_a_battle_that_was_binned_when_its_result_was_entered_comes_back_with_that_result(
    client, database, campaign
):
    battle_id = client.get(campaign).json["open_battles"][0]["id"]
    enter_result(client, campaign, "Blue", "Red", battle=battle_id)
    with database.writing() as session:
        row = session.get(BattleRow, battle_id)
        row.deleted_at, row.status, row.result, row.result_entered = now(), "playing", None, False
    paid = points(client, campaign)
    client.post(f"/api/battles/{battle_id}/restore")
    assert (points(client, campaign), client.get(f"/api/battles/{battle_id}").json["result"]) == (
        paid,
        "north",
    )
