"""Phones on the real server's own listener, which stays on loopback."""

from contextlib import closing

import pypdfium2
from playwright.sync_api import expect

from tests.browser.battling import PHONE, shows
from tests.webapp.club import start_campaign
from tests.webapp.server import served


def start_on_screen(server):
    battle = server.ask("/api/battles", {"screen": True, "rules": {"soldiers": ["knight"]}})[1]
    api = f"/api/battles/{battle['id']}"
    for side, y in (("south", 60), ("north", -60)):
        army = {"version": battle["version"], "soldiers": [{"kind": "knight", "at": [0, y]}]}
        battle = server.ask(f"{api}/armies/{side}", army)[1]
    return api, battle["version"]


def test_a_spectator_and_a_side_game_go_on_after_the_laptop_restarts(new_page, tmp_path):
    spectator, player = new_page(**PHONE), new_page(**PHONE)
    with served(tmp_path / "laptop") as server:
        api, version = start_on_screen(server)
        spectator.goto(server.ask(f"{api}/phones", {})[1]["links"]["spectator"])
        phones = server.ask("/api/phones", {})[1]
        game = server.ask("/api/side/games", {"game": "kitty-defense"})[1]
        player.goto(phones["link"])
        player.goto(f"{phones['url']}/side/games/{game['id']}")
    player.get_by_role("button", name="Stay in the bay").tap()
    shows(player, "#problem", "not answering")

    with served(tmp_path / "laptop") as server:
        server.ask(f"{api}/marks", {"version": version, "do": "attack", "by": "s1", "at": [0, 60]})
        shows(spectator, "main", "4 left")
        expect(spectator.locator(".offline")).to_have_count(0)
        player.get_by_role("button", name="Stay in the bay").tap()
        shows(player, "#news", "You roll")
        assert server.ask(f"/api/side/games/{game['id']}")[1]["steps"] == 1


def test_a_clubs_codes_print_on_one_page(app, page):
    laptop, children = app.test_client(), [f"Child {letter}" for letter in "ABCDEFGHIJKLMN"]
    campaign = start_campaign(laptop, children)
    for route in ("rounds", "phones"):
        laptop.post(f"{campaign}/{route}")
    page.goto(f"{campaign.removeprefix('/api')}/phones")
    with closing(pypdfium2.PdfDocument(page.pdf(format="A4"))) as printed:
        (text,) = (sheet.get_textpage().get_text_bounded() for sheet in printed)
    # Each child is named on their own code, and on their opponent's.
    assert ({text.count(child) for child in children}, "/join/" in text) == ({2}, False)
