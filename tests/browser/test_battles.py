"""Battles on paper, as children play them."""

from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.browser.battling import (
    PHONE,
    accept_answers,
    choose_photo,
    life_of,
    press,
    put_right,
    shows,
    skip_reveal,
    upload,
    wait_until_idle,
)
from tests.browser.one_screen import assert_fits_one_screen
from tests.webapp import club
from tests.webapp.battles.conftest import set_up_data, table  # noqa: F401
from tests.webapp.battles.table import Table, photos
from tests.webapp.conftest import client  # noqa: F401
from tests.webapp.screen.screen import Screen
from webapp.play import photos as photos_in_play

A_TURN = ["#stage .field > svg", ".army.north .hearts", ".army.south .hearts", ".news", ".shutter"]


def tap_in(page, attacker, target, part):
    press(page, "More", "Tap in a hit or miss")
    page.get_by_role("radio", name=attacker).check()
    page.get_by_role("group", name=target).get_by_label(part).check()
    press(page, "Play the turn")


def test_a_first_battle_on_a_small_phone_from_the_home_page_to_the_payout(new_page, client):  # noqa: F811
    page = new_page(**PHONE)
    page.goto("/")
    page.get_by_role("button", name="Play your first battle").tap()
    for words in ("Fold a sheet", "one half each", "round a coin", "his letter"):
        shows(page, ".step:visible", words)
        assert_fits_one_screen(page, [".step:not([hidden])", ".shutter"])
        press(page, "Next ▶")
    shows(page, ".step:visible", "Knight life 3")
    upload(page, 0)
    assert_fits_one_screen(page, [".halves"])
    press(page, "The bottom half is mine")
    accept_answers(page)
    expect(page.locator(".army img").first).to_have_js_property("naturalWidth", 240)

    lessons, jobs = [], []
    for number in range(1, len(photos())):
        assert_fits_one_screen(page, A_TURN)
        lessons += [coach.get_attribute("data-lesson") for coach in page.locator(".coach:visible").all()]
        jobs.append(page.locator(".job").count())
        assert bool(jobs[-1]) == page.locator(".paperwork").is_visible()
        upload(page, number)
    assert jobs[:3] == [0, 1, 0]
    assert lessons[0] == "mark"
    assert len(set(lessons)) == len(lessons) > 5
    shows(page, "h1", "Green has won")
    expect(page.locator(".survivors img")).to_have_count(3)
    assert_fits_one_screen(page, [".survivors", ".best-shot", ".near-miss", "#next-step"])

    page.get_by_role("link", name="Get the poster").tap()
    page.wait_for_url("**/poster")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the picture").tap()
    assert_shows_what_the_page_shows(saved.value.path(), page.locator("#poster").screenshot())
    page.get_by_role("link", name="Back").tap()

    page.get_by_role("button", name="Go to the store").tap()
    page.wait_for_url("**/store")
    campaign = client.get("/api/battles").json["battles"][0]["campaign"]
    green, blue = client.get(f"/api/campaigns/{campaign}").json["players"]
    assert (green["wins"], green["points"] - blue["points"]) == (1, 10)


def assert_shows_what_the_page_shows(saved_path, screenshot):
    saved, shown = Image.open(saved_path), Image.open(BytesIO(screenshot))
    assert saved.size == (1654, 2339)
    tiles = [
        np.asarray(picture.convert("RGB").resize((14, 20), Image.BOX), int) for picture in (saved, shown)
    ]
    assert np.abs(tiles[0] - tiles[1]).max() < 25


