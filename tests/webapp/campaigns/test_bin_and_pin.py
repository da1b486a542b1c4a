import pytest

from tests.webapp.battles.table import Table
from tests.webapp.club import (
    PHOTO,
    bought_battle,
    everything,
    fight,
    lone_battle,
    points,
    start_campaign,
    stored,
)
from webapp.storage import attachments


@pytest.fixture
def campaign(client):
    return start_campaign(client)


@pytest.fixture
def battle_id(client, database, campaign):
    return fight(database, bought_battle(client, campaign))


def test_a_deleted_battle_was_never_fought_until_it_is_brought_back(client, database, campaign, battle_id):
    battle = f"/api/battles/{battle_id}"
    assert "You can undo this" in client.get(f"/battles/{battle_id}/delete").text
    assert points(client, campaign) == [58, 55]
    assert [each["id"] for each in client.post(f"{battle}/delete").json["battles"]] == [battle_id]
    assert (points(client, campaign), client.get(f"{battle}/store").status_code) == ([30, 30], 404)
    for _ in range(2):
        assert client.post(f"{battle}/restore").json["battles"] == []
        assert points(client, campaign) == [58, 55]
    with database.reading() as session:
        assert attachments.get(session, battle_id, "turn-1.jpg") == PHOTO


def test_a_refund_that_was_spent_is_owed_when_the_battle_comes_back(client, campaign):
    battle = f"/api/battles/{bought_battle(client, campaign)}"
    client.post(f"{battle}/delete")
    client.post(f"{campaign}/purchases", json={"player": "Red", "soldiers": ["knight"] * 6})
    client.post(f"{battle}/restore")
    assert [(own["points"], own["owed"]) for own in client.get(campaign).json["standings"]] == [
        (0, 12),
        (25, 0),
    ]


def test_a_deleted_rematch_makes_way_for_another(client, battle_id):
    first = client.post(f"/api/battles/{battle_id}/shop").json["id"]
    client.post(f"/api/battles/{first}/delete")
    assert client.post(f"/api/battles/{battle_id}/shop").json["id"] != first


def test_a_campaign_takes_its_battles_to_the_bin_and_back(client, database, campaign, battle_id):
    client.post(f"/api/battles/{(earlier := bought_battle(client, campaign))}/delete")
    before = client.get(campaign).json["standings"]
    assert client.post(f"{campaign}/delete").json["battles"] == []
    assert [client.get(path).status_code for path in (campaign, f"/api/battles/{battle_id}/store")] == [
        404,
        404,
    ]
    assert client.post(f"/api/battles/{battle_id}/restore").status_code == 404
    assert [each["id"] for each in client.post(f"{campaign}/restore").json["battles"]] == [earlier]
    assert (client.get(campaign).json["standings"], stored(database, battle_id).deleted_at) == (before, None)


def test_only_what_is_in_the_bin_is_deleted_for_good_and_it_leaves_nothing(
    client, database, campaign, battle_id
):
    assert client.post(f"{campaign}/erase").status_code == 409
    client.post(f"{campaign}/delete")
    client.post(f"{campaign}/erase")
    database.close()
    assert [words for words in (PHOTO, b"Blue") if words in database.path.read_bytes()] == []


def test_the_pin_guards_results_reversals_and_deletion(app, client, database, campaign, battle_id):
    guarded = [
        (f"{campaign}/results", {"players": ["Red", "Blue"], "winner": "Red"}),
        (f"{campaign}/entries/6/correct", {"winner": None}),
        (f"{campaign}/entries/8/reverse", {}),
        (f"{campaign}/handicaps", {"player": "Red", "allowance": 99}),
        (f"/api/battles/{battle_id}/delete", {}),
        (f"/api/battles/{battle_id}/restore", {}),
        (f"{campaign}/delete", {}),
        (f"{campaign}/erase", {}),
        ("/api/phones/forget", {}),
        ("/api/settings/pin", {"new_pin": None}),
    ]
    assert client.post("/api/settings/pin", json={"new_pin": "07319046"}).json["has_pin"]
    assert "07319046" not in str(everything(database))
    for path, body in guarded:
        before = everything(database)
        assert "PIN" in client.post(path, json=body).json["error"]
        assert everything(database) == before
        assert client.post(path, json=body | {"pin": "07319046"}).status_code < 300, path
    assert not client.get("/api/settings").json["has_pin"]


def test_the_pin_guards_a_battle_once_it_has_paid(client, database, campaign, battle_id):
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    table, before = Table(client, battle_id), everything(database)
    assert table.act("take_back").status_code == 403
    assert table.act("overrule", turn=1, hits=[]).status_code == 403
    assert client.post(f"{table.api}/mend", data={"version": table.now["version"]}).status_code == 403
    assert everything(database) == before
    assert table.post("actions", action={"do": "take_back"}, pin="1234").status_code == 200
    assert points(client, campaign) == [18, 25]
    assert table.act("take_back").status_code == 200


def test_a_battle_outside_a_campaign_needs_no_pin(client, database):
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    assert Table(client, fight(database, lone_battle(database))).act("take_back").status_code == 200


def test_guessing_the_pin_is_slowed_down(app, client, campaign):
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    app.extensions["guesses"].clock = lambda: 0
    tries = ["0000"] * 5 + ["1234"]
    assert [client.post(f"{campaign}/delete", json={"pin": pin}).status_code for pin in tries] == [
        403
    ] * 5 + [429]
    app.extensions["guesses"].clock = lambda: 61
    assert client.post(f"{campaign}/delete", json={"pin": "1234"}).status_code == 200


@pytest.mark.parametrize("pin", ["123", "abcd", ""])
def test_a_pin_is_four_digits_or_more(client, pin):
    assert "4 to 12 digits" in client.post("/api/settings/pin", json={"new_pin": pin}).json["error"]
