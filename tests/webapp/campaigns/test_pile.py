"""Scoring finished sheets into a campaign. The photos are rendered."""

import io

import pytest
from PIL import Image

from tests.webapp.battles.table import Table, photos
from tests.webapp.club import (
    add_sheet,
    bought_battle,
    buy,
    enter_result,
    everything,
    fight,
    open_store,
    points,
    start_campaign,
)

PLAYERS = ("Red", "Blue", "Gold", "Green")


@pytest.fixture
def campaign(client):
    """Round 1 is Red v Gold and Blue v Green."""
    campaign = start_campaign(client, PLAYERS, rules="starter")
    client.post(f"{campaign}/rounds")
    return campaign


def picture_of(content):
    return Image.open(io.BytesIO(content))


def saved(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def change(client, campaign, sheet, **fields):
    sheets = client.post(f"{campaign}/sheets/{sheet['id']}", json=fields).json["sheets"]
    return next(changed for changed in sheets if changed["id"] == sheet["id"])


def test_a_sheet_waits_unpaid_until_it_is_confirmed_and_then_stays_with_its_result(client, campaign):
    added = add_sheet(client, campaign, photos()[-1])
    (sheet,) = added.json["sheets"]
    assert (added.status_code, sheet["needs"], points(client, campaign)) == (201, "top", [30] * 4)
    assert client.post(f"{campaign}/sheets/confirm").status_code == 409
    winners = {"north": "Gold", "south": "Red"}
    assert change(client, campaign, sheet, top="Gold", bottom="Red")["winner"] == winners[sheet["outcome"]]

    client.post("/api/settings/pin", json={"new_pin": "1234"})
    statuses = [
        client.post(f"{campaign}/sheets/confirm", json=body).status_code
        for body in ({}, *[{"pin": "1234"}] * 2)
    ]
    assert (statuses, sorted(points(client, campaign))) == ([403, 201, 409], [30, 30, 60, 70])
    (result,) = client.get(f"{campaign}/history").json["results"]
    assert (result["source"], result["by_hand"]) == ("sheet", False)
    assert not picture_of(client.get(result["picture"]).data).getexif()
    aims = client.get(f"{campaign}/statistics").json["players"]
    assert {aim["name"] for aim in aims if aim["hits"]} == {"Red", "Gold"}

    client.post(f"{campaign}/entries/{result['entry']}/reverse", json={"pin": "1234"})
    assert client.get(f"{campaign}/statistics").json["players"] == []
    assert [waiting["needs"] for waiting in client.get(f"{campaign}/sheets").json["sheets"]] == ["top"]


def test_a_pdf_gives_a_sheet_a_page_and_no_sheet_or_fixture_pays_twice(client, campaign):
    page = picture_of(photos()[-1])
    pdf = saved(
        page, "PDF", save_all=True, append_images=[Image.new("RGB", (600, 800), "grey"), page], quality=90
    )
    added = add_sheet(client, campaign, pdf).json
    first, second = added["sheets"]
    assert [problem[:7] for problem in added["problems"]] == ["Page 2:"]
    assert "looks like sheet 1" in second["doubts"][0]
    change(client, campaign, first, top="Red", bottom="Gold", outcome="draw")
    assert change(client, campaign, second, top="Gold", bottom="Red")["problem"].startswith("Sheet 1 is also")
    assert client.post(f"{campaign}/sheets/confirm").json["sheets_waiting"] == 1
    assert points(client, campaign) == [60, 30, 60, 30]
    assert client.get(f"{campaign}/history").json["results"][0]["by_hand"]
    for _ in range(2):
        assert "have a result in round 1" in client.get(f"{campaign}/sheets").json["sheets"][0]["problem"]
        assert client.post(f"{campaign}/sheets/confirm").status_code == 409
        client.post(f"{campaign}/rounds")
    assert client.post(f"{campaign}/sheets/{second['id']}/remove").json["sheets"] == []


def test_an_open_battle_is_known_by_its_earlier_photo_either_way_round_and_ends(client, campaign):
    battle_id = open_store(client, campaign, "Blue", "Green")
    for side in ("south", "north"):
        buy(client, battle_id, side, "knight", "ninja", "archer")
    Table(client, battle_id).show(0)
    upside_down = saved(picture_of(photos()[-1]).rotate(180), "JPEG", quality=90)
    (sheet,) = add_sheet(client, campaign, upside_down).json["sheets"]
    assert (sheet["matched_by"], sheet["top"], sheet["needs"]) == ("photo", "Blue", None)
    assert client.post(f"{campaign}/sheets/confirm").json["open_battles"] == []
    assert Table(client, battle_id).now["standing"] == f"{sheet['winner']} has won."


@pytest.mark.parametrize("clue", ["armies", "last_pair"])
def test_a_pair_is_known_by_its_armies_or_by_being_the_last(client, campaign, clue):
    armies = {"Red": ["knight"] * 5, "Gold": ["archer"] * 2} | dict.fromkeys(
        ("Blue", "Green"), ("knight", "ninja", "archer")
    )
    if clue == "armies":
        client.post(
            f"{campaign}/slips",
            json={"slips": [{"player": own, "soldiers": army} for own, army in armies.items()]},
        )
    else:
        enter_result(client, campaign, "Red", "Gold")
    (sheet,) = add_sheet(client, campaign, photos()[-1]).json["sheets"]
    assert (sheet["matched_by"], sheet["players"], sheet["needs"]) == (clue, ["Blue", "Green"], "top")


def refereed_battle(client, campaign):
    battle_id = open_store(client, campaign)
    for side in ("south", "north"):
        buy(client, battle_id, side, "knight", "ninja", "archer")
    table = Table(client, battle_id)
    table.show(0)
    return table


def assert_pays_only_as_an_extra_battle(client, campaign):
    (sheet,) = client.get(f"{campaign}/sheets").json["sheets"]
    before = points(client, campaign)
    assert (
        "paid for this battle already" in change(client, campaign, sheet, top="Blue", bottom="Red")["problem"]
    )
    assert (client.post(f"{campaign}/sheets/confirm").status_code, points(client, campaign)) == (409, before)
    assert change(client, campaign, sheet, extra=True)["needs"] is None


@pytest.mark.parametrize("rematch", [False, True])
def test_with_no_round_the_sheet_of_a_battle_that_has_paid_is_known(client, rematch):
    campaign = start_campaign(client, PLAYERS, rules="starter")
    table = refereed_battle(client, campaign)
    table.act("resign", side="north")
    if rematch:
        client.post(f"{table.api}/rematch")
    (sheet,) = add_sheet(client, campaign, photos()[-1]).json["sheets"]
    assert (sheet["matched_by"], sheet["needs"]) == ("photo", "extra")
    assert_pays_only_as_an_extra_battle(client, campaign)


def test_with_no_round_a_sheet_that_is_not_recognised_is_taken_for_the_last_battles(client, database):
    campaign = start_campaign(client, rules="starter")
    fight(database, bought_battle(client, campaign))
    add_sheet(client, campaign, photos()[-1])
    assert_pays_only_as_an_extra_battle(client, campaign)


def test_with_no_round_neither_a_result_meanwhile_nor_a_second_photo_pays_twice(client):
    campaign = start_campaign(client, rules="starter")
    add_sheet(client, campaign, photos()[-1])
    enter_result(client, campaign)
    assert_pays_only_as_an_extra_battle(client, campaign)
    assert client.post(f"{campaign}/sheets/confirm").status_code == 201
    add_sheet(client, campaign, photos()[-1])
    assert_pays_only_as_an_extra_battle(client, campaign)


def test_what_is_no_sheet_is_explained_and_not_kept(client, database, campaign):
    before = everything(database)
    answer = add_sheet(client, campaign, b"not a photo")
    assert (answer.status_code, bool(answer.json["error"]), everything(database)) == (422, True, before)
    assert add_sheet(client, "/api/campaigns/none", photos()[-1]).status_code == 404
