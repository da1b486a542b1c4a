"""Battles, as children play them."""

from playwright.sync_api import expect

from tests.browser.battling import accept_answers, life_of, press, shows, upload
from tests.webapp import club
from tests.webapp.battles.conftest import set_up_data, table  # noqa: F401
from tests.webapp.battles.table import photos
from tests.webapp.conftest import client  # noqa: F401


def tap_in(page, attacker, target, part):
    press(page, "Tap in a hit or miss")
    page.get_by_role("radio", name=attacker).check()
    page.get_by_role("group", name=target).get_by_label(part).check()
    press(page, "Play the turn")


def test_a_whole_battle_from_the_home_page_to_the_payout_with_no_typing(page, client):  # noqa: F811
    page.goto("/")
    page.get_by_role("link", name="Start a battle").click()
    expect(page.get_by_role("radio", name="Sudden death")).to_be_checked()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".lessons li")).to_have_count(6)
    page.get_by_text("Skip the pictures").click()
    expect(page.locator(".lessons")).to_be_hidden()
    upload(page, 0)
    press(page, "The bottom half is mine")
    accept_answers(page)

    upload(page, 1)
    shows(page, "#news", "Write 2 beside Blue's Knight.")
    expect(page.locator(".ruling img")).to_have_js_property("naturalWidth", 480)
    for number in range(2, len(photos())):
        upload(page, number)
    shows(page, "h1", "Green has won")

    page.get_by_role("link", name="Replay").click()
    shows(page, "h1", "the set-up")
    page.wait_for_load_state()
    page.keyboard.press("ArrowRight")
    shows(page, ".ruling", "hits Blue's Knight")
    expect(page.locator(".photo img")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("link", name="To the battle").click()

    page.get_by_role("button", name="Go to the store").click()
    page.wait_for_url("**/store")
    campaign = client.get("/api/battles").json["battles"][0]["campaign"]
    green, blue = client.get(f"/api/campaigns/{campaign}").json["players"]
    assert (green["wins"], green["points"] - blue["points"]) == (1, 10)


def test_the_demo_steps_on_by_one_button(page):
    page.goto("/")
    page.get_by_role("button", name="Watch a demo battle").click()
    shows(page, "#news", "The armies are ready")
    page.wait_for_load_state()
    page.get_by_role("button", name="Next photo").focus()
    for sentence in ("hits Blue's Knight", "Blue's Knight misses"):
        page.keyboard.press("Enter")
        shows(page, "#news", sentence)


def test_taking_back_a_paid_result_asks_for_the_teachers_pin(page, client, database):  # noqa: F811
    campaign = club.start_campaign(client)
    battle_id = club.fight(database, club.bought_battle(client, campaign))
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    page.goto(f"/battles/{battle_id}")
    press(page, "Take back")
    for pin, selector, text in [("9999", "#take-back", "not the teacher's"), ("1234", "#more", "Pass")]:
        assert club.points(client, campaign) == [58, 55]
        page.get_by_role("button", name="Yes, take it back").click()
        page.get_by_label("Teacher's PIN").fill(pin)
        press(page, "Allow the change")
        shows(page, selector, text)
    assert club.points(client, campaign) == [18, 25]


def test_the_players_have_the_last_word(page, table):  # noqa: F811
    table.show(1)
    page.goto(table.page)
    page.locator(".army.south").get_by_role("button", name="Ninja").click()
    expect(page.locator(".field .chosen .reach")).to_have_attribute("r", "76.2")
    expect(page.locator(".field .chosen .move")).to_be_visible()

    press(page, "Overrule")
    page.get_by_role("group", name="Blue's Knight").get_by_label("Arm").check()
    shows(page, ".preview", "2 life becomes 3 life, arm hurt")
    press(page, "Overrule it")
    expect(life_of(page, "north", "Knight")).to_have_text("3")

    tap_in(page, "Knight", "Green's Archer", "Leg")
    shows(page, "dialog[open] .notices", "arm is hurt")
    press(page, "Allow it anyway")
    shows(page, ".army.south", "Lame")
    press(page, "Take back")
    press(page, "Yes, take it back")
    expect(page.locator(".army.south")).not_to_contain_text("Lame")

    press(page, "Set a life")
    page.get_by_role("combobox", name="Green's Knight").select_option("1")
    press(page, "Set Green's Knight's life")
    press(page, "Time's up")
    press(page, "Yes, count the lives")
    shows(page, "h1", "Blue has won")
    page.get_by_role("button", name="Rematch").click()
    shows(page, "h1", "getting ready")


def test_two_phones_and_a_big_screen_share_one_battle(phone, table):  # noqa: F811
    green, blue, screen = (phone(role, table.id) for role in ("south", "north", "spectator"))
    expect(green.get_by_role("button", name="Use the webcam")).to_be_hidden()
    upload(green, 1)
    for page in (blue, screen):
        shows(page, ".ruling", "hits Blue's Knight")
    expect(green.get_by_role("button", name="Pass")).to_have_count(0)
    expect(screen.get_by_role("button", name="Overrule")).to_have_count(0)
    tap_in(blue, "Ninja", "Green's Archer", "Head")
    for page in (green, screen):
        shows(page, "h1", "Green's turn")
        expect(life_of(page, "south", "Archer")).to_have_text("1")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