def test_a_turn_fits_sideways_on_a_tablet_and_on_a_laptop(page, table):  # noqa: F811
    table.show(1)
    page.goto(table.page)
    for width, height in [(664, 340), (768, 950), (1366, 660), (320, 520)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_fits_one_screen(page, [*A_TURN, ".job", ".coach"], most_controls=10)


def test_the_demo_and_its_replay_are_played_by_keyboard(page):
    page.goto("/")
    page.get_by_role("button", name="Watch a demo battle").click()
    shows(page, "#news", "The armies are ready")
    page.wait_for_load_state()
    page.get_by_role("button", name="Next photo").focus()
    for sentence in ("hits Blue's Knight", "Blue's Knight misses"):
        page.keyboard.press("Enter")
        shows(page, "#announcer", sentence)
        page.keyboard.press("Escape")
        expect(page.locator(".reveal")).to_have_count(0)

    page.get_by_role("img", name="The sheet").press("ArrowRight")
    shows(page, "#powers", "Archer. Moves 1 in")
    press(page, "More")
    page.get_by_role("link", name="Replay").press("Enter")
    shows(page, "h1", "the set-up")
    page.wait_for_load_state()
    with page.expect_request("**/replay?turn=1"):
        page.keyboard.press("ArrowRight")
    shows(page, ".ruling", "hits Blue's Knight")
    skip_reveal(page)
    press(page, "More")
    expect(page.locator(".photo")).not_to_have_js_property("naturalWidth", 0)


def test_taking_back_a_paid_result_asks_for_the_teachers_pin(page, client, database):  # noqa: F811
    campaign = club.start_campaign(client)
    battle_id = club.fight(database, club.bought_battle(client, campaign))
    client.post("/api/settings/pin", json={"new_pin": "1234"})
    page.goto(f"/battles/{battle_id}")
    put_right(page, "Take back")
    for pin, selector, text in [("9999", "#take-back", "not the teacher's"), ("1234", "#more", "passes")]:
        assert club.points(client, campaign) == [58, 55]
        page.get_by_role("button", name="Yes, take it back").click()
        page.get_by_label("Teacher's PIN").fill(pin)
        press(page, "Allow the change")
        shows(page, selector, text)
    assert club.points(client, campaign) == [18, 25]


def test_the_players_have_the_last_word(page, table):  # noqa: F811
    table.show(1)
    page.goto(table.page)
    page.locator(".army.south .soldier", has_text="Ninja").click()
    expect(page.locator(".field .chosen .reach")).to_have_attribute("r", "76.2")
    expect(page.locator(".field .chosen .move")).to_be_visible()

    expect(page.get_by_role("button", name="Overrule")).to_have_count(0)
    put_right(page, "Overrule")
    expect(page.locator(".evidence img")).to_have_js_property("naturalWidth", 480)
    page.get_by_role("group", name="Blue's Knight").get_by_label("Arm").check()
    shows(page, ".preview", "2 life becomes 3 life, arm hurt")
    press(page, "Overrule it")
    expect(life_of(page, "north", "Knight")).to_have_text("3")
    expect(page.locator(".army.north .sling")).to_be_visible()

    tap_in(page, "Knight", "Green's Archer", "Leg")
    shows(page, "dialog[open] .notices >> visible=true", "arm is hurt")
    press(page, "Allow it anyway")
    expect(page.locator(".army.south .crutch")).to_be_visible()
    put_right(page, "Take back")
    press(page, "Yes, take it back")
    expect(page.locator(".crutch")).to_have_count(0)

    press(page, "More", "Time's up")
    shows(page, "#time", "Photograph those last turns first")
    press(page, "Yes, count the lives")
    shows(page, "h1", "draw")


def test_a_double_tap_passes_once(new_page, table):  # noqa: F811
    table.act("pass", side="south")
    page = new_page(**PHONE)
    page.goto(table.page)
    press(page, "More")
    # Sent by the page, the second as soon as the other player's Pass is there, however slow the machine is.
    page.evaluate("""async () => {
      const tap = (name, atMs) => {
        const event = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        const button = [...document.querySelectorAll("button")].find((one) => one.textContent === name);
        button.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: atMs }));
      };
      tap("Blue passes", 0);
      await new Promise((changed) => document.addEventListener("battle-changed", () => setTimeout(changed)));
      tap("Green passes", 300);
    }""")
    wait_until_idle(page)
    assert (table.now["turns"], table.now["to_play"]) == (2, "south")


def test_a_photo_chosen_while_one_is_read_waits_its_turn(page, table):  # noqa: F811
    page.goto(table.page)
    held = []
    page.route("**/photos", lambda route: route.continue_() if held else held.append(route))
    choose_photo(page, photos()[1])
    expect(page.locator(".reveal.waiting")).to_be_visible()
    choose_photo(page, photos()[2])
    shows(page, "#working", "Your next photo is waiting")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    shows(page, "#news", "Blue's Knight misses")
    assert table.now["turns"] == 2


def test_two_phones_and_a_big_screen_share_one_battle_and_its_rematch(phone, table, client):  # noqa: F811
    green, blue, screen = (phone(role, table.id) for role in ("south", "north", "spectator"))
    upload(green, 1)
    for page in (blue, screen):
        shows(page, ".ruling", "hits Blue's Knight")
        skip_reveal(page)
    expect(green.locator("[data-do=pass]")).to_have_count(0)
    expect(screen.get_by_role("button", name="Something wrong?")).to_have_count(0)
    tap_in(blue, "Ninja", "Green's Archer", "Head")
    for page in (green, screen):
        shows(page, "h1", "Green's turn")
        expect(life_of(page, "south", "Archer")).to_have_text("1")

    table.act("agree_draw")
    shows(blue, "h1", "draw")
    client.post(f"{table.page}/rematch")
    rematch = Table(client, table.now["next"])
    for page in (green, blue, screen):
        page.wait_for_url(f"**{rematch.page}" + "/board" * (page is screen))
    press(blue, "More")
    blue.get_by_role("link", name="The battle before").tap()
    expect(blue.get_by_role("link", name="On to the next battle")).to_have_attribute("href", rematch.page)


def test_two_lives_are_set_at_once_and_undone(page, table):  # noqa: F811
    page.goto(table.page)
    put_right(page, "Set a life")
    page.get_by_role("spinbutton", name="Green's Knight's life").fill("1")
    page.get_by_role("button", name="Less life for Blue's Ninja").click()
    press(page, "Save the lives")
    assert [table.soldier(*who)["life"] for who in (("south", "knight"), ("north", "ninja"))] == [1, 1]
    put_right(page, "Undo")
    press(page, "Yes, take it back")
    expect(life_of(page, "south", "Knight")).to_have_text("3")
    expect(life_of(page, "north", "Ninja")).to_have_text("2")


def test_after_a_long_gap_the_lives_are_checked_on_the_scoreboard(new_page, table):  # noqa: F811
    question = table.upload(6).json["question"]
    while question["topic"] != "lives":
        question = table.post("answer", answer=question["answers"][0]["key"]).json["question"]
    page = new_page(**PHONE)
    page.goto(table.page)
    assert_fits_one_screen(page, [".line-up [role=option]", ".changing", ".answers"])
    knight = page.get_by_role("group", name="Blue").get_by_role("option", name="Knight")
    expect(knight).to_contain_text("2 life")
    knight.tap()
    for _ in range(2):
        page.get_by_role("button", name="More life").tap()
    press(page, "Done")
    expect(life_of(page, "north", "Knight")).to_have_text("3")
    expect(life_of(page, "north", "Archer")).to_have_text("1")


def read_no_letters(monkeypatch):
    read = photos_in_play.read_battle_photo

    def without_letters(*arguments, **options):
        photo = read(*arguments, **options)
        pieces = tuple(replace(seen, letter=None, letter_confidence=0.0) for seen in photo.seen.pieces)
        return replace(photo, seen=replace(photo.seen, pieces=pieces))

    monkeypatch.setattr(photos_in_play, "read_battle_photo", without_letters)


def test_several_kinds_are_checked_at_once_by_tap_or_by_keyboard(new_page, client, monkeypatch):  # noqa: F811
    read_no_letters(monkeypatch)
    table = Table.start(client)  # noqa: F811
    table.upload(0)
    heads = table.post("answer", answer="bottom").json["question"]["heads"]
    page = new_page(**PHONE)
    page.goto(table.page)
    assert_fits_one_screen(page, [".line-up [role=option]", ".changing", ".answers"])
    page.get_by_role("option").nth(1).tap()
    page.get_by_role("button", name="Next kind").tap()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown"):
        page.get_by_role("listbox").press(key)
    shown = [title.lower() for title in page.locator(".line-up .value:visible").all_inner_texts()]
    assert [number for number, head in enumerate(heads) if head["kind"] != shown[number]] == [
        1,
        len(heads) - 1,
    ]
    press(page, "Done")
    accept_answers(page)
    kinds = {soldier["id"]: soldier["kind"] for soldier in table.now["soldiers"]}
    assert [kinds[head["id"]] for head in heads] == shown


def test_a_refusal_points_at_its_soldier_and_shows_no_number(page, client):  # noqa: F811
    screen = Screen.facing(client)
    page.goto(screen.page)
    refusal = "Ann's Knight 2 cannot hit Ben's Medic 7, or 2 Knights."
    page.route("**/actions", lambda route: route.fulfill(status=422, json={"error": refusal}))
    press(page, "More", "Agree a draw", "Yes, it is a draw")
    notice = page.locator("#draw .problem")
    expect(notice).to_be_in_viewport()
    expect(notice).to_have_text(refusal)
    expect(notice.locator(".visually-hidden")).to_have_text(["2", "7"])
    expect(notice.locator(".portrait.south")).to_have_count(1)


def test_two_refusals_running_offer_to_carry_on(page, table):  # noqa: F811
    page.goto(table.page)
    offer = page.get_by_role("button", name="Carry on from this photo")
    page.route(
        "**/photos", lambda route: route.fulfill(status=422, json={"error": "Dark.", "reason": "too_dark"})
    )
    for _ in range(2):
        expect(offer).to_be_hidden()
        upload(page, 1)
    page.unroute("**/photos")
    with page.expect_request("**/photos") as sent:
        offer.click()
    shows(page, "#news", "hits Blue's Knight")
    assert sent.value.response().ok
    expect(offer).to_be_hidden()
