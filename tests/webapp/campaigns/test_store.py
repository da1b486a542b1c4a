"""From the store through a battle to its payout, and on to the next."""

import pytest

from rules.battle import AgreeDraw, Resign
from rules.house import Army
from rules.record import TakeBack
from rules.sheet import Side
from tests.webapp.club import (
    amend,
    bought_battle,
    buy,
    fight,
    lone_battle,
    open_store,
    points,
    start_campaign,
    stored,
)


@pytest.fixture
def campaign(client):
    return start_campaign(client)


def test_the_battle_starts_with_the_bought_armies_and_the_loser_first(client, database, campaign):
    client.post(f"{campaign}/results", json={"players": ["Red", "Blue"], "winner": "Red"})
    battle = stored(database, bought_battle(client, campaign))
    assert (battle.first, battle.army(Side.SOUTH)) == ("north", Army(("knight", "archer"), 1))
    assert points(client, campaign) == [58, 55]
    assert buy(client, battle.id, "south", "knight").status_code == 409
    assert client.get(f"/battles/{battle.id}/store/south").location == f"/battles/{battle.id}"


def test_two_players_have_one_open_battle(client, campaign):
    assert open_store(client, campaign) == open_store(client, campaign, "Blue", "Red")


def test_buying_again_replaces_the_army_and_a_refusal_keeps_it(client, campaign):
    battle_id = open_store(client, campaign)
    client.post(f"{campaign}/purchases", json={"player": "Red", "soldiers": ["ninja"] * 6})
    counter = f"/api/battles/{battle_id}/store/south"
    assert client.get(counter).json["army"]["soldiers"] == ["ninja"] * 6
    armies = [["knight"] * 6, ["archer"], ["archer"], ["knight"] * 7, ["medic"], []]
    assert [buy(client, battle_id, "south", *army).status_code for army in armies] == [
        200,
        200,
        200,
        409,
        422,
        422,
    ]
    assert (client.get(counter).json["army"]["soldiers"], points(client, campaign)) == (["archer"], [25, 30])


def test_nothing_gives_away_an_army_before_the_battle_starts(app, client, database, phone_client, campaign):
    battle_id = open_store(client, campaign)
    rival = phone_client("north", battle_id)
    paths = [
        rule.rule.replace("<battle_id>", battle_id).replace("<any(south, north):side>", side)
        for rule in app.url_map.iter_rules()
        for side in Side
        if "GET" in rule.methods and "<battle_id>" in rule.rule
    ]
    books = [f"{campaign}{path}" for path in ("", "/history", "/players/1", "/entries/3", "/entries/4")]
    seen = []
    for army in (["barbarian"] * 2, ["bomber", "archer"], ["barbarian"] * 2):
        buy(phone_client("south", battle_id), battle_id, "south", *army)
        texts = [rival.get(path).text for path in paths] + [client.get(path).text for path in books]
        seen.append([[text.lower().count(kind) for kind in ("barbarian", "bomber")] for text in texts])
    assert seen[0] == seen[1] == seen[2]
    assert buy(rival, battle_id, "south", "knight").status_code == 403
    buy(rival, battle_id, "north", "knight")
    assert "Barbarian" not in client.get(f"{campaign}/players/1").text
    fight(database, battle_id, winner=None)
    assert "2 Barbarians" in client.get(f"{campaign}/players/1").text


def test_a_result_pays_once_and_follows_every_correction(client, database, campaign):
    battle_id = fight(database, bought_battle(client, campaign))
    assert points(client, campaign) == [58, 55]
    amend(database, battle_id)
    assert points(client, campaign) == [58, 55]
    amend(database, battle_id, TakeBack(), Resign(side=Side.SOUTH))
    assert points(client, campaign) == [48, 65]
    amend(database, battle_id, TakeBack())
    assert points(client, campaign) == [18, 25]
    amend(database, battle_id, AgreeDraw())
    assert points(client, campaign) == [48, 55]


def test_a_refereed_result_is_corrected_only_in_its_battle(client, database, campaign):
    fight(database, bought_battle(client, campaign))
    assert (
        "Correct it there"
        in client.post(f"{campaign}/entries/5/correct", json={"winner": None}).json["error"]
    )
    assert [client.post(f"{campaign}/entries/{number}/reverse").status_code for number in (3, 5)] == [
        409,
        409,
    ]


def test_an_entered_result_ends_an_open_battle_which_then_cannot_pay_as_well(client, database, campaign):
    battle_id = fight(database, bought_battle(client, campaign), winner=None)
    result = {"players": ["Blue", "Red"], "winner": "Blue", "battle": battle_id}
    assert client.post(f"{campaign}/results", json=result).json["open_battles"] == []
    assert client.post(f"{campaign}/results", json=result).status_code == 404
    assert points(client, campaign) == [48, 65]
    client.post(f"/api/battles/{battle_id}/restore")
    assert points(client, campaign) == [48, 65]


def test_the_store_after_a_lone_battle_starts_a_campaign_charges_its_armies_and_pays_once(client, database):
    battle_id = fight(database, lone_battle(database), winner="north")
    first, again = (client.post(f"/api/battles/{battle_id}/shop").json for _ in range(2))
    assert (first, first["status"]) == (again, "shopping")
    assert points(client, f"/api/campaigns/{first['campaign']}") == [30, 40]
    assert client.post(f"/battles/{battle_id}/shop").location == f"/battles/{first['id']}/store"


def test_a_lone_rematch_keeps_the_options_and_the_store_can_still_follow(client, database):
    battle_id = fight(database, lone_battle(database, "Red", "red"))
    rematch = stored(database, client.post(f"/api/battles/{battle_id}/rematch").json["id"])
    assert (rematch.first, rematch.status, rematch.options) == ("north", "setup", {"kept": "by a rematch"})
    assert client.post(f"/api/battles/{rematch.id}/rematch").status_code == 409
    assert client.post(f"/api/battles/{battle_id}/shop").json["north"] == "red 2"


def test_a_rematch_in_a_campaign_buys_the_same_armies_if_they_can_be_paid_for(client, database, campaign):
    battle = stored(database, fight(database, bought_battle(client, campaign)))
    rematch = stored(database, client.post(f"/api/battles/{battle.id}/rematch").json["id"])
    assert (rematch.armies, rematch.first, points(client, campaign)) == (battle.armies, "north", [46, 50])

    fight(database, rematch.id)
    client.post(f"{campaign}/players", json={"players": ["Green"]})
    buy(client, open_store(client, campaign, "Red", "Green"), "south", *["knight"] * 17)
    third = client.post(f"/api/battles/{rematch.id}/rematch").json["id"]
    seats = client.get(f"/api/battles/{third}/store").json["seats"]
    assert [seats[side]["ready"] for side in ("south", "north")] == [False, True]


def test_the_door_of_the_store_shows_each_player_their_pay(client, database, phone_client):
    battle_id = client.post(f"/api/battles/{fight(database, lone_battle(database))}/shop").json["id"]
    door = f"/battles/{battle_id}/store"
    campaign = f"/api/campaigns/{stored(database, battle_id).campaign_id}"
    red, blue = (f"{count} points to spend" for count in points(client, campaign))
    assert red in client.get(door).text
    on_blues_phone = phone_client("north", battle_id).get(door).text
    assert (red in on_blues_phone, blue in on_blues_phone) == (False, True)
