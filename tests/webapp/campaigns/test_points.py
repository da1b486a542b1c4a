"""A fixture pays once, and deleting and undoing changes nothing."""

import pytest

from rules.battle import Resign
from rules.record import TakeBack
from rules.sheet import Side
from tests.webapp.battles.table import Table
from tests.webapp.club import (
    amend,
    bought_battle,
    buy,
    enter_result,
    everything,
    fight,
    open_store,
    points,
    start_campaign,
)


@pytest.fixture
def campaign(client):
    """Red and Blue, with round 1 drawn."""
    campaign = start_campaign(client)
    client.post(f"{campaign}/rounds")
    return campaign


def played(client, campaign):
    return [drawn["pairs"][0]["played"] for drawn in client.get(f"{campaign}/rounds").json["rounds"]]


def test_a_second_result_for_a_fixture_is_refused_unless_it_is_an_extra_battle(client, campaign):
    assert enter_result(client, campaign).status_code == 201
    again = enter_result(client, campaign, "Blue", "Red")
    assert (again.status_code, points(client, campaign)) == (409, [70, 60])
    assert "already have a result in round 1: Red won" in again.json["error"]
    assert "Correct it?" in client.get(f"{campaign.removeprefix('/api')}/results?south=Red&north=Blue").text
    enter_result(client, campaign, extra=True)
    assert points(client, campaign) == [110, 90]


def test_outside_the_rounds_the_form_asks_about_a_result_of_a_moment_ago(client):
    campaign = start_campaign(client)
    form = f"{campaign.removeprefix('/api')}/results?south=Red&north=Blue"
    assert "Correct it?" not in client.get(form).text
    enter_result(client, campaign)
    assert "from a moment ago" in client.get(form).text


def test_a_form_of_an_earlier_round_cannot_pay_that_round_again(client, campaign):
    enter_result(client, campaign)
    client.post(f"{campaign}/rounds")
    assert enter_result(client, campaign, round=1).status_code == 409


def test_a_refereed_fixture_cannot_be_entered_as_well(client, database, campaign):
    fight(database, bought_battle(client, campaign))
    assert (enter_result(client, campaign).status_code, points(client, campaign)) == (409, [58, 55])


def test_a_result_ends_the_fixtures_open_battle_and_its_phones_show_who_won(
    client, database, phone_client, campaign
):
    battle_id = fight(database, bought_battle(client, campaign), winner=None)
    phones = [phone_client(role, battle_id) for role in ("south", "spectator")]
    assert enter_result(client, campaign, "Blue", "Red").json["open_battles"] == []
    for phone in phones:
        assert "Blue</bdi> won" in phone.get(f"/battles/{battle_id}", follow_redirects=True).text
    table = Table(phones[0], battle_id)
    assert (table.now["result"], table.now["standing"]) == ("north", "Blue has won.")
    assert table.act("resign", side="south").status_code == 409
    assert points(client, campaign) == [48, 65]


def test_a_result_that_ended_a_battle_is_corrected_reopened_struck_out_and_brought_back(client, campaign):
    battle_id = bought_battle(client, campaign)
    number = enter_result(client, campaign).json["version"]
    number = client.post(f"{campaign}/entries/{number}/correct", json={"winner": "Blue"}).json["version"]
    assert (points(client, campaign), Table(client, battle_id).now["result"]) == ([48, 65], "north")
    reopened = client.post(f"{campaign}/entries/{number}/reopen").json
    assert (reopened["open_battles"][0]["status"], points(client, campaign)) == ("setup", [18, 25])
    client.post(f"{campaign}/entries/{enter_result(client, campaign).json['version']}/reverse")
    assert (points(client, campaign), played(client, campaign)) == ([30, 30], [False])
    client.post(f"/api/battles/{battle_id}/restore")
    assert (points(client, campaign), played(client, campaign)) == ([58, 55], [True])


def test_an_old_battle_comes_back_to_its_own_round_at_its_own_allowance(client, database, campaign):
    battle_id = fight(database, bought_battle(client, campaign))
    client.post(f"{campaign}/rounds")
    client.post(f"{campaign}/handicaps", json={"player": "Red", "allowance": 90})
    for operation in ("delete", "restore"):
        client.post(f"/api/battles/{battle_id}/{operation}")
    assert (points(client, campaign), played(client, campaign)) == ([58, 55], [True, False])
    amend(database, battle_id, TakeBack())
    amend(database, battle_id, Resign(side=Side.SOUTH))
    assert (points(client, campaign), played(client, campaign)) == ([48, 65], [True, False])


def test_an_army_bought_before_the_other_comes_back_with_its_battle(client, campaign):
    buy(client, battle_id := open_store(client, campaign), "south", "knight")
    for operation in ("delete", "restore"):
        client.post(f"/api/battles/{battle_id}/{operation}")
    assert points(client, campaign) == [25, 30]


@pytest.mark.parametrize("winner", ["south", None])
def test_a_battle_cannot_come_back_to_a_fixture_that_has_another_result(client, database, campaign, winner):
    battle_id = fight(database, bought_battle(client, campaign), winner)
    client.post(f"/api/battles/{battle_id}/delete")
    enter_result(client, campaign)
    before = everything(database)
    assert "undo that result" in client.post(f"/api/battles/{battle_id}/restore").json["error"]
    assert everything(database) == before


def photographed_battle(client, campaign, *souths_army):
    """The photo has a Knight, a Ninja and an Archer a side."""
    table = Table(client, open_store(client, campaign))
    buy(client, table.id, "south", *souths_army)
    buy(client, table.id, "north", "knight", "ninja", "archer")
    table.show(0, setup="play")
    return table


def test_history_marks_what_was_set_by_hand(client):
    campaign = start_campaign(client, rules="starter")
    photographed_battle(client, campaign, "knight", "ninja", "archer").act("resign", side="north")
    photographed_battle(client, campaign, "knight").act("resign", side="north")
    table = photographed_battle(client, campaign, "knight", "ninja", "archer")
    table.act("set_life", piece=table.now["soldiers"][0]["id"], life=1)
    table.act("call_time")
    enter_result(client, campaign)
    history = client.get(f"{campaign}/history").json["results"]
    assert [(line["source"], line["by_hand"]) for line in history] == [
        ("teacher", True),
        ("battle", True),
        ("battle", True),
        ("battle", False),
    ]
    assert client.get(f"{campaign.removeprefix('/api')}/history").text.count("set by hand") == 2
