"""The room that a 60-turn battle takes on disk, and how well its evidence lasts.

    python -m tests.benchmarks.battle_size [FOLDER]

It plays a generated battle through the routes, or the photos in FOLDER in the order of their names.
Each turn's evidence is fetched when the turn is new, and compared with the same at the end.
"""

import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from rules.house import CLASSIC
from samples.generator.battle import PaperBattle
from samples.generator.scenes import Style
from tests.webapp.battles.table import Table
from webapp.app import create_app
from webapp.storage import attachments

TURNS = 60
MOST_MB = 10
_SEED = 7001
# Poor aim makes the battle last.
_AIM_MM = 30.0


def generated_photos():
    paper = PaperBattle(_SEED, CLASSIC, Style(0))
    while not paper.battle.result:
        yield cv2.imencode(".jpg", paper.shot().pixels)[1].tobytes()
        paper.random_turn(_AIM_MM)


def picture(table, address):
    return cv2.imdecode(np.frombuffer(table.client.get(address).data, np.uint8), cv2.IMREAD_COLOR)


def play(table, photos):
    """Gives each turn's evidence as it first was, by its address, and how many photos were kept."""
    evidence, kept = {}, 0
    for photo in photos:
        reply = table.upload(photo)
        if reply.status_code != 200:
            continue
        battle = table.answer_all(reply)
        if battle["outcome"]["status"] in ("set_up", "played", "refused"):
            kept += 1
            addresses = (turn["evidence"] for turn in battle["latest"] if turn["evidence"])
            evidence |= {address: picture(table, address) for address in addresses}
        if kept > TURNS or battle["result"]:
            break
    return evidence, kept


def bytes_by_kind(database, battle_id):
    sizes = Counter()
    with database.reading() as session:
        for name in attachments.names(session, battle_id):
            sizes[name.partition("-")[0]] += len(attachments.get(session, battle_id, name))
    return sizes


def main(folder=None):
    photos = (
        (path.read_bytes() for path in sorted(Path(folder).glob("*.jpg"))) if folder else generated_photos()
    )
    with TemporaryDirectory() as data:
        app = create_app(Path(data))
        client, database = app.test_client(), app.extensions["database"]
        table = Table(client, client.post("/api/battles", json={"rules": "classic"}).json["id"])
        evidence, kept = play(table, islice(photos, 2 * TURNS))
        folder_mb = sum(path.stat().st_size for path in Path(data).iterdir() if path.is_file()) / 1e6
        likeness_db = [cv2.PSNR(first, picture(table, address)) for address, first in evidence.items()]
        sizes = bytes_by_kind(database, table.id)
        database.close()
    print(f"{kept - 1} turns' photos: {folder_mb:.1f} MB in the data folder, with the server running")
    print(", ".join(f"{kind} {size / 1e6:.2f} MB" for kind, size in sizes.items()))
    print(
        f"{len(likeness_db)} pictures of evidence against their first look: "
        f"PSNR {np.median(likeness_db):.0f} dB at the median, {min(likeness_db):.0f} at the least"
    )
    return int(kept <= TURNS or folder_mb >= MOST_MB)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
