"""How long the heaviest requests keep other writers out: `python -m tests.benchmarks.write_lock`.

The times are the processor's, so waiting for the disk is left out.
"""

import io
import random
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.webapp.battles.table import Table
from tests.webapp.club import bought_battle, fight, start_campaign, whole_term
from tests.webapp.mending.menders import form
from webapp.app import create_app
from webapp.storage import attachments

MOST_MS = 100
# Fourteen children for ten weeks, with 7 MB of photos a battle.
CHILDREN, WEEKS, PHOTOS_A_BATTLE, PHOTO_BYTES = 14, 10, 120, 60_000


class Stopwatch:
    """Stands in for the write lock. Others have a turn between a request's writes, so the longest counts."""

    def __init__(self, database):
        self.held_ms, self.longest_ms, self._began = 0.0, 0.0, 0.0
        database._one_writer = self

    def __enter__(self):
        self._began = time.thread_time()

    def __exit__(self, *_):
        self.held_ms = max(self.held_ms, 1000 * (time.thread_time() - self._began))

    def report(self, name, send):
        self.held_ms, began = 0.0, time.process_time()
        reply = send()
        assert reply.status_code < 300, reply.json
        print(
            f"{name:38}{1000 * (time.process_time() - began):7.0f} ms{self.held_ms:7.0f} ms locked",
            flush=True,
        )
        self.longest_ms = max(self.longest_ms, self.held_ms)
        return reply


def battle_requests(client, watch):
    table = Table.start(client)
    table.answer_all(watch.report("a set-up photo", lambda: table.upload(0)))
    table.answer_all(watch.report("a turn's photo", lambda: table.upload(1)))
    things = client.post(f"{table.api}/sketch").json["things"]
    things += [{"what": "cross", "at": [n % 30 * 3 - 45, (n // 30 + 5) * (-1) ** n]} for n in range(300)]
    mending = form(things=things, version=table.now["version"])
    watch.report("mending with 300 added marks", lambda: client.post(f"{table.api}/mend", data=mending))


def club_requests(client, database, watch):
    campaign = start_campaign(client, [f"Player {number}" for number in range(30)])
    for number in (1, 2):
        watch.report(f"pairing 30 players, round {number}", lambda: client.post(f"{campaign}/rounds"))
    robot = {"player": "Red", "level": "hard"}
    battle_id = client.post(f"{start_campaign(client)}/robot", json=robot).json["id"]
    store = f"/api/battles/{battle_id}/store/south"
    watch.report("shopping against the Robot", lambda: client.post(store, json={"soldiers": ["knight"]}))
    with client.get(f"{whole_term(client, database)}/export") as export:
        sent = {"file": (io.BytesIO(export.data), "club.foldwar")}
    watch.report("importing a small campaign", lambda: client.post("/api/campaigns/import", data=sent))


def erasing_requests(client, database, watch):
    chance, children = random.Random(0), [f"Child {number}" for number in range(CHILDREN)]
    campaign = start_campaign(client, children)
    for _ in range(WEEKS):
        for pair in client.post(f"{campaign}/rounds").json["round"]["pairs"]:
            battle_id = fight(database, bought_battle(client, campaign, *pair["players"]), turns=60, seed=2)
            with database.writing() as session:
                for number in range(PHOTOS_A_BATTLE):
                    attachments.put(session, battle_id, f"sheet-{number}.jpg", chance.randbytes(PHOTO_BYTES))
    print(f"in a term of {database.path.stat().st_size / 1e6:.0f} MB:")
    watch.report("  forgetting a child", lambda: client.post(f"{campaign}/players/1/forget"))
    for thing, path in (("a battle", f"/api/battles/{battle_id}"), ("the campaign", campaign)):
        client.post(f"{path}/delete")
        watch.report(f"  erasing {thing}", partial(client.post, f"{path}/erase"))


def main():
    with TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        with closing(app.extensions["database"]) as database:
            client, watch = app.test_client(), Stopwatch(database)
            battle_requests(client, watch)
            club_requests(client, database, watch)
            too_long = watch.longest_ms > MOST_MS
            # These rebuild the file, which SQLite does only with every other writer kept out.
            erasing_requests(client, database, watch)
    sys.exit(too_long)


if __name__ == "__main__":
    main()
