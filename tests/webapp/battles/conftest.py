"""The demo battle's set-up is read once, and each test starts from a copy of that database."""

import shutil

import pytest

from tests.webapp.battles.table import Table
from webapp.app import create_app
from webapp.storage import attachments, rows
from webapp.storage.models import BattleRow


@pytest.fixture(scope="session")
def set_up_data(empty_data_dir, tmp_path_factory):
    folder = shutil.copytree(empty_data_dir, tmp_path_factory.mktemp("set-up") / "data")
    app = create_app(folder)
    table = Table.start(app.test_client())
    table.show(0)
    app.extensions["database"].close()
    return app, table.id


@pytest.fixture
def table(set_up_data, database, client):
    """Green against Blue, with a Knight, a Ninja and an Archer each, before the first turn."""
    app, battle_id = set_up_data
    with app.extensions["database"].reading() as source, database.writing() as session:
        row = rows.find(source, BattleRow, battle_id)
        rows.add(
            session, BattleRow(**{column.key: getattr(row, column.key) for column in row.__table__.columns})
        )
        for name in attachments.names(source, battle_id):
            attachments.put(session, battle_id, name, attachments.get(source, battle_id, name))
    app.extensions["database"].close()
    return Table(client, battle_id)


@pytest.fixture
def files(database):
    def names(table):
        with database.reading() as session:
            return attachments.names(session, table.id)

    return names
