from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.webapp.club import bought_battle, everything, fight, open_store, points, start_campaign

RED_WINS = {"players": ["Red", "Blue"], "winner": "Red"}


def at_once(app, count, path, body):
    """The statuses, in order, of that many requests let go together."""
    start = Barrier(count)

    def post(_):
        start.wait()
        return app.test_client().post(path, json=body).status_code

    with ThreadPoolExecutor(count) as pool:
        return sorted(pool.map(post, range(count)))


def test_the_public_interface(client):
    made = client.post("/api/campaigns", json={"name": "Club", "players": ["Red", "Blue"]})
    campaign = f"/api/campaigns/{made.json['id']}"
    assert made.json["players"] == [{"name": name, "points": 30, "wins": 0} for name in ("Red", "Blue")]
    assert client.get(campaign).json == made.json
    order = {"player": "Red", "soldiers": ["knight"] * 4, "mines": 1}
    assert [client.post(f"{campaign}/purchases", json=order).status_code for _ in range(2)] == [201, 409]
    assert client.post(f"{campaign}/results", json=RED_WINS).status_code == 201
    assert client.get(campaign).json["players"] == [
        {"name": "Red", "points": 48, "wins": 1},
        {"name": "Blue", "points": 60, "wins": 0},
    ]


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        (None, "{", "one JSON object"),
        (None, "[" * 5000, "one JSON object"),
        (None, '{"players": ["A", "B"]}', '"name" is missing'),
        (None, '{"name": " ", "players": ["A", "B"]}', "cannot be empty"),
        (None, '{"name": "C", "players": "AB"}', '"players" will not do'),
        (None, '{"name": "C", "players": ["A"]}', "at least 2"),
        (None, '{"name": "C", "players": ["A", "a"]}', "already"),
        (None, '{"name": "C", "players": ["A", "B"], "rules": "chess"}', "preset"),
        (None, '{"name": "C", "players": ["A", "B"], "rules": {"coin": NaN}}', "coin"),
        ("purchases", '{"player": "Red", "soldiers": ["night"]}', 'Did you mean "knight"'),
        ("purchases", '{"player": "Rde", "soldiers": ["knight"]}', "not in this campaign"),
        ("purchases", '{"player": "Red", "soldiers": ["knight"], "mines": -1}', "negative"),
        ("purchases", '{"player": "Red", "mines": 1.5}', '"mines" will not do'),
        ("purchases", '{"player": "Red", "mines": true}', '"mines" will not do'),
        ("purchases", '{"player": "Red", "mine": 1}', 'no field "mine"'),
        ("results", '{"players": ["Red", "Blue"]}', '"winner" is missing'),
        ("results", '{"players": ["Red"], "winner": null}', '"players" will not do'),
        ("results", '{"players": ["Red", "Red"], "winner": "Red"}', "two different"),
        ("results", '{"players": ["Red", "Blue"], "winner": "Green"}', "Red or Blue"),
        ("players", "{}", "Nobody was named"),
        ("players", '{"roster": "Green\\nRed"}', "already"),
        ("battles", '{"south": "Red", "north": "Red"}', "two different"),
        ("handicaps", '{"player": "Red", "allowance": -1}', "from 0"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_request_is_explained_and_changes_nothing(client, database, path, body, message):
    campaign, before = start_campaign(client), everything(database)
    answer = client.post(f"{campaign}/{path}" if path else "/api/campaigns", data=body)
    assert (answer.status_code, everything(database)) == (422, before)
    assert message in answer.json["error"]


@pytest.mark.parametrize(
    "path", ["0", "{}/players/9", "{}/entries/0", f"{{}}/entries/{10**30}", "{}/statistics?battle=1"]
)
def test_what_is_not_there_is_404(client, path):
    path = path.format(start_campaign(client).rpartition("/")[2])
    assert "no such" in client.get(f"/api/campaigns/{path}").json["error"]
    assert client.get(f"/campaigns/{path}").status_code == 404


def test_twenty_simultaneous_purchases_never_overdraw(app, client):
    campaign = start_campaign(client)
    statuses = at_once(
        app, 20, f"{campaign}/purchases", {"player": "Red", "soldiers": ["knight"], "mines": 1}
    )
    assert (statuses, points(client, campaign)) == ([201] * 4 + [409] * 16, [2, 30])


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("results", RED_WINS | {"version": 2}),
        ("purchases", {"player": "Red", "soldiers": ["knight"], "version": 2}),
        ("rounds", {"number": 1}),
    ],
)
def test_a_double_tap_counts_once(app, client, path, body):
    assert at_once(app, 2, f"{start_campaign(client)}/{path}", body) == [201, 409]


