"""Between battles, as a teacher and two children would go about it."""

import io
import re

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pressing import press
from tests.webapp.club import open_store, start_campaign


@pytest.fixture
def client(app):
    return app.test_client()


def shop(page, player, *goods):
    press(page, f"I am {player}")
    for good in goods:
        press(page, f"One {good} more")
    press(page, "Buy and hide")


def standings(page):
    return page.locator("#standings tbody tr")


def test_a_teacher_runs_a_round(page, client, tmp_path):
    page.goto("/settings")
    page.get_by_label("New PIN").fill("2468")
    press(page, "Set the PIN")
    expect(page.get_by_text("A PIN is set.")).to_be_visible()

    press(page, "Campaigns")
    page.get_by_label("Players").fill("1. Red\n2. Blue\n3. red")
    expect(page.locator("output")).to_have_text("3 players: Red · Blue · red")
    press(page, "Start the campaign")
    expect(page.get_by_role("alert")).to_contain_text("There is already")
    expect(page.get_by_label("Players")).to_have_value("1. Red\n2. Blue\n3. red")
    page.get_by_label("Players").fill("Red\nBlue\nGreen")
    press(page, "Start the campaign")

    page.get_by_text("Is anyone away?").click()
    page.get_by_role("checkbox", name="Green").check()
    press(page, "Draw round 1")
    press(page, "Enter result")
    page.get_by_role("radio", name="Blue").check()
    page.get_by_label("PIN").fill("1111")
    press(page, "Enter the result")
    expect(page.get_by_role("alert")).to_contain_text("not the teacher's PIN")
    page.get_by_label("PIN").fill("2468")
    page.get_by_role("button", name="Enter the result").dblclick()
    expect(standings(page).first).to_have_text(re.compile(r"Blue\s*100\s*50"))

    press(page, "History")
    press(page, "Correct")
    page.get_by_role("radio", name="A draw").check()
    page.get_by_label("PIN").fill("2468")
    page.keyboard.press("Enter")
    expect(page.locator("#round")).to_contain_text("✓ A draw")

    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    for link, button in (("Delete", "Delete"), ("Undo", "Bring back")):
        press(page, link)
        page.get_by_label("PIN").fill("2468")
        press(page, button)
    expect(standings(page)).to_have_count(3)
    press(page, "Campaigns")
    page.get_by_label("An exported campaign").set_input_files(file)
    press(page, "Import")
    expect(page.locator("#round")).to_contain_text("✓ A draw")
    assert len(client.get("/api/campaigns").json["campaigns"]) == 2


def test_the_table_keeps_up_by_itself_and_a_result_can_be_entered_for_any_two(page, client):
    campaign = start_campaign(client)
    page.goto(campaign.removeprefix("/api"))
    open_store(client, campaign)
    expect(page.locator("#unfinished")).to_contain_text("In the store")
    press(page, "Enter a result")
    page.get_by_role("radio", name="Red").check()
    press(page, "Enter the result")
    expect(standings(page).first).to_contain_text("70")
    expect(page.locator("#unfinished")).to_be_hidden()


def test_two_children_shop_on_one_device(page, client):
    campaign = start_campaign(client)
    page.goto(campaign.removeprefix("/api"))
    press(page, "Go to the store")
    expect(page.get_by_role("heading", level=1)).to_have_text("Blue, look away!")
    shop(page, "Red", "Medic")
    expect(page.get_by_role("alert")).to_contain_text("can attack or shoot")
    page.get_by_role("button", name="One Barbarian more").focus()
    for _ in range(9):
        page.keyboard.press("Enter")
    expect(page.locator("output")).to_have_text("0 points left")
    press(page, "Buy and hide")

    expect(page.get_by_role("heading", level=1)).to_have_text("Red, look away!")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Red, look away!")
    shop(page, "Blue", "Archer", "Mine")
    page.wait_for_url("**/battles/*")
    assert [player["points"] for player in client.get(campaign).json["players"]] == [0, 23]


def scanned(picture):
    grey = np.asarray(Image.open(io.BytesIO(picture.screenshot())).convert("L"))
    return cv2.QRCodeDetectorAruco().detectAndDecode(grey)[0]


def test_two_phones_scan_their_codes_and_shop_on_plain_http(page, new_page, client):
    battle = f"/battles/{open_store(client, start_campaign(client))}"
    page.goto(f"{battle}/store")
    press(page, "Use a phone")
    expect(page.get_by_role("img", name="QR code")).to_have_count(1)
    assert "/join/battle-" in scanned(page.get_by_role("img", name="QR code"))
    page.get_by_text("A phone each").click()
    red, blue = phones = [new_page(viewport={"width": 390, "height": 844}) for _ in range(2)]
    for number, phone in enumerate(phones, 1):
        phone.goto(scanned(page.get_by_role("img", name="QR code").nth(number)))
    expect(page.get_by_role("status")).to_have_text("✓ 2 phones have connected.")
    assert red.evaluate("isSecureContext") is False

    shop(red, "Red", "Knight")
    expect(blue.locator("#seats")).to_contain_text("Ready")
    shop(blue, "Blue", "Ninja")
    for phone in phones:
        phone.wait_for_url(f"**{battle}")


def test_the_help_opens_when_nothing_connects(page):
    page.clock.install()
    page.goto("/settings")
    press(page, "Use the teacher's phone")
    page.wait_for_url("**/phones")
    expect(page.get_by_text("School Wi-Fi")).to_be_hidden()
    page.clock.fast_forward(31_000)
    expect(page.get_by_text("School Wi-Fi")).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_rule_card_prints_on_one_page_at_true_size(page, client, paper):
    page.goto(start_campaign(client, rules="everything").removeprefix("/api") + "/card")
    with pypdfium2.PdfDocument(page.pdf(format=paper)) as printed:
        assert len(printed) == 1
        bounds = [drawn.get_bounds() for drawn in printed[0].get_objects()]
    sizes_in = [((right - left) / 72, (top - bottom) / 72) for left, bottom, right, top in bounds]
    for size_in in [(2, 2), (4, 4), (6, 6), (7, 15 / 25.4)]:
        assert pytest.approx(size_in, abs=0.03) in sizes_in
    assert page.locator(".circles").bounding_box()["height"] > 6 * 96
