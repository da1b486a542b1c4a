import tomllib

import pytest

from rules.house import rules_from_table, rules_from_toml
from samples.photos import TITLES

DRAGONS = {
    "allowance": 12,
    "soldiers": ["dragon"],
    "kinds": {"dragon": {"letter": "D", "life": 9, "move": 1, "action": "attack", "reach": 4}},
}


@pytest.fixture
def saved(client):
    answer = client.post("/api/rule-sets", json={"name": "Zoë's dragons", "rules": DRAGONS})
    assert answer.status_code == 201
    return answer.json


def test_saved_rules_serve_a_battle_a_campaign_and_a_score(client, saved):
    battle = client.post("/api/battles", json={"rules": "zoë's  Dragons"}).json
    assert client.get(f"/api/battles/{battle['id']}/card").json["rules"] == saved["rules"]
    campaign = client.post(
        "/api/campaigns", json={"name": "C", "players": ["A", "B"], "rules": saved["name"]}
    )
    assert campaign.json["players"][0]["points"] == 12
    for page in ("/battles/new", "/campaigns", "/score", "/card", "/rule-sets"):
        assert "Zoë&#39;s dragons" in client.get(page).text


def test_a_score_uses_the_saved_rules(client):
    client.post("/api/rule-sets", json={"name": "Huge X", "rules": {"cross_radius": "50 mm"}})

    def hits(rules):
        marks = client.post("/api/score", data={"sample": next(iter(TITLES)), "rules": rules}).json["marks"]
        return sum(len(mark["hits"]) for mark in marks)

    assert hits("Huge X") > hits("classic")


def test_the_export_is_toml_that_reads_back_the_same(client, saved):
    export = client.get(f"/rule-sets/{saved['id']}.toml")
    assert "attachment" in export.headers["Content-Disposition"]
    assert tomllib.loads(export.text)["kinds"]["dragon"]["life"] == 9
    assert rules_from_toml(export.data) == rules_from_table(DRAGONS)
    again = client.post("/api/rule-sets", json={"name": "Copy", "rules_toml": export.text})
    assert again.json["rules"] == saved["rules"]


@pytest.mark.parametrize(
    ("name", "status"), [(" ", 422), ("Sudden Death", 422), ("a\nb", 422), ("ZOË'S DRAGONS", 409)]
)
def test_a_name_that_is_empty_or_taken_is_refused(client, saved, name, status):
    assert client.post("/api/rule-sets", json={"name": name}).status_code == status
    assert client.get("/api/rule-sets").json["rule_sets"] == [saved]


def test_replacing_and_deleting_need_the_pin_and_leave_begun_battles_alone(client, saved):
    battle = client.post("/api/battles", json={"rules": saved["name"]}).json
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    replace, delete = {"name": saved["name"], "replace": True}, f"/api/rule-sets/{saved['id']}/delete"
    assert client.post("/api/rule-sets", json=replace).status_code == 403
    assert client.post(delete).status_code == 403
    assert client.post("/api/rule-sets", json=replace | {"pin": "1234"}).json["rules"]["allowance"] == 30
    assert client.post(delete, json={"pin": "1234"}).status_code == 200
    assert client.post("/api/battles", json={"rules": saved["name"]}).status_code == 422
    assert client.get(f"/api/battles/{battle['id']}/card").json["rules"] == saved["rules"]


def test_a_check_names_the_setting_at_fault(client):
    rules = {"kinds": {"knight": {"life": 0}}}
    assert client.post("/api/rule-sets/check", json={"rules": rules}).json["at"] == [
        "kinds",
        "knight",
        "life",
    ]
    assert client.post("/api/rule-sets/check", json={"rules": DRAGONS}).json["fault"] is None
