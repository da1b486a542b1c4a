"""The reveal. Most battles here are on the screen, so that each outcome is had without reading a photo."""

import pytest
from playwright.sync_api import expect

from tests.browser.battling import PATIENCE_MS, PHONE, choose_photo, shows
from tests.browser.film import advance, stop_the_clock
from tests.webapp.battles.conftest import set_up_data, table  # noqa: F401
from tests.webapp.battles.table import photos
from tests.webapp.conftest import client  # noqa: F401
from tests.webapp.screen.screen import Screen
from tests.webapp.screen.skirmish import TURNS, skirmish

LISTEN = """window.heard = { words: [], sounds: 0 };
speechSynthesis.speak = ({ text }) => text && heard.words.push(text);
OscillatorNode.prototype.start = AudioBufferSourceNode.prototype.start = () => heard.sounds++;
OscillatorNode.prototype.stop = AudioBufferSourceNode.prototype.stop = () => {};"""
LONGEST_MS = 3000


@pytest.fixture
def page(new_page):
    page = new_page(**PHONE, reduced_motion="no-preference")
    page.add_init_script(LISTEN)
    return page


def opened(page, address):
    page.goto(address)
    stop_the_clock(page)
    return page.locator(".reveal:not(.loading)")


def style(locator, name):
    return locator.first.evaluate("(part, name) => getComputedStyle(part)[name]", name)


def overlap(one, other):
    boxes = one.first.bounding_box(), other.first.bounding_box()
    return all(
        max(box[start] for box in boxes) < min(box[start] + box[size] for box in boxes)
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(
    ("turn", "word", "seen", "on_a_head"),
    [
        ("hit", "Hit!", ".reels .lost", True),
        ("miss", "Miss", ".slumps", False),
        ("near", "So close!", ".ducks", False),
        ("kill", "Knockout!", ".topples", True),
        ("arrow", "Hit!", ".arrow", True),
        ("mine", "Boom!", ".reels.south .lost", False),
    ],
)
def test_the_sheet_folds_lights_up_and_closes_in(page, client, turn, word, seen, on_a_head):  # noqa: F811
    screen = skirmish(client)
    reveal = opened(page, f"{screen.page}/board")
    TURNS[turn](screen)
    expect(reveal).to_be_visible()
    head = reveal.locator(".lit .north .head")
    open_px = head.first.bounding_box()["width"]
    assert [style(reveal.locator(part), "opacity") for part in (".flap", ".lit", ".callout")] == [
        "1",
        "0",
        "0",
    ]

    advance(page, 300)
    assert style(reveal.locator(".flap"), "transform").startswith("matrix3d")
    advance(page, 1200)
    assert [style(reveal.locator(part), "opacity") for part in (".flap", ".lit", ".callout")] == [
        "0",
        "1",
        "1",
    ]
    assert head.first.bounding_box()["width"] > 2 * open_px
    expect(reveal.locator(".word")).to_have_text(word)
    expect(reveal.locator(seen)).to_be_visible()
    expect(reveal.locator(".rays")).to_be_visible(visible=turn in ("kill", "mine"))
    spot = reveal.locator(".ripple")
    expect(spot).to_be_in_viewport()
    if on_a_head:
        assert any(overlap(reveal.locator(".burst"), one) for one in head.all())

    advance(page, LONGEST_MS - 1500 - 200)
    # Its last fade starts only once it has seen its own end.
    page.wait_for_function("() => document.querySelector('.reveal').getAnimations()[0]?.currentTime === 0")
    advance(page, 200)
    expect(page.locator(".reveal")).to_have_count(0)
    shows(page, ".stamp", word)


def test_the_suspense_plays_while_the_photo_is_read_and_the_fold_is_not_repeated(page, table):  # noqa: F811
    reveal, held = opened(page, table.page), []
    page.route("**/photos", lambda route: held.append(route))
    with page.expect_request("**/photos"):
        choose_photo(page, photos()[1])
    advance(page, 800)
    assert style(reveal.locator(".lit"), "opacity") == "1"
    assert style(reveal.locator(".lit"), "filter").startswith("blur")
    expect(reveal.locator(".landing")).to_have_count(0)
    held[0].continue_()
    expect(page.locator(".reveal.folded[data-outcome=hit] .cast img")).to_have_js_property(
        "naturalWidth", 240, timeout=PATIENCE_MS
    )
    page.touchscreen.tap(100, 100)
    expect(page.locator(".reveal")).to_have_count(0)
    shows(page, ".paperwork", "Write 2 beside Blue's Knight")


def test_reduced_motion_gets_a_still(new_page, client):  # noqa: F811
    screen, page = skirmish(client), new_page(**PHONE)
    TURNS["kill"](screen)
    page.add_init_script("""new MutationObserver(() => {
      const word = document.querySelector(".reveal:not(.loading) .word");
      if (word) window.still ??= [word.textContent, document.getAnimations().length];
    }).observe(document, { subtree: true, attributes: true })""")
    page.goto(f"{screen.page}/replay?turn={screen.now['turns']}")
    page.wait_for_function("() => window.still")
    assert page.evaluate("still") == ["Knockout!", 0]
    expect(page.locator(".reveal")).to_have_count(0)


def test_the_robots_turn_is_revealed_after_the_players(page, client):  # noqa: F811
    screen = Screen.open(client, "paper-war", robot="easy")
    screen.place("south")
    reveal = opened(page, screen.page)
    screen.mark("attack", "s1", [0, 100])
    expect(reveal).to_have_attribute("data-folds", "south")
    advance(page, LONGEST_MS)
    expect(reveal).to_have_attribute("data-folds", "north")
    expect(reveal.locator(".player")).to_be_visible()


def test_one_mute_stops_sounds_and_speech(page, client):  # noqa: F811
    screen = skirmish(client)
    TURNS["hit"](screen)
    reveal = opened(page, f"{screen.page}/replay")

    def heard_of_the_turn():
        page.evaluate("heard = { words: [], sounds: 0 }")
        page.get_by_role("link", name="Next").tap()
        expect(reveal).to_be_visible()
        advance(page, 1500)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        reveal.dispatch_event("click")
        heard = page.evaluate("heard")
        page.get_by_role("link", name="Back").tap()
        shows(page, "h1", "the set-up")
        return heard

    page.get_by_role("button", name="Mute").tap()
    assert heard_of_the_turn() == {"words": [], "sounds": 0}
    page.get_by_role("button", name="Mute").tap()
    heard = heard_of_the_turn()
    assert heard["sounds"] > 0
    assert heard["words"] == ["Hit! Ann's Knight hits Ben's Knight's head: he loses 1 life (1 left)."]