def test_a_double_tap_plays_one_turn(app, client, database):
    battle = f"/api/battles/{fight(database, bought_battle(client, start_campaign(client)), None, turns=0)}"
    tap = {"version": client.get(battle).json["version"], "action": {"do": "pass"}}
    assert at_once(app, 2, f"{battle}/actions", tap) == [200, 409]
    assert len(client.get(f"{battle}/record").json["turns"]) == 1


def test_a_result_is_not_stale_because_others_have_played(client):
    campaign = start_campaign(client, ["Red", "Blue", "Green"])
    client.post(f"{campaign}/results", json={"players": ["Red", "Green"], "winner": None})
    assert client.post(f"{campaign}/results", json=RED_WINS | {"version": 3}).status_code == 201


def test_an_entered_result_is_corrected_then_reversed_and_the_ledger_tells_it(client):
    campaign = start_campaign(client)
    client.post(f"{campaign}/results", json=RED_WINS)
    client.post(f"{campaign}/entries/3/correct", json={"winner": "Blue"})
    assert points(client, campaign) == [60, 70]
    assert [result["text"] for result in client.get(f"{campaign}/history").json["results"]] == [
        "Blue beat Red"
    ]
    assert [client.post(f"{campaign}/entries/5/reverse").status_code for _ in range(2)] == [201, 409]
    assert [
        (line["text"], line["balance"]) for line in client.get(f"{campaign}/players/1").json["ledger"]
    ] == [
        ("Undone: Blue beat Red", 30),
        ("Blue beat Red", 60),
        ("Undone: Red beat Blue", 30),
        ("Red beat Blue", 70),
        ("Red joined", 30),
    ]


def test_a_long_history_comes_in_pages(client):
    campaign = start_campaign(client)
    for _ in range(52):
        client.post(f"{campaign}/results", json=RED_WINS)
    last = client.get(f"{campaign}/history?page=9").json
    assert (last["page"], [result["entry"] for result in last["results"]]) == (2, [4, 3])


def test_house_rules_late_joiners_and_handicaps(client):
    campaign = start_campaign(client, rules_toml="allowance = 20")
    client.post(f"{campaign}/players", json={"roster": "1. Green"})
    client.post(f"{campaign}/handicaps", json={"player": "Blue", "allowance": 50})
    client.post(f"{campaign}/results", json=RED_WINS)
    assert points(client, campaign) == [50, 70, 20]


def test_a_round_shows_who_has_played_and_is_undone_only_before_that(client):
    campaign = start_campaign(client, ["Red", "Blue", "Green", "Gold"])
    drawn = client.post(f"{campaign}/rounds", json={"absent": ["Gold"]}).json["round"]
    assert (len(drawn["pairs"]), drawn["absent"], bool(drawn["bye"])) == (1, ["Gold"], True)
    open_store(client, campaign, *drawn["pairs"][0]["players"])
    undone = client.post(f"{campaign}/rounds/1/undo").json
    assert (undone["round"], undone["open_battles"]) == (None, [])

    pair = client.post(f"{campaign}/rounds").json["round"]["pairs"][0]["players"]
    played = client.post(f"{campaign}/results", json={"players": pair[::-1], "winner": pair[0]}).json["round"]
    assert [(each["played"], each["winner"]) for each in played["pairs"]] == [(True, pair[0]), (False, None)]
    assert [client.post(f"{campaign}/rounds/{number}/undo").status_code for number in (1, 2)] == [409, 409]


def test_statistics_add_up_the_battles_that_are_not_deleted(client, database):
    campaign = start_campaign(client)
    first = fight(database, bought_battle(client, campaign), turns=30)
    alone = client.get(f"{campaign}/statistics").json
    assert sum(kind["tries"] for kind in alone["kinds"]) == sum(own["tries"] for own in alone["players"]) > 5
    life = alone["life"]["sides"]["south"]["life"]
    assert life[0] > life[-1]

    second = fight(database, bought_battle(client, campaign), turns=30)
    both = client.get(f"{campaign}/statistics?battle={first}").json
    assert [kind["hits"] for kind in both["kinds"]] == [2 * kind["hits"] for kind in alone["kinds"]]
    assert both["life"] == alone["life"]
    client.post(f"/api/battles/{second}/delete")
    assert client.get(f"{campaign}/statistics").json["kinds"] == alone["kinds"]
