"""The trial behind the button of the house rules."""

import pytest

from rules.house import rules_from_table
from rules.robot import Fairness

RULES = {"preset": "sudden-death"}


def test_a_trial_in_slices_is_the_trial_of_the_command(client):
    reply = {"results": []}
    for _ in range(2):
        reply = client.post("/api/fairness", json={"rules": RULES, "results": reply["results"]}).json
    whole = Fairness(rules_from_table(RULES), 0).after(10)
    assert reply["kinds"] == {rate.kind.name: rate.summary() for rate in whole.rates()}


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"rules": "paper-war"}, "nothing to compare"),
        ({"rules": {"mines": -1}}, "mines"),
        ({"results": ["east"]}, "will not do"),
        ({"results": ["draw"] * 2001}, "will not do"),
    ],
)
def test_a_trial_that_cannot_be_held_says_why(client, body, complaint):
    reply = client.post("/api/fairness", json=body)
    assert reply.status_code == 422
    assert complaint in reply.json["error"]
