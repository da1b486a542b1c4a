"""Rounds, slips, the league with no store, the clock and the end of a season."""

import pytest

from tests.webapp.club import enter_result, everything, fight, open_store, points, start_campaign, stored

PLAYERS = ("Red", "Blue", "Green", "Gold", "Pink")


@pytest.fixture
def campaign(client):
    return start_campaign(client, PLAYERS)


def pairs(answer):
    return [pair["players"] for pair in answer.json["round"]["pairs"]]


def test_away_is_kept_until_it_is_changed(client, campaign):
    bodies = [{"absent": ["Pink"]}, {}, {"absent": []}]
    absent = [client.post(f"{campaign}/rounds", json=body).json["round"]["absent"] for body in bodies]
    assert absent == [["Pink"], ["Pink"], []]
    client.post(f"{campaign}/away", json={"absent": ["Red"]})
    client.post(f"{campaign}/rounds/3/undo")
    assert client.post(f"{campaign}/rounds").json["round"]["absent"] == ["Red"]


def test_the_page_asks_before_leaving_fixtures_unplayed_and_they_can_be_entered_later(client, campaign):
    page, first = campaign.removeprefix("/api"), pairs(client.post(f"{campaign}/rounds"))
    question = client.post(f"{page}/rounds", data={"number": 2}, follow_redirects=True).text
    assert "Round 1 is not finished" in question
    assert client.get(campaign).json["round"]["number"] == 1
    client.post(f"{page}/rounds", data={"number": 2, "anyway": "true"})
    enter_result(client, campaign, *first[0], round=1)
    rounds = client.get(f"{campaign}/rounds").json["rounds"]
    assert [[pair["winner"] for pair in drawn["pairs"]] for drawn in rounds] == [
        [first[0][0], None],
        [None, None],
    ]


def test_the_limits_are_set_only_where_they_are_asked_for(client):
    def limits(**more):
        rules = client.get(f"{start_campaign(client, **more)}/card").json["rules"]
        return rules.get("most_carried_over"), rules.get("largest_army")

    assert limits() == (None, None)
    assert limits(most_carried_over=0, largest_army=8) == (0, 8)
    assert limits(most_carried_over=10, rules={"most_carried_over": 3}) == (3, None)


def test_an_allowance_that_buys_nobody_is_refused(client):
    answer = client.post(
        "/api/campaigns", json={"name": "C", "players": ["A", "B"], "rules": {"allowance": 3}}
    )
    assert (answer.status_code, "at least 5" in answer.json["error"]) == (422, True)


def test_a_league_has_no_store_and_no_points(client, database):
    campaign = start_campaign(client, store=False)
    battle_id = open_store(client, campaign)
    assert stored(database, battle_id).status == "setup"
    fight(database, battle_id)
    following = stored(database, client.post(f"/api/battles/{battle_id}/rematch").json["id"])
    assert (following.status, following.first, points(client, campaign)) == ("setup", "north", [0, 0])
    assert (
        "no store" in client.post(f"{campaign}/purchases", json={"player": "Red", "mines": 1}).json["error"]
    )
    assert "store" not in client.get(campaign.removeprefix("/api")).text.lower()


def test_slips_are_entered_all_at_once_or_not_at_all(client, database):
    campaign = start_campaign(client)
    client.post(f"{campaign}/rounds")
    slips = [
        {"player": "Red", "soldiers": ["knight"] * 2, "mines": 1},
        {"player": "Blue", "soldiers": ["ninja"] * 7},
    ]
    before = everything(database)
    assert (
        client.post(f"{campaign}/slips", json={"slips": slips})
        .json["error"]
        .startswith("Blue: That costs 35")
    )
    assert everything(database) == before
    for _ in range(2):
        client.post(f"{campaign}/slips", json={"slips": slips[:1]})
    assert points(client, campaign) == [18, 30]
    assert [(slip["points"], slip["bought"]) for slip in client.get(f"{campaign}/slips").json["slips"]] == [
        (30, True),
        (30, False),
    ]
    form = {"kind": ["knight", "ninja"], "player": ["Red", "Blue"], "mines": ["", ""], "count-1": ["", "3"]}
    client.post(f"{campaign.removeprefix('/api')}/slips", data=form)
    assert (points(client, campaign), client.get(campaign).json["open_battles"][0]["status"]) == (
        [18, 15],
        "setup",
    )


def test_the_clock_runs_pauses_and_is_cleared_by_the_next_round(client, campaign, monkeypatch):
    def clock(at_s, **order):
        monkeypatch.setattr("time.time", lambda: 1e9 + at_s)
        return (client.post(f"{campaign}/clock", json=order) if order else client.get(campaign)).json["clock"]

    assert clock(0, do="start", minutes=2) == {"left_s": 120, "running": True}
    clock(50, do="pause")
    assert clock(500, do="add") == {"left_s": 130, "running": False}
    clock(600, do="resume")
    assert (clock(700)["left_s"], clock(999)["left_s"]) == (30, 0)
    assert client.post(f"{campaign}/rounds").json["clock"] is None


def test_a_play_off_decides_the_podium_and_the_season_ends(client, campaign):
    for winner, wins in (("Red", 4), ("Blue", 3), ("Green", 2), ("Gold", 1)):
        for _ in range(wins):
            enter_result(client, campaign, winner, "Pink")
    assert pairs(client.post(f"{campaign}/knock-out", json={"players": 4})) == [
        ["Red", "Gold"],
        ["Blue", "Green"],
    ]
    enter_result(client, campaign, "Gold", "Red")
    assert "Blue and Green have no result" in client.post(f"{campaign}/rounds").json["error"]
    enter_result(client, campaign, "Blue", "Green", winner=None)
    final = client.post(f"{campaign}/rounds")
    assert (final.json["round"]["stage"], pairs(final)) == ("The final", [["Blue", "Gold"]])
    enter_result(client, campaign, "Gold", "Blue")
    assert client.post(f"{campaign}/rounds").status_code == 409

    assert client.post(f"{campaign}/season/end").json["ended"]
    assert [own["name"] for own in client.get(f"{campaign}/season").json["podium"]] == ["Gold", "Blue", "Red"]
    awards = {award["name"]: award["title"] for award in client.get(f"{campaign}/awards").json["awards"]}
    assert (awards["Gold"], set(awards)) == ("Champion", set(PLAYERS))
    assert "has ended" in enter_result(client, campaign, "Red", "Pink").json["error"]
    client.post(f"{campaign}/season/reopen")
    assert enter_result(client, campaign, "Red", "Pink").status_code == 201
