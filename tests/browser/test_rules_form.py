"""Inventing a soldier, and saving rules, on the form for a new battle."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.battling import shows


@pytest.fixture
def dragon(page):
    page.goto("/battles/new")
    page.get_by_role("radio", name="Sudden death").check()
    page.get_by_role("button", name="Invent a soldier").click()
    return page.locator(".invented")


def started_rules(page):
    # The form is sent by its script, which may still be on its way.
    page.wait_for_load_state()
    page.get_by_role("button", name="Start").click()
    page.wait_for_url(re.compile(r"/battles/(?!new)"))
    return page.request.get(page.url.replace("/battles/", "/api/battles/") + "/card").json()["rules"]


def test_he_is_tried_and_played_with_the_life_on_his_card(page, dragon):
    dragon.get_by_label("Life").fill("10")
    shows(page, ".invented .lives", "♥" * 10 + " 10")
    with page.expect_request("**/api/fairness") as trial:
        page.get_by_role("button", name="Try them out").click()
    assert trial.value.post_data_json["rules"]["kinds"]["dragon"]["sudden_death_life"] == "10"
    shows(page, "#fairness tr:has-text('Dragon')", "Too strong")
    dragon.get_by_label("Price").fill("9")
    expect(page.locator("#fairness table")).to_be_hidden()

    rules = started_rules(page)
    assert (rules["sudden_death"], rules["kinds"]["dragon"]["sudden_death_life"]) == (True, 10)
    assert rules["soldiers"].count("dragon") == 1


def test_he_outlasts_enter_another_preset_back_and_a_slip_of_the_finger(page, dragon):
    page.keyboard.type("Troll")
    page.keyboard.press("Enter")
    expect(dragon.get_by_label("Life")).to_be_focused()
    page.get_by_role("radio", name="Classic").check()
    page.get_by_role("link", name="Settings").click()
    page.wait_for_url("**/settings")
    page.go_back()
    page.reload()
    dragon.locator("summary").click()
    page.get_by_role("button", name="Throw him away").click()
    page.get_by_role("button", name="Bring back Troll").click()
    assert page.request.get("/api/battles").json()["battles"] == []
    assert started_rules(page)["kinds"]["troll"]["letter"] == "T"

    another_day = page.context.new_page()
    another_day.goto("/battles/new")
    shows(another_day, ".invented", "Troll (not in the army)")


def test_a_bad_number_is_marked_in_plain_words_unless_it_is_unused(page, dragon):
    dragon.get_by_label("Damage").fill("0")
    dragon.get_by_label("He can").select_option("heal")
    dragon.get_by_label("Life").fill("0")
    page.get_by_role("button", name="Done").click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#box-fault")).to_have_text("Dragon, Life: Write a whole number from 1 to 99.")
    expect(page.locator("[aria-invalid]:focus")).to_have_attribute("data-key", "life")
    dragon.get_by_label("Life").fill("4")
    assert started_rules(page)["kinds"]["dragon"]["action"] == "heal"


def test_edits_outlast_a_look_at_another_preset_and_can_be_saved_and_played(page, dragon):
    page.get_by_text("Change the rules").click()
    page.get_by_text("Mines and forts", exact=True).click()
    page.get_by_label("Mines each").fill("2")
    page.get_by_role("radio", name="Classic").check()
    page.get_by_role("radio", name="With your changes").check()
    page.get_by_text("Save these rules").click()
    page.get_by_label("Call them").fill("Dragons")
    page.keyboard.press("Enter")
    shows(page, "#save-rules", "Saved")

    page.get_by_role("link", name="All saved rules").click()
    page.get_by_role("link", name="Play or change").click()
    expect(page.get_by_role("radio", name="Dragons")).to_be_checked()
    rules = started_rules(page)
    assert (rules["mines"], rules["soldiers"].count("dragon")) == (2, 1)
