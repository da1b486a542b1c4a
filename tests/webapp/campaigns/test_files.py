import csv
import io
import json
import random
import re
import tracemalloc

import pytest
from sqlalchemy import select

from samples.photos import sample_photo
from tests.webapp.campaigns.exports import exported, imported, replacing, rewritten
from tests.webapp.club import add_sheet, bought_battle, everything, open_store, start_campaign, whole_term
from webapp.storage.models import Base


def contents(database):
    """Every column of every row, with each id numbered in the order of its first use."""
    with database.reading() as session:
        tables = [table for table in Base.metadata.sorted_tables if table.name != "settings"]
        text = "\n".join(str(row) for table in tables for row in session.execute(select(table)))
    ids = {}
    return re.sub(r"\b[0-9a-f]{12}\b", lambda found: f"id{ids.setdefault(found[0], len(ids))}", text)


@pytest.fixture
def campaign(client, database):
    return whole_term(client, database)


def test_export_then_import_gives_the_same_campaign(client, database, campaign):
    before, content = contents(database), exported(client, campaign)
    assert "not much of a photo" in before
    client.post(f"{campaign}/delete")
    client.post(f"{campaign}/erase")
    assert contents(database) == ""
    assert imported(client, content).status_code == 201
    assert contents(database) == before


def test_an_import_stands_beside_the_original_even_if_it_was_zipped_again(client, campaign):
    before = client.get(campaign).json
    copy = imported(
        client, rewritten(exported(client, campaign), lambda path, data: (f"club/{path}", data))
    ).json
    assert (copy["standings"], copy["round"]) == (before["standings"], before["round"])
    client.post(f"/api/battles/{copy['open_battles'][0]['id']}/delete")
    assert client.get(campaign).json == before


def test_an_export_carries_the_season_its_sheets_and_its_entered_results(client, database):
    campaign = start_campaign(client, ("Red", "Blue", "Green", "Gold"), most_carried_over=10)
    client.post(f"{campaign}/players/4/retire")
    client.post(f"{campaign}/away", json={"absent": ["Green"]})
    client.post(f"{campaign}/knock-out")
    bought_battle(client, campaign)
    (sheet,) = add_sheet(client, campaign, sample_photo("first-battle")).json["sheets"]
    client.post(f"{campaign}/sheets/{sheet['id']}", json={"top": "Red", "bottom": "Blue", "outcome": "north"})
    client.post(f"{campaign}/sheets/confirm")
    assert client.post(f"{campaign}/season/end").json["round"]["pairs"][0]["winner"] == "Red"
    before, content = contents(database), exported(client, campaign)
    assert (
        imported(client, replacing("campaign.json", b'"top":"Red"', b'"top":"Gold"')(content)).status_code
        == 422
    )
    client.post(f"{campaign}/delete")
    client.post(f"{campaign}/erase")
    assert (imported(client, content).status_code, contents(database)) == (201, before)
    assert [imported(client, content).json["name"] for _ in range(2)] == ["Club (2)", "Club (3)"]


@pytest.mark.parametrize(
    ("count", "message"), [(1_000_000, "far more than any campaign"), (80_000, 'damaged at "ledger"')]
)
def test_a_ledger_of_a_great_many_bad_entries_is_refused_at_the_first(client, campaign, count, message):
    spoil = replacing("campaign.json", b'"ledger":[', b'"ledger":[' + b"{}," * count)
    content = spoil(exported(client, campaign))
    tracemalloc.start()
    answer = imported(client, content)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert message in answer.json["error"]
    assert peak_bytes < 60e6


