"""Nothing that was acknowledged is lost when the server is killed."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count
from threading import Event

import pytest

from tests.webapp.battles.table import Table, photos
from tests.webapp.club import bought_battle, everything, fight, start_campaign
from tests.webapp.server import served

KILLS = 3

# It dies with the first of a photo's files written, and the rest of the turn not.
_DIE_WHILE_STORING = """
import os
from webapp.storage import attachments
put = attachments.put
def put_and_die(session, *file):
    put(session, *file)
    session.flush()
    os._exit(9)
attachments.put = put_and_die
"""


class Writer:
    """Writes without a pause. `stored` says how many of its writes the server holds."""

    def __init__(self, stored, write):
        self.stored, self.write, self.acknowledged = stored, write, 0

    def check(self, server):
        stored = self.stored(server)
        # The one write that was in flight may have been stored, though its answer never came.
        assert self.acknowledged <= stored <= self.acknowledged + 1
        self.acknowledged = stored

    def run(self, server, under_way):
        with suppress(OSError, HTTPException):
            for number in count(self.acknowledged):
                status, answer = self.write(server, number)
                assert status < 300, answer
                self.acknowledged += 1
                under_way.set()


def photographed_battle(client):
    """A writer that sends the demo's turns. Each is read against the ink that was stored with the last."""
    table = Table.start(client)
    table.show(0)

    def turns(server):
        return len(server.ask(f"{table.api}/record")[1]["turns"])

    def send(server, number):
        if number + 1 == len(photos()):
            raise ConnectionError("The demo has no more photos")
        version = server.ask(f"{table.api}/version")[1]["version"]
        return server.send_photo(f"{table.api}/photos", photos()[number + 1], version=version)

    return Writer(turns, send)


def test_a_photo_is_stored_whole_or_not_at_all(client, database):
    writer, before = photographed_battle(client), everything(database)
    database.close()
    with served(database.path.parent, first=_DIE_WHILE_STORING) as server:
        with pytest.raises((OSError, HTTPException)):
            writer.write(server, 0)
        assert server.process.wait(60) == 9
    assert everything(database) == before


def test_nothing_acknowledged_is_lost(client, database):
    photographer = photographed_battle(client)
    entered, refereed = start_campaign(client), start_campaign(client)
    battle = f"/api/battles/{fight(database, bought_battle(client, refereed), winner=None, turns=0)}"
    database.close()

    def turns(server):
        played = len(server.ask(f"{battle}/record")[1]["turns"])
        # A turn and its payout are one write: after each odd turn the battle is over, and has paid.
        paid = [player["points"] for player in server.ask(refereed)[1]["players"]]
        assert paid == ([48, 55] if played % 2 else [18, 25])
        return played

    def play(server, number):
        action = {"do": "take_back" if number % 2 else "agree_draw"}
        return server.ask(
            f"{battle}/actions", {"version": server.ask(f"{battle}/version")[1]["version"], "action": action}
        )

    writers = [
        photographer,
        Writer(turns, play),
        Writer(
            lambda server: server.ask(entered)[1]["players"][0]["wins"],
            lambda server, _: server.ask(f"{entered}/results", {"players": ["Red", "Blue"], "winner": "Red"}),
        ),
        Writer(
            lambda server: len(server.ask("/api/campaigns")[1]["campaigns"]) - 2,
            lambda server, _: server.ask("/api/campaigns", {"name": "More", "players": list("ABCDEFGH")}),
        ),
    ]
    chance = random.Random(0)
    for kills_left in range(KILLS, -1, -1):
        with ThreadPoolExecutor(len(writers)) as pool, served(database.path.parent) as server:
            for writer in writers:
                writer.check(server)
            if kills_left:
                started = [Event() for _ in writers]
                runs = [
                    pool.submit(writer.run, server, event)
                    for writer, event in zip(writers, started, strict=True)
                ]
                assert all(event.wait(120) for event in started), f"exit status {server.process.poll()}"
                time.sleep(chance.uniform(0, 0.2))
                server.process.kill()
                for run in runs:
                    run.result()
    assert min(writer.acknowledged for writer in writers) >= KILLS
    with database.reading() as session:
        assert session.connection().exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
