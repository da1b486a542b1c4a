"""Battles on the screen, by mouse, keys and touch."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.battling import PATIENCE_MS, life_of, press, shows
from tests.webapp.conftest import client  # noqa: F401
from tests.webapp.screen.screen import ROW_MM, SOUTH_XS, Screen


def on_the_glass(page, x_mm, y_mm):
    to_px = """(svg, [x, y]) => {
        svg.scrollIntoView({ block: "nearest" });
        const at = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [at.x, at.y];
    }"""
    return page.locator("figure.field svg").evaluate(to_px, [x_mm, y_mm])


def wait_for(page, selector, state="visible"):
    page.locator(selector).first.wait_for(state=state, timeout=PATIENCE_MS)


def test_a_whole_battle_against_the_robot_by_mouse(page, client):  # noqa: F811
    page.goto("/")
    page.get_by_role("link", name="Play the Robot").click()
    for choice in ("On the screen", "Paper War"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_role("button", name="Start").click()
    page.get_by_role("link", name="Place my army").click()
    page.wait_for_url("**/armies/south")
    # Spread out, so that the Robot cannot fell five in four turns.
    for piece, x in zip(page.locator(".piece").all(), SOUTH_XS, strict=True):
        piece.focus()
        page.mouse.move(*on_the_glass(page, 0, -10))
        page.mouse.down()
        page.mouse.move(*on_the_glass(page, x, 100))
        page.mouse.up()
    page.get_by_role("button", name="Ready!").click()
    wait_for(page, ".token")
    screen = Screen(client, page.url.rpartition("/")[2])
    assert [round(own["head"][0] / 10) for own in screen.now["soldiers"][:5]] == [-8, -4, 0, 4, 8]

    while not (now := screen.now)["result"]:
        x, y = next(own["head"] for own in now["soldiers"] if own["side"] == "north" and own["life"])
        page.locator(".token").first.click()
        page.mouse.click(*on_the_glass(page, x, -y))
        assert screen.now == now
        with page.expect_response("**/marks", timeout=PATIENCE_MS):
            press(page, "Fold!")
        shows(page, ".ruling >> nth=0", "Knockout!")
    shows(page, "h1", "Green has won")
    press(page, "More")
    page.get_by_role("link", name="Replay").click()
    page.get_by_role("link", name="Next").click()
    shows(page, ".ruling", "Knockout!")


def test_two_people_at_one_keyboard(page, client):  # noqa: F811
    screen = Screen.open(client)
    screen.place("south")
    page.goto(screen.page)
    shows(page, ".door", "Ann, look away!")
    page.get_by_role("link", name="I am Ben").press("Enter")
    page.wait_for_url("**/armies/north")
    knight = page.locator(".piece").first
    knight.focus()
    for key, times in (("ArrowLeft", 55), ("ArrowDown", 40)):
        for _ in range(times):
            page.keyboard.press(key)
    page.get_by_role("button", name="Ready!").press("Enter")
    shows(page, "#notices", "touches the crease")
    knight.focus()
    for key, times in (("ArrowRight", 6), ("ArrowUp", 10)):
        for _ in range(times):
            page.keyboard.press(key)
    page.get_by_role("button", name="Ready!").press("Enter")
    wait_for(page, ".token")
    assert screen.soldier("north", "knight")["head"] == [-80, -41]

    page.get_by_role("button", name="Ben's Ninja 1").press("Enter")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Ann's Knight 1").press("Enter")
    for _ in range(5):
        page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(life_of(page, "north", "Knight 1")).to_have_text("4", timeout=PATIENCE_MS)


def test_two_phones_and_no_army_is_given_away(client, phone):  # noqa: F811
    screen = Screen.open(client)
    ann, ben = phone("south", screen.id), phone("north", screen.id)
    asked_for = set()
    ben.on("request", lambda request: request.method == "GET" and asked_for.add(request.url))

    def told_to_ben():
        """A page that is left drops its responses, so all that it asked for is asked for again."""
        return ben.evaluate(
            "urls => Promise.all(urls.map(async url => (await fetch(url)).text()))", [*asked_for]
        )

    ann.get_by_role("link", name="Place my army").tap()
    ann.wait_for_url("**/armies/south")
    with ann.expect_request("**/api/**/armies/south") as sent:
        ann.get_by_role("button", name="Ready!").tap()
    heads = ["{:.1f},{:.1f}".format(*own["at"]) for own in sent.value.post_data_json["soldiers"]]
    shows(ann, ".door", "Your army is placed")
    shows(ben, ".door", "Ann is ready")
    ben.get_by_role("link", name="Place my army").tap()
    ben.wait_for_url("**/armies/north")
    asked_for.add(ben.url.replace("/battles", "/api/battles").removesuffix("/armies/north"))
    assert not [head for head in heads for text in told_to_ben() if head in text]
    ben.get_by_role("button", name="Ready!").tap()
    for page in (ann, ben):
        wait_for(page, ".token")
    assert heads[0] in " ".join(told_to_ben())

    x, y = screen.soldier("south", "knight")["head"]
    ann.get_by_role("button", name="Ann's Knight 1").tap()
    ann.touchscreen.tap(*on_the_glass(ann, x, y))
    expect(ann.locator(".pad .pencil path")).to_be_visible()
    expect(ann.locator("#stage .landing")).to_have_count(0)
    ann.get_by_role("button", name="Fold!").tap()
    shows(ann, "#next-step", "Wait for Ben")
    shows(ben, "#news", "Ann's Knight 1")
    expect(ben.locator("#stage .landing")).to_have_count(1)


def test_a_medic_heals_an_arrow_ends_at_its_reach_and_the_enemy_is_not_chosen(page, client):  # noqa: F811
    rules = {"soldiers": ["archer", "medic", "knight"], "kinds": {"archer": {"reach": "3 in"}}}
    screen = Screen.facing(client, rules)
    screen.mark("attack", "n3", [SOUTH_XS[2], -ROW_MM])
    page.goto(screen.page)

    page.get_by_role("button", name="Ann's Archer").click()
    page.mouse.click(*on_the_glass(page, SOUTH_XS[1], -ROW_MM))
    shows(page, ".order:visible .hint", "Mark your own half")
    expect(page.locator("#stage .chosen")).to_have_attribute("data-soldier", "s1")
    page.mouse.click(*on_the_glass(page, 90, 100))
    expect(page.locator(".pad .arrow")).to_have_attribute("x2", "76.2")

    page.get_by_role("button", name="Ann's Medic").click()
    expect(page.get_by_role("radiogroup", name="Who is healed").get_by_role("radio")).to_have_count(1)
    press(page, "Heal")
    expect(life_of(page, "south", "Knight")).to_have_text("5", timeout=PATIENCE_MS)


def test_a_reload_keeps_the_army_and_a_phone_on_its_side_shows_both_halves(new_page, client):  # noqa: F811
    page, screen = new_page(viewport={"width": 844, "height": 390}), Screen.open(client)
    screen.place("north")
    page.goto(f"{screen.page}/armies/south")
    page.locator(".piece").first.press("Shift+ArrowLeft")
    heads = (
        "heads => heads.map(head => head.getBoundingClientRect()).map(({ x, y }) => [x, y].map(Math.round))"
    )
    placed = page.locator(".piece .touch").evaluate_all(heads)
    page.reload()
    assert np.abs(np.subtract(page.locator(".piece .touch").evaluate_all(heads), placed)).max() <= 1

    screen.place("south")
    page.goto(screen.page)
    page.get_by_role("button", name="Ann's Archer").click()
    expect(page.locator("#stage .paper")).to_be_in_viewport(ratio=0.99)
