"""Each side game, played by tapping its board."""

import re

import pytest
from playwright.sync_api import expect

SLOW_MACHINE_MS = 30_000


def begin(page, game, **options):
    view = page.request.post("/api/side/games", data={"game": game, "options": options, "seed": 3}).json()
    page.goto(f"/side/games/{view['id']}")


def stored(page):
    return page.request.get(page.url.replace("/side/", "/api/side/")).json()


def button(page, name):
    return page.get_by_role("button", name=name).first


def step(page, piece, by=1, key=None):
    """Taps, or presses a key, and waits for the table to be drawn anew."""
    before = int(page.locator("#game").get_attribute("data-step"))
    piece.press(key) if key else piece.click()
    expect(page.locator("#game")).to_have_attribute("data-step", str(before + by), timeout=SLOW_MACHINE_MS)


def tap_on(page):
    """Takes one step as a hasty player would: by the board if it can be, typing 5 wherever it must."""
    for box in page.locator(".choices input[type=number][value='']:visible").all():
        box.fill("5")
    for place in (".goal", ".tray .keep-all", ".choices button", ".holder button:not([data-barred])"):
        if page.locator(place).count():
            return step(page, page.locator(place).first)
    raise AssertionError("There is nothing to tap.")


@pytest.mark.parametrize(
    ("game", "turn"),
    [("ninja-vs-robot", "turn"), ("kitty-defense", "dial"), ("kattelox", "round"), ("l5r-robot", "turn")],
)
def test_play_several_turns_reload_and_go_on(new_page, game, turn):
    page = new_page(viewport={"width": 390, "height": 844})
    begin(page, game)

    def play_until(number):
        while stored(page)["board"][turn] < number:
            tap_on(page)

    play_until(3)
    before = page.locator("#game").inner_html()
    page.reload()
    assert page.locator("#game").inner_html() == before
    play_until(4)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_start_with_real_dice_leave_resume_take_back_and_replay(page):
    page.goto("/")
    page.get_by_role("link", name="Side games").click()
    page.get_by_role("link", name="New game of Kitty Defense").click()
    page.get_by_label("Who rolls the dice").select_option("own")
    button(page, "Start the game").click()
    step(page, button(page, "Stay in the bay"))
    for die, face in zip(page.locator(".faces").all(), "EEE22HC", strict=True):
        die.locator(f"[value='{face}']").check()
    step(page, button(page, "Enter the roll"))
    assert stored(page)["board"]["monster"]["dice"] == list("22HCEEE")

    page.get_by_role("link", name="Leave").click()
    page.get_by_role("link", name="Go on with Kitty Defense").click()
    for die in page.locator(".pick [value='2'], .pick [value=E]").all():
        die.check()
    step(page, button(page, "Keep these dice"))
    expect(page.locator(".faces")).to_have_count(2)
    step(page, button(page, "Take back"), by=-1)

    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_text("Step 0 of 2")).to_be_visible()
    step(page, button(page, "Later"))
    step(page, page.get_by_role("slider"), key="ArrowRight")
    expect(page.locator("#news")).to_contain_text("You roll 2 2 H C E E E.")


def test_the_map_refuses_a_far_tile_and_works_by_keyboard(page):
    begin(page, "kattelox", start_zenny=6000)
    button(page, "d20").click()
    expect(page.get_by_role("alert")).to_have_text("That costs 20,000z, and you have 6,000z.")
    step(page, button(page, re.compile("d6.*Buy")))
    step(page, button(page, "Roll to move"))
    page.locator(".tile[data-to=D7]").click()
    expect(page.get_by_role("alert")).to_contain_text(
        re.compile(r"cannot be reached with a \d\. Choose from: G")
    )
    tile = page.locator(".goal").first.get_attribute("data-to")
    step(page, page.locator(".goal").first, key="Enter")
    player = stored(page)["board"]["players"][0]
    assert (player["tile"], player["dice"]) == (tile, [4, 6])


def test_tapping_the_robots_cards_and_provinces(page):
    begin(page, "l5r-robot")
    tap_on(page)
    button(page, "War Fortress").click()
    step(page, page.locator(":popover-open").get_by_role("button", name="Bow a card"))
    page.get_by_label("Your final Force").fill("9")
    step(page, button(page, "Province 3"))
    assert [each["destroyed"] for each in stored(page)["board"]["provinces"]] == [False, False, True, False]


def test_a_second_screen_catches_up_and_a_lost_laptop_loses_nothing(page, new_page):
    begin(page, "kitty-defense")
    other = new_page()
    other.goto(page.url)
    step(page, button(page, "Stay in the bay"))
    step(other, button(other, "Stay in the bay"))
    expect(other.get_by_role("alert")).to_contain_text("changed since you looked")

    page.context.set_offline(True)
    button(page, "Keep these dice").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.context.set_offline(False)
    step(page, button(page, "Keep these dice"))


def test_marked_dice_are_kept_and_the_result_is_in_view_on_a_phone(new_page):
    page = new_page(viewport={"width": 390, "height": 664})
    begin(page, "kitty-defense")
    step(page, button(page, "Stay in the bay"))
    kept = stored(page)["board"]["monster"]["dice"][:3]
    for die in page.locator(".pick input").all()[:3]:
        die.check()
    step(page, button(page, "Keep these dice"))
    assert stored(page)["board"]["monster"]["rerolls_left"] == 1
    assert [die.input_value() for die in page.locator(".pick :checked").all()] == kept
    expect(page.locator("#news li")).to_have_text(re.compile(r"You roll( \w){4}\."))
    expect(page.locator("#news li")).to_be_in_viewport()


def test_after_an_attack_tab_goes_to_the_board_and_the_end_is_in_view(new_page):
    page = new_page(viewport={"width": 390, "height": 664})
    begin(page, "ninja-vs-robot")
    step(page, button(page, "Attack"), key="Enter")
    page.keyboard.press("Tab")
    expect(page.locator(".board button:focus")).to_have_count(1)

    game = page.url.replace("/side/", "/api/side/")
    while not (view := stored(page))["outcome"]:
        page.request.post(
            f"{game}/actions", data={"version": view["version"], "action": view["actions"][0]["action"]}
        )
    page.request.post(f"{game}/take-back", data={"version": view["version"]})
    page.reload()
    tap_on(page)
    expect(page.get_by_role("heading", name=view["outcome"]["text"])).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Play again")).to_be_in_viewport()


def test_a_bad_option_in_a_closed_fold_is_named_and_two_clicks_start_one_game(page):
    page.goto("/side/l5r-robot")
    box = page.locator("details input[type=number]").first
    good = box.input_value()
    box.evaluate("box => box.value = -5")
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_contain_text("give a whole number from")
    expect(box).to_be_visible()

    box.fill(good)
    button(page, "Start the game").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 5); }"
    )
    expect(page.locator("#game")).to_be_visible()
    assert len(page.request.get("/api/side").json()["saved"]) == 1
