"""The server under a whole club, and with a long campaign: python -m tests.benchmarks.web_load [SECONDS]

It runs the real `foldwar serve`, with its LAN listener on loopback. Memory is read from Linux's /proc.
"""

import random
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from rules.campaign import Campaign
from rules.house import CLASSIC, Army, rules_to_table
from rules.record import write_record
from samples.photos import DEMO_RULES, demo_photos
from tests.webapp.club import random_record
from tests.webapp.server import served
from webapp.play import saving
from webapp.storage import Database, battles, campaigns

TABLES, PHONES_A_TABLE, BATTLES, REPEATS = 15, 2, 1000, 7
PLAYERS = [f"Player {number}" for number in range(1, 31)]
# As the pages do. On top of that, each phone loads its page afresh this often, changed or not.
POLL_EVERY_S, RELOAD_EVERY_S = 1, 10


def timed_ms(ask, *arguments):
    began = time.perf_counter()
    status, answer = ask(*arguments)
    assert status == 200, answer
    return 1000 * (time.perf_counter() - began), answer


def store_long_campaign(data_dir):
    """Each battle has two bought armies, a record of sixty turns and a result."""
    chance, record = random.Random(0), random_record(60, seed=2)
    text, campaign = write_record(record), Campaign.begin(CLASSIC, PLAYERS)
    with closing(Database(data_dir)) as database, database.writing() as session:
        row = campaigns.create(session, "A long campaign", campaign)
        with campaigns.changing(session, row.id) as held:
            for _ in range(BATTLES):
                pair = tuple(chance.sample(PLAYERS, 2))
                battle = battles.create(session, *pair, CLASSIC)
                saving.summarise(battle, record)
                battle.campaign_id, battle.record_json, battle.status, battle.result = (
                    row.id,
                    text,
                    "finished",
                    "south",
                )
                for player in pair:
                    held.campaign = held.campaign.charge(player, battle.id, Army(CLASSIC.soldiers, 2))
                held.campaign = held.campaign.record_result(pair, pair[0], battle.id)
    return f"/campaigns/{row.id}"


def open_long_campaign(server, campaign):
    server.ask(f"/api{campaign}/rounds", {})
    for page in ("", "/history", "/players/1", "/statistics"):
        first, *later = (timed_ms(server.ask, campaign + page)[0] for _ in range(1 + REPEATS))
        print(f"{BATTLES:,} battles, {page or '/':12} first {first:4.0f} ms, then {median(later):4.0f} ms")


class Table:
    """One battle, as its phones reach it."""

    def __init__(self, server):
        self.server = server
        self.path = f"/battles/{server.ask('/api/battles', {'rules': rules_to_table(DEMO_RULES)})[1]['id']}"
        link = urlsplit(server.ask(f"/api{self.path}/phones", {})[1]["links"]["battle"])
        self.port, self.key = link.port, {"Cookie": f"foldwar_keys={link.path.removeprefix('/join/')}"}
        self.photos_read = 0

    def ask(self, path, body=None, headers=None):
        return self.server.ask(path, body, self.key | (headers or {}), self.port)

    def send_photos(self, until):
        """With every table doing this, there is always a queue of photos."""
        for photo in demo_photos():
            if time.monotonic() > until:
                return
            version = self.ask(f"/api{self.path}/version")[1]["version"]
            boundary, body = encode_multipart(
                {"version": str(version), "photo": FileStorage(BytesIO(photo), "a.jpg")}
            )
            form = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
            battle = timed_ms(self.ask, f"/api{self.path}/photos", body, form)[1]
            while question := battle["question"]:
                answer = {"version": battle["version"], "answer": question["answers"][0]["key"]}
                battle = timed_ms(self.ask, f"/api{self.path}/answer", answer)[1]
            self.photos_read += time.monotonic() < until

    def watch(self, until, phase, polls_ms, pages_ms):
        time.sleep(phase * RELOAD_EVERY_S)
        shown, loaded = None, 0
        while time.monotonic() < until:
            took_ms, version = timed_ms(self.ask, f"/api{self.path}/version")
            polls_ms.append(took_ms)
            if version != shown or time.monotonic() - loaded > RELOAD_EVERY_S:
                pages_ms.append(timed_ms(self.ask, self.path)[0])
                shown, loaded = version, time.monotonic()
            time.sleep(POLL_EVERY_S)


def play_a_round(server, seconds):
    tables, chance, polls_ms, pages_ms = [Table(server) for _ in range(TABLES)], random.Random(0), [], []
    until = time.monotonic() + seconds
    with ThreadPoolExecutor(TABLES * (1 + PHONES_A_TABLE)) as pool:
        jobs = [pool.submit(table.send_photos, until) for table in tables]
        jobs += [
            pool.submit(table.watch, until, chance.random(), polls_ms, pages_ms)
            for table in tables * PHONES_A_TABLE
        ]
        for job in jobs:
            job.result()
    read = sum(table.photos_read for table in tables)
    print(f"{TABLES} battles, {TABLES * PHONES_A_TABLE} phones, {read} photos read in {seconds} s")
    for name, times_ms in (("polls", polls_ms), ("pages", pages_ms)):
        p95_ms = quantiles(times_ms, n=20)[-1]
        print(
            f"  {len(times_ms):4} {name}: median {median(times_ms):.0f} ms, 95th percentile {p95_ms:.0f} ms"
        )
    peak_kb = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
    print(f"  the server's peak memory: {int(peak_kb) / 1024:.0f} MB")


def main():
    with TemporaryDirectory() as data_dir:
        campaign = store_long_campaign(Path(data_dir))
        with served(data_dir) as server:
            open_long_campaign(server, campaign)
            play_a_round(server, int(sys.argv[1]) if sys.argv[1:] else 60)


if __name__ == "__main__":
    main()
