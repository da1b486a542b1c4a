import re
from html.parser import HTMLParser
from random import Random

import pytest

from rules.side_games import GAMES, about
from rules.side_games.kattelox.cards import CARDS
from tests.webapp.side.playing import play


class Buttons(HTMLParser):
    """What each of a page's buttons would send, before anything is typed or ticked."""

    def __init__(self, page):
        super().__init__()
        self.sends, self.hidden = [], {}
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        own = {attrs["name"]: attrs.get("value")} if "name" in attrs else {}
        if tag == "form":
            self.hidden = {}
        elif tag == "input" and attrs.get("type") == "hidden":
            self.hidden |= own
        elif tag == "button" and "disabled" not in attrs:
            self.sends.append(self.hidden | own)


def path(view):
    return f"/side/games/{view['id']}"


def now(client, address):
    return client.get(f"/api{address}").json


def filled(offer):
    values = {}
    for field in offer["fields"]:
        if field["kind"] == "dice":
            values[field["name"]] = [die[-1] for die in field["dice"]]
        elif field["default"] is None:
            first = field["least"] if field["kind"] == "number" else field["choices"][0]["value"]
            values[field["name"]] = [first] if field["kind"] == "several" else first
    return offer["action"] | values


def test_the_shelf_is_one_link_from_home(client):
    assert 'href="/side"' in client.get("/").text
    assert all(f'href="/side/{game}"' in client.get("/side").text for game in GAMES)
    assert client.get("/side/chess").status_code == 404


@pytest.mark.parametrize("game", GAMES)
def test_starting_shows_the_credit_and_every_option(client, game):
    page = client.get(f"/side/{game}").text
    assert about(game)["credit"].replace("'", "&#39;") in page
    assert all(f'name="{option["name"]}"' in page for option in about(game)["options"])


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("ninja-vs-robot", {"dots_per_place": 1}),
        ("kitty-defense", {"dice": "own", "city_level": 40}),
        ("kattelox", {"seats": 2, "seat_2": "Blue", "start_zenny": 30_000}),
        ("l5r-robot", {}),
    ],
)
def test_every_legal_action_has_a_button(client, start, game, options):
    view, random = start(game, **options), Random(1)
    for _ in range(40):
        page = client.get(path(view))
        assert page.status_code == 200
        if view["outcome"]:
            break
        sends = Buttons(page.text).sends
        for offer in view["actions"]:
            wanted = {(name, str(value)) for name, value in offer["action"].items()}
            assert any(wanted <= sent.items() for sent in sends), offer
        action = filled(random.choice([offer for offer in view["actions"] if not offer["aside"]]))
        view = play(client, view, action).json
    replay = client.get(f"{path(view)}/replay?step={view['steps'] // 2}")
    assert replay.status_code == 200
    assert not any("do" in sent for sent in Buttons(replay.text).sends)


def test_every_kattelox_card_has_a_drawing(client):
    with client.get("/static/side/art.svg") as art:
        drawn = set(re.findall(r'<symbol id="(.*?)"', art.text))
    assert {card.name.lower() for card in CARDS.values()} <= drawn


def test_a_players_find_stays_on_show_while_the_computers_dig(client, start):
    view = start("kattelox", seat_1="Red", dice="own")
    # Two sixes lead from town into ruin B.
    while view["board"]["round"] < 3:
        onward = [offer for offer in view["actions"] if offer["action"].get("to") in ("G6", "B6")]
        view = play(client, view, filled((onward or view["actions"])[0])).json
    [card] = view["board"]["players"][0]["found"]
    assert f"Red finds: {card['label']}." in view["story"]
    assert "Red found" in client.get(path(view)).text


def test_a_tick_overrides_the_false_before_it(client):
    form = {"second_head": ["false", "true"], "kitty_always_heals": "false"}
    options = now(client, client.post("/side/kitty-defense", data=form).location)["options"]
    assert (options["second_head"], options["kitty_always_heals"]) == (True, False)


def test_a_refused_start_keeps_what_was_typed(client):
    answer = client.post("/side/kattelox", data={"seats": "2", "seat_5": "Green"})
    assert answer.status_code == 422
    assert "Add seats." in answer.text
    assert 'value="Green"' in answer.text


def test_a_name_is_only_text(client, start):
    view = start("kattelox", seat_1="<i>Red")
    for page in (client.get(path(view)).text, client.get("/side").text):
        assert "&lt;i&gt;Red" in page
        assert "<i>" not in page


@pytest.mark.parametrize(
    ("form", "status", "advice"),
    [
        ({"version": 1, "do": "enter"}, 422, "Entering costs 5 cubes"),
        ({"version": 7, "do": "stay"}, 409, "changed since you looked"),
        ({"do": "stay"}, 400, "Reload the page"),
    ],
)
def test_a_refused_form_changes_nothing(client, start, form, status, advice):
    view = start("kitty-defense")
    answer = client.post(path(view), data=form)
    assert answer.status_code == status
    assert re.search(f'role="alert">[^<]*{advice}', answer.text)
    assert now(client, path(view)) == view


def test_a_game_comes_back_from_the_bin(client, start):
    view = start("ninja-vs-robot")
    client.post(f"{path(view)}/delete", data={"version": view["version"]})
    gone = client.get(path(view))
    assert (gone.status_code, "the bin under Side games" in gone.text) == (404, True)
    assert f"{path(view)}/restore" in client.get("/side").text
    client.post(f"{path(view)}/restore")
    assert now(client, path(view))["board"] == view["board"]