def test_a_bad_export_is_explained_and_changes_nothing(client, database, campaign):
    content, before = exported(client, campaign), everything(database)
    for spoil, message in [
        (lambda _: b"", "not a Foldwar export"),
        (lambda content: content[:-40], "cut short"),
        (lambda content: content.replace(b"not much", b"not MUCH"), "is damaged"),
        (lambda content: rewritten(content, lambda *each: None if "record" in each[0] else each), "missing"),
        (
            lambda content: rewritten(content, lambda *each: None if "campaign" in each[0] else each),
            "holds no",
        ),
        (replacing("campaign.json", b'"format":1', b'"format":2'), "newer Foldwar"),
        (replacing("campaign.json", b'"format":1', b'"format":1' + b" " * 21_000_000), "over 20 MB"),
        (replacing("campaign.json", b'"do":"joined"', b'"do":"bribed"'), "Entry 1"),
        (replacing("campaign.json", b'"cost":12', b'"cost":-12'), "does not fit"),
        (replacing("campaign.json", b'"Club"', b'"a\\nb"'), "line breaks"),
        (replacing("battle.json", b'"south":"Red"', b'"south":"Pink"'), "not in this campaign"),
        (replacing("battle.json", b'"state":{}', b'"state":{"x":NaN}'), "not finite"),
        (replacing("record.json", b'"format": 1', b'"format": 0'), "not a battle record"),
    ]:
        answer = imported(client, spoil(content))
        assert answer.status_code == 422, message
        assert message in answer.json["error"]
    assert client.post("/api/campaigns/import").status_code == 422
    assert everything(database) == before


@pytest.mark.parametrize("seed", range(3))
def test_an_edited_export_is_refused_or_opens(client, campaign, seed):
    chance, content = random.Random(seed), exported(client, campaign)

    def edit(path, data):
        if not path.endswith(("campaign.json", "battle.json")) or chance.random() < 0.6:
            return path, data
        parent = document = json.loads(data)
        while True:
            key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.9):
                break
            parent = parent[key]
        parent[key] = chance.choice([None, -1, 10**30, "", "Red", [], {}, ["Red"], True])
        return path, json.dumps(document)

    for _ in range(15):
        answer = imported(client, rewritten(content, edit))
        assert answer.status_code in (201, 422)
        for page in ("", "/history", "/statistics", "/players/1") * (answer.status_code == 201):
            assert client.get(f"/campaigns/{answer.json['id']}{page}").status_code == 200


FORMULAS = ["=1+1", "007", "1/2", "TRUE", "Mar 1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1"]
ODD = ['a,"b"', "Zoë 李"]


def test_hostile_names_stay_text_in_csv(client):
    answer = client.get(f"{start_campaign(client, FORMULAS + ODD, name='../../é;x')}/standings.csv")
    table = list(csv.reader(io.StringIO(answer.data.decode("utf-8-sig"))))
    assert table[:2] == [
        ["place", "player", "wins", "draws", "losses", "points"],
        ["1", "'=1+1", "0", "0", "0", "30"],
    ]
    assert [row[1] for row in table[1:]] == [f"'{name}" for name in FORMULAS] + ODD
    assert "/" not in answer.headers["Content-Disposition"]


def test_a_name_cannot_start_a_cell_where_spreadsheets_split_at_semicolons(client):
    answer = client.get(f"{start_campaign(client, ['a;=1+1', 'b'])}/standings.csv")
    assert ";=" not in answer.text


def test_hostile_names_stay_text_in_every_page(app, client, database):
    names = [
        "<script>alert(1)</script>",
        "\"'><img src=x>",
        "{{ 191 * 7 }}<img>",
        "</option></textarea><img>",
    ]
    campaign = whole_term(client, database, names, name=names[0])
    client.post("/api/phones")
    client.post(f"/api/battles/{bought_battle(client, campaign, *names[1:3])}/delete")
    open_store(client, campaign, *names[:2])
    battles = [each["id"] for each in client.get("/api/battles").json["battles"]]
    pages = {
        re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
        .replace("<campaign_id>", campaign.rpartition("/")[2])
        .replace("<battle_id>", battle_id)
        .replace("<int:number>", number)
        for rule in app.url_map.iter_rules()
        for battle_id in battles
        for number in ("1", "5")
        if "GET" in rule.methods and not rule.rule.startswith("/api/")
    }
    showing = 0
    for path in pages:
        with client.get(path, query_string={"south": names[0], "north": names[1]}) as answer:
            if answer.mimetype == "text/html":
                assert not re.search(r"<script>alert|<img src=x|<img>|1337&lt;", answer.text), path
                showing += "&lt;script&gt;" in answer.text
    assert showing > 20
