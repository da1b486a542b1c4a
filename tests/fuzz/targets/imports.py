"""An export is refused, or else every page of it opens. An input is its JSON files, by their paths."""

import io
import json
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from sqlalchemy import select

from tests.webapp.club import bought_battle, fight, start_campaign
from webapp.app import create_app
from webapp.storage.models import BattleRow


@contextmanager
def target():
    with TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        app.testing = True
        with closing(app.extensions["database"]) as database:
            client = app.test_client()
            with ZipFile(io.BytesIO(_export(client, database))) as export:
                files = {name: export.read(name) for name in export.namelist()}
            seed = {name: json.loads(files.pop(name)) for name in list(files) if name.endswith(".json")}
            yield [json.dumps(seed).encode()], partial(check, client, files)


def check(client, other_files, data):
    sent = {"file": (io.BytesIO(_zipped(data, other_files)), "club.foldwar")}
    reply = client.post("/api/campaigns/import", data=sent)
    assert reply.status_code in (201, 409, 422), reply.json
    if reply.status_code != 201:
        return False
    campaign = f"/campaigns/{reply.json['id']}"
    with client.application.extensions["database"].reading() as session:
        ids = select(BattleRow.id).filter_by(campaign_id=reply.json["id"], deleted_at=None)
        battles = [f"/battles/{battle_id}" for battle_id in session.scalars(ids)]
    for page in (campaign, f"{campaign}/history", f"{campaign}/statistics", *battles):
        assert client.get(page, follow_redirects=True).status_code in (200, 409), page
    return True


def _zipped(data, other_files):
    """What is not a JSON object is sent as it is."""
    try:
        files = {name: json.dumps(content) for name, content in json.loads(data).items()}
        with ZipFile(packed := io.BytesIO(), "w") as export:
            for name, content in (other_files | files).items():
                export.writestr(name, content)
    except (ValueError, AttributeError, IndexError, RecursionError):
        return data
    return packed.getvalue()


def _export(client, database):
    campaign = start_campaign(client, ("Red", "Blue", "Green"))
    fight(database, bought_battle(client, campaign), turns=1)
    client.post(f"{campaign}/rounds")
    client.post(f"{campaign}/results", json={"players": ["Blue", "Green"], "winner": "Green"})
    client.post(f"{campaign}/handicaps", json={"player": "Green", "allowance": 40})
    with client.get(f"{campaign}/export") as reply:
        return reply.data
