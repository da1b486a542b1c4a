"""A club's short term, run from one laptop. The photos are rendered."""

import base64
import io
import re

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from samples.photos import sample_photo
from tests.browser.pressing import press
from tests.webapp.club import bought_battle, fight, start_campaign

ROSTER = "Known by\tHouse\tTutor\nRedd\tOwls\tGrey\nBlue\tBats\tGrey\nGreen\tOwls\tTeal\nGold\tBats\tTeal"
DROP = """async (pdf) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(pdf), (c) => c.charCodeAt(0))], "scan.pdf"));
  document.querySelector("#round").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture
def client(app):
    return app.test_client()


def with_pin(page, button):
    page.locator("form", has=page.get_by_role("button", name=button)).get_by_label("PIN").fill("2468")
    press(page, button)


def scanned(*samples):
    first, *others = (Image.open(io.BytesIO(sample_photo(name))) for name in samples)
    first.save(pdf := io.BytesIO(), "PDF", save_all=True, append_images=others, quality=90)
    return base64.b64encode(pdf.getvalue()).decode()


def give_sheets_to(page, *winners):
    """One tap a sheet, and up to two more so that the test knows the winners. Then one PIN."""
    sheets = page.locator(".pile > li")
    expect(sheets).to_have_count(len(winners), timeout=90_000)
    for at, winner in enumerate(winners):
        sheets.nth(at).get_by_role("button", name=winner).first.click()
        expect(sheets.nth(at)).to_contain_text("✓")
        verdict = sheets.nth(at).get_by_role("heading", level=3).inner_text()
        if "A draw" in verdict:
            sheets.nth(at).get_by_text("Something else is wrong").click()
            sheets.nth(at).get_by_role("button", name=winner).click()
        elif f"{winner} won" not in verdict:
            sheets.nth(at).get_by_role("button", name="Swap halves").click()
        expect(sheets.nth(at)).to_contain_text(f"✓ {winner} won")
    page.reload()
    expect(page.locator("#ready")).to_contain_text("2 of 2 sheets ready")
    with_pin(page, "Confirm all")
    expect(page.locator("#round .result")).to_have_count(2)


def printed_pages(page):
    with pypdfium2.PdfDocument(page.pdf(format="Letter", prefer_css_page_size=True)) as printed:
        return [sheet.get_textpage().get_text_range() for sheet in printed]


def test_a_short_term(page, client):
    client.post("/api/settings/pin", json={"new_pin": "2468"})
    page.goto("/campaigns")
    page.get_by_label("Players").fill(ROSTER)
    expect(page.locator("output")).to_contain_text("Which is the name")
    page.get_by_label("The first row is a heading").check()
    page.get_by_role("checkbox", name="Known by").check()
    expect(page.locator("output")).to_have_text("4 players: Redd · Blue · Green · Gold")
    press(page, "Start the campaign")
    press(page, "Draw round 1")

    press(page, "Shopping slips")
    (slips,) = printed_pages(page)
    assert slips.count("At most 8 soldiers") == 4
    press(page, "Enter the slips")
    page.get_by_label("Redd: Knights").fill("6")
    press(page, "Buy the armies")
    press(page, "Score the sheets")
    photos = [
        {"name": f"{number}.jpg", "mimeType": "image/jpeg", "buffer": sample_photo(name)}
        for number, name in enumerate(("first-battle", "long-battle"))
    ]
    page.get_by_label("Choose photos or a PDF").set_input_files(photos)
    give_sheets_to(page, "Redd", "Blue")
    expect(page.locator("#standings tbody tr", has_text="Blue")).to_have_text(re.compile(r"100\s*50\s*$"))

    page.locator("#standings").get_by_role("link", name="Redd").click()
    expect(page.get_by_text("Ledger")).to_be_visible()
    page.get_by_text("Rename").click()
    page.get_by_label("New name").fill("Scarlet")
    with_pin(page, "Save the name")
    expect(page.get_by_role("heading", name="Scarlet")).to_be_visible()
    press(page, "Table")
    press(page, "Draw round 2")
    expect(page.locator("#round")).to_contain_text("Scarlet v Blue")
    page.wait_for_load_state()
    page.evaluate(DROP, scanned("scan", "mines-and-forts"))
    give_sheets_to(page, "Scarlet", "Green")

    page.locator("#standings").get_by_role("link", name="Gold").click()
    press(page, "Forget this child")
    expect(page.get_by_text("still hold the names and photos")).to_be_visible()
    with_pin(page, "Forget this child")
    expect(page.locator("#round")).to_contain_text("Green v Former player 1")
    press(page, "History")
    expect(page.get_by_text("scored from its sheet")).to_have_count(4)
    expect(page.get_by_role("img", name="The sheet")).to_have_count(2)
    expect(page.locator("main")).not_to_contain_text(re.compile("Gold|Redd"))

    press(page, "Season")
    press(page, "Start the play-off")
    expect(page.locator("#round h2")).to_have_text("The final")
    press(page, "Enter result")
    page.get_by_role("radio", name="Blue").check()
    with_pin(page, "Enter the result")
    press(page, "See the podium")
    with_pin(page, "End the season")
    expect(page.locator(".podium .place-1")).to_contain_text("Blue")
    press(page, "Print the awards")
    expect(page.locator(".award")).to_have_count(3)
    champion, runner_up, other = printed_pages(page)
    assert all(word in champion for word in ("Champion", "Blue", "2 wins"))
    assert ("Scarlet" in runner_up, "Green" in other) == (True, True)


def test_the_round_follows_a_battle_while_the_teacher_marks_who_is_away(page, client, database):
    campaign = start_campaign(client, ("Red", "Blue", "Green", "Gold"))
    pair = client.post(f"{campaign}/rounds").json["round"]["pairs"][0]["players"]
    battle_id = fight(database, bought_battle(client, campaign, *pair), winner=None)
    page.goto(campaign.removeprefix("/api"))
    page.get_by_text("Is anyone away").click()
    page.get_by_role("checkbox", name="Gold").check()
    expect(page.locator("#round")).to_contain_text("Fighting")
    fight(database, battle_id)
    expect(page.locator("#round")).to_contain_text(f"✓ {pair[0]} won")
    expect(page.get_by_role("checkbox", name="Gold")).to_be_checked()
    press(page, "Draw round 2")
    press(page, "Draw round 2 anyway")
    expect(page.locator("#round")).to_contain_text("Not in this round: Gold")


def test_a_phone_shows_the_result_that_the_teacher_enters(phone, client, database):
    campaign = start_campaign(client)
    battle_id = fight(database, bought_battle(client, campaign), winner=None)
    seat = phone("south", battle_id)
    client.post(
        f"{campaign}/results", json={"players": ["Red", "Blue"], "winner": "Blue", "battle": battle_id}
    )
    expect(seat.get_by_role("heading", name="Blue won")).to_be_visible()


def test_the_big_screen_counts_the_round_down(page, client):
    campaign = start_campaign(client)
    client.post(f"{campaign}/rounds")
    page.clock.install()
    page.goto(f"{campaign.removeprefix('/api')}/screen")
    page.get_by_label("minutes").fill("5")
    press(page, "Start the clock")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[45]:\d\d$"))
    page.clock.fast_forward(301_000)
    expect(page.get_by_role("timer")).to_have_text("Pencils down!")


def test_the_score_page_records_a_result(page, client):
    start_campaign(client)
    page.goto("/score")
    press(page, "Fought to the end")
    page.get_by_role("button", name="Club").click(timeout=90_000)
    page.get_by_role("button", name="Red", exact=True).click(timeout=90_000)
    press(page, "Confirm all")
    expect(page.locator("#standings")).to_contain_text("70")
