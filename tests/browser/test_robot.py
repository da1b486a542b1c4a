"""The Robot's pages: on paper, in a club, and trying out house rules."""

from playwright.sync_api import expect

from tests.browser.battling import PATIENCE_MS, accept_answers, press, shows, wait_until_idle
from tests.webapp.club import start_campaign
from tests.webapp.conftest import client  # noqa: F401
from tests.webapp.robot.sheets import NEW_BATTLE, photos

PX_PER_MM = 96 / 25.4


def photograph(page, number):
    photo = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photos()[number]}
    with page.expect_response("**/photos", timeout=PATIENCE_MS):
        page.locator(".shutter input").first.set_input_files(photo)
    wait_until_idle(page)


def test_turns_on_paper_against_the_robot(page, client):  # noqa: F811
    page.goto(f"/battles/{client.post('/api/battles', json=NEW_BATTLE).json['id']}")
    shows(page, "#lessons", "leave the other half empty")
    photograph(page, 0)
    press(page, "The bottom half is mine")
    accept_answers(page)
    expect(page.locator("#stage .piece.north")).to_have_count(2)

    for number in (1, 2):
        photograph(page, number)
        accept_answers(page)
        expect(page.locator(".log li")).to_have_count(2 * number)
        shows(page, ".robot-says", "My Knight")
        # Out of reach, it moves instead, and that leaves no mark.
        struck = "attacks" in page.locator(".robot-says").inner_text()
        expect(page.locator("#stage .field:has(image) .landing")).to_have_count(1 + struck)
    shows(page, "h1", "Ann's turn")

    press(page, "More")
    page.get_by_role("link", name="Print the Robot's half").click()
    page.emulate_media(media="print")
    head_px = page.locator(".north .head").first.evaluate(
        "ring => ring.getBBox().width * ring.getScreenCTM().a"
    )
    assert abs(head_px / PX_PER_MM - 19.05) < 0.1
    expect(page.locator(".south .head").first).to_be_hidden()


def test_whoever_sits_a_round_out_plays_the_robot(page, client):  # noqa: F811
    campaign = start_campaign(client, ("Red", "Blue", "Green"))
    client.post(f"{campaign}/rounds")
    page.goto(campaign.removeprefix("/api"))
    page.get_by_label("Which Robot").select_option("hard")
    page.get_by_label("On the screen", exact=True).check()
    page.get_by_role("button", name="Play the Robot").click()
    page.wait_for_url("**/store")
    shows(page, "#seats li >> nth=1", "Hard Robot✓ Ready")
    assert client.get("/api/battles").json["battles"][0]["screen"]
