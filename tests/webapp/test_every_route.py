"""Walks the app's own table of routes, so that a route added later is held to the same rules."""

import re

import pytest

from tests.webapp.club import everything, lone_battle, open_store, start_campaign
from webapp import access
from webapp.access import Who

_OPEN = re.compile(r"/static/|/join/")
_OWN_BATTLE = re.compile(r"(/api)?/battles/<battle_id>")
_NOT_FOR_PLAYERS = re.compile(r"/phones|delete")
_NEVER_ON_A_PHONE = re.compile(r"(?<!/static)/phones|/pin|/import")


@pytest.fixture
def battle_id(client):
    return open_store(client, start_campaign(client))


@pytest.fixture
def routes(app, client, battle_id):
    """The rule, method and a real path of every route."""
    known = {"battle_id": battle_id, "campaign_id": client.get("/api/campaigns").json["campaigns"][0]["id"]}

    def filled(variable):
        choice = re.match(r"any\((\w+)", variable[1])
        return choice[1] if choice else known.get(variable[1], "1")

    return [
        (rule, method, re.sub(r"<([^>]+)>", filled, rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]


def let_in(asker, routes, **how):
    """The rules and methods that were not refused."""
    found = set()
    for rule, method, path in routes:
        with asker.open(path, method=method, **how) as answer:
            if answer.status_code != 403:
                found.add((rule.rule, method))
            elif path.startswith("/api/"):
                assert answer.json["error"]
    return found


def closed(routes):
    return [route for route in routes if not _OPEN.match(route[2])]


def test_every_route_says_who_may_use_it(app, routes):
    marks = {rule.rule: access.allowed(app, rule.endpoint) for rule, _, _ in closed(routes)}
    assert len(marks) > 60
    assert [rule for rule, who in marks.items() if who in (None, Who.ANYONE)] == []


def test_a_route_that_does_not_say_is_refused_even_on_the_laptop(app):
    app.add_url_rule("/forgotten", "forgotten", lambda: "secret")
    assert app.test_client().get("/forgotten").status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "evil.example"},
        {"Host": "localhost.evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_on_both_listeners(
    client, phone_client, link, routes, database, headers
):
    key = {"Authorization": f"Bearer {link('host').removeprefix('/join/')}"}
    before = everything(database)
    assert phone_client().get("/api/campaigns", headers=key).status_code == 200
    assert let_in(client, routes, headers=headers) == set()
    assert let_in(phone_client(), routes, headers=headers | key) == set()
    assert everything(database) == before


def test_a_wrong_key_opens_nothing(phone_client, link, routes, database, battle_id):
    watching = link("spectator", battle_id).removeprefix("/join/")
    tokens = [
        link("battle", lone_battle(database)).removeprefix("/join/"),
        watching.replace("spectator", "battle"),
        "host--" + watching.rpartition("-")[2],
        "host--é",
    ]
    before = everything(database)
    assert let_in(phone_client(), closed(routes)) == set()
    for token in tokens:
        assert let_in(phone_client(), closed(routes), headers={"Authorization": f"Bearer {token}"}) == set()
    assert everything(database) == before


def test_a_spectator_only_looks_and_only_at_that_battle(phone_client, routes, database, battle_id):
    spectator = phone_client("spectator", battle_id)
    before = everything(database)
    opened = let_in(spectator, closed(routes))
    assert ("/battles/<battle_id>", "GET") in opened
    assert [rule for rule, method in opened if method != "GET" or not _OWN_BATTLE.match(rule)] == []
    assert [rule for rule, _ in opened if _NOT_FOR_PLAYERS.search(rule) or "side>" in rule] == []
    assert everything(database) == before


@pytest.mark.parametrize("role", ["battle", "south", "north"])
def test_a_player_reaches_only_that_battle(phone_client, routes, battle_id, role):
    opened = let_in(phone_client(role, battle_id), closed(routes))
    assert ("/api/battles/<battle_id>/rematch", "POST") in opened
    assert [rule for rule, _ in opened if not _OWN_BATTLE.match(rule) or _NOT_FOR_PLAYERS.search(rule)] == []


def test_the_hosts_phone_cannot_give_out_keys_or_change_the_pin(phone_client, routes):
    host = phone_client("host")
    guarded = [route for route in routes if _NEVER_ON_A_PHONE.search(route[2])]
    assert len(guarded) > 10
    assert let_in(host, guarded) == set()
    assert host.get("/campaigns").status_code == 200


def test_every_answer_carries_the_content_policy(client, routes):
    for path in ["/nowhere", *(path for _, method, path in routes if method == "GET")]:
        with client.get(path) as answer:
            assert "default-src 'self'" in answer.headers["Content-Security-Policy"], path
            assert "unsafe" not in answer.headers["Content-Security-Policy"]


def test_a_body_of_too_many_values_is_refused_unread(client):
    players = {"name": "Club", "players": ["A"] * 50_001}
    for answer in (client.post("/api/campaigns", json=players), client.post("/campaigns", data=players)):
        assert (answer.status_code, "too many values" in answer.text) == (413, True)
