"""Searches the data folder's bytes, with the real server still running."""

import random
import sqlite3
from contextlib import closing

import pytest

from tests.webapp.battles.table import Table, photos
from tests.webapp.club import add_sheet, buy, open_store, points, start_campaign
from tests.webapp.server import served
from webapp.storage import Database, settings
from webapp.storage.errors import NotYetErased

CHILD, FRIEND = "Quillfeather", "Marblewick"


def found(folder, *needles):
    content = b"\0".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())
    return [needle for needle in needles if needle in content]


def scraps_of_photos(database):
    """A few bytes from every part of every stored picture. A page holds only a part of a file."""
    with closing(sqlite3.connect(database.path)) as connection:
        files = connection.execute(
            "SELECT content FROM attachments UNION SELECT picture FROM sheets"
        ).fetchall()
    scraps = (file[at : at + 24] for (file,) in files for at in range(2000, len(file) - 24, 20_000))
    return [scrap for scrap in scraps if len(set(scrap)) > 12]


def play(client, campaign):
    """Leaves the child's name in a record, its news, a waiting question and a sheet."""
    table = Table(client, open_store(client, campaign, CHILD, FRIEND))
    for side in ("south", "north"):
        buy(client, table.id, side, "knight", "ninja", "archer")
    table.show(0)
    table.show(1)
    assert (
        table.act(
            "pass", side=next(side for side in ("south", "north") if side != table.now["to_play"]), allow=True
        ).status_code
        == 200
    )
    add_sheet(client, campaign, photos()[-1])
    assert client.post(f"{campaign}/sheets/confirm").status_code == 201
    client.post(f"{campaign}/rounds")
    return table


def test_nothing_is_left_after_forgetting_or_erasing(app, client, database):
    folder = database.path.parent
    campaign = start_campaign(client, (CHILD, FRIEND), rules="starter", name=f"{CHILD} and friends")
    battle = play(client, campaign).api
    scraps, balances = scraps_of_photos(database), points(client, campaign)
    with client.get(f"{campaign}/export") as export:
        exported = export.data
    database.close()
    with served(folder) as server:
        server.ask(f"{campaign}/players/1/rename", {"name": f"{CHILD} B"})
        assert len(found(folder, CHILD.encode(), *scraps)) > 0.9 * len(scraps) > 10

        assert server.ask(f"{campaign}/players/1/forget", {})[0] == 201
        assert found(folder, CHILD.encode(), *scraps) == []
        assert [player["points"] for player in server.ask(campaign)[1]["players"]] == balances
        for page in (f"{battle}/turns", f"{battle.removeprefix('/api')}/replay?turn=1"):
            assert server.ask(page)[0] == 200

        body = (
            b'--cut\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n%b\r\n--cut--\r\n'
            % exported
        )
        copy = server.ask(
            "/api/campaigns/import", body, {"Content-Type": "multipart/form-data; boundary=cut"}
        )[1]
        assert len(found(folder, CHILD.encode(), *scraps)) > 0.9 * len(scraps)
        for path in (campaign, f"/api/campaigns/{copy['id']}"):
            assert [server.ask(f"{path}/{operation}", {})[0] for operation in ("delete", "erase")] == [
                200,
                200,
            ]
        assert found(folder, CHILD.encode(), FRIEND.encode(), *scraps) == []


def test_photos_alone_are_dropped_and_the_battle_goes_on(client, database):
    campaign = start_campaign(client, (CHILD, FRIEND), rules="starter", store=False)
    table = Table(client, open_store(client, campaign, CHILD, FRIEND))
    table.show(0)
    scraps = scraps_of_photos(database)
    assert client.post(f"{campaign}/drop-photos").status_code == 200
    assert found(database.path.parent, CHILD.encode(), *scraps) == [CHILD.encode()]
    assert client.get(table.page).status_code == 200
    assert table.show(0)["status"] == "playing"


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(database, monkeypatch):
    def fail():
        raise NotYetErased

    with database.writing() as session:
        settings.put(session, "name", CHILD)
    monkeypatch.setattr(database, "_clean_files", fail)
    with pytest.raises(NotYetErased), database.erasing() as session:
        settings.put(session, "name", None)
    assert found(database.path.parent, CHILD.encode())
    with closing(Database(database.path.parent)):
        assert not found(database.path.parent, CHILD.encode())


def shuffle_rows(database):
    """Rows that grow make SQLite move others between pages, which leaves copies of them behind."""
    chance, put = (
        random.Random(0),
        "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2",
    )
    with database.writing() as session:
        for _ in range(900):
            number = chance.randrange(300)
            row = (f"row {number}", (CHILD, FRIEND)[number % 2] * chance.randrange(1, 30))
            session.connection().exec_driver_sql(put, row)


def test_copies_of_moved_rows_go_too(database):
    shuffle_rows(database)
    with database.erasing() as session:
        session.connection().exec_driver_sql(
            "UPDATE settings SET value = '' WHERE value LIKE ?", (f"{CHILD}%",)
        )
    assert found(database.path.parent, CHILD.encode(), FRIEND.encode()) == [FRIEND.encode()]
