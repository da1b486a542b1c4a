"""Stores databases and exports of the present formats: python -m tests.webapp.formats NAME

Run it when a format changes, and keep the files of every release. It writes a club's term as NAME.sqlite and
NAME.foldwar, and NAME-mid-play.tar.xz, with battles that are left in the middle.
"""

import json
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.webapp.club import whole_term
from tests.webapp.formats import mid_play
from tests.webapp.formats.facts import battle_facts, side_game_facts
from webapp.app import create_app
from webapp.storage.backup import back_up


def store(client, campaign, data_dir, stem):
    with client.get(f"{campaign}/export") as export:
        back_up(data_dir, stem.with_suffix(".sqlite"))
        stem.with_suffix(".foldwar").write_bytes(export.data)


def store_term(stem):
    with TemporaryDirectory() as data_dir:
        app = create_app(Path(data_dir))
        with closing(app.extensions["database"]) as database:
            store(app.test_client(), whole_term(app.test_client(), database), Path(data_dir), stem)


def store_mid_play(stem):
    """Packs everything into one archive, in which the many copies of each picture take little room."""
    with TemporaryDirectory() as data_dir, TemporaryDirectory() as packed:
        app = create_app(Path(data_dir))
        with closing(app.extensions["database"]):
            client = app.test_client()
            campaign, next_photos = mid_play.play(client)
            store(client, campaign, Path(data_dir), Path(packed, "foldwar"))
            facts = {"battles": battle_facts(client), "side_games": side_game_facts(client)}
        for name, content in (next_photos | {"facts.json": json.dumps(facts).encode()}).items():
            Path(packed, name).write_bytes(content)
        shutil.make_archive(str(stem), "xztar", packed)


if __name__ == "__main__":
    store_term(Path(__file__).with_name(sys.argv[1]))
    store_mid_play(Path(__file__).with_name(f"{sys.argv[1]}-mid-play"))
