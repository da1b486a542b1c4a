import json
from pathlib import Path

import pytest

from rules.side_games import GAMES, Match, Refused, SideError, about, simulate

LOGS = Path(__file__).parent / "logs"
STAY = {"do": "stay"}


@pytest.mark.parametrize(
    ("game", "ending"),
    [
        ("ninja-vs-robot", "The robots win on turn 9."),
        ("kitty-defense", "Kitty defeats Monster on turn 12."),
        ("kattelox", "Computer 3 beats Juno in round 37, and wins!"),
        ("l5r-robot", "The Robot has no provinces left. You win!"),
    ],
)
def test_released_logs_replay_whatever_their_seed(game, ending):
    log = json.loads((LOGS / f"{game}.json").read_text())
    match = Match.load(json.dumps(log | {"seed": 99}))
    assert match.outcome.text.startswith(ending)
    assert json.loads(match.dump())["entries"] == log["entries"]


def test_taking_back_appends_and_does_not_change_the_luck():
    match = Match.start("kitty-defense", {}, 4)
    start = match.view()
    with pytest.raises(Refused, match="no step"):
        match.take_back()
    match.play(STAY)
    rolled, entries = match.view()["board"], json.loads(match.dump())["entries"]
    match.take_back()
    assert json.loads(match.dump())["entries"] == [*entries, {"type": "take_back"}]
    match = Match.load(match.dump())
    assert match.view() == start | {"version": 3}
    match.play(STAY)
    assert match.view()["board"] == rolled


@pytest.mark.parametrize(("dice", "next_step"), [("own", "move"), ("all", "roll")])
def test_real_rolls_are_checked_and_can_be_retyped(dice, next_step):
    match = Match.start("kitty-defense", {"dice": dice}, 4)
    match.play(STAY)
    for faces, reason in (("123", "Give 7"), ("1234HCE", 'no "4"')):
        with pytest.raises(Refused, match=reason):
            match.play({"do": "enter_roll", "faces": faces})
    match.play({"do": "enter_roll", "faces": "1111111"})
    match.take_back()
    match.play({"do": "enter_roll", "faces": ["e"] * 7})
    match.play({"do": "accept"})
    view = match.view()
    assert (view["board"]["monster"]["cubes"], view["question"]["step"]) == (7, next_step)


def test_a_table_of_computers_plays_to_the_end():
    match = Match.start("kattelox", {"seat_1": "", "start_zenny": "50,000"}, 2)
    assert 1 in match.outcome.places
    with pytest.raises(Refused, match="game is over"):
        match.play({"do": "roll"})


def test_a_game_that_never_ends_is_called_off(monkeypatch):
    monkeypatch.setattr("rules.side_games.match._MAX_ENTRIES", 50)
    assert Match.start("kattelox", {"seat_1": ""}, 2).outcome.result == "unfinished"


@pytest.mark.parametrize("action", [{}, {"do": ["stay"]}, {"do": "stay", "far": 1}, {"do": "withdraw"}])
def test_a_malformed_action_changes_nothing(action):
    match = Match.start("kitty-defense", {}, 4)
    before = match.dump()
    with pytest.raises(Refused):
        match.play(action)
    assert match.dump() == before


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        ("kitty-defence", {}, 'Did you mean "kitty-defense"'),
        ("kitty-defense", {"city_levle": 9}, 'Did you mean "city_level"'),
        ("kitty-defense", {"city_level": 41}, "from 5 to 40"),
        ("kitty-defense", {"second_head": "maybe"}, "yes or no"),
        ("kitty-defense", {"monster": "a\x1b[2J"}, "control characters"),
        ("kattelox", {"movement_die": "d8"}, "Choose from: d6, d4"),
    ],
)
def test_a_bad_set_up_says_what_to_change(game, options, message):
    with pytest.raises(SideError, match=message):
        Match.start(game, options, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "Upgrade Foldwar"),
        ({"seed": -1}, '"seed" is not understood'),
        ({"entries": [{"type": "roll"}]}, "is missing"),
        ({"entries": [{"type": "take_back"}]}, "never played"),
        ({"entries": [{"type": "shuffle", "order": ["L"]}]}, "entry 1 "),
        ({"entries": [{"type": "action", "by": "player", "action": STAY}]}, "does not fit"),
    ],
)
def test_a_damaged_log_is_explained(change, message):
    log = json.loads(Match.start("ninja-vs-robot", {}, 1).dump())
    with pytest.raises(SideError, match=message):
        Match.load(json.dumps(log | change))


@pytest.mark.parametrize("stored", [b"", b"\xff\x00", b"[1]", b'{"format": 1', "[" * 100_000], ids=len)
def test_other_files_are_not_logs(stored):
    with pytest.raises(SideError, match="not a sound saved game"):
        Match.load(stored)


@pytest.mark.parametrize("game", GAMES)
def test_a_form_of_defaults_starts_each_game(game):
    fields = json.loads(json.dumps(about(game)))["options"]
    form = {field["name"]: str(field["default"]) for field in fields}
    assert Match.start(game, form, 1).view() == Match.start(game, {}, 1).view()


@pytest.mark.parametrize(
    ("game", "games", "figure", "least", "most"),
    [
        # Wider than the ranges in the docs, for so few games.
        ("ninja-vs-robot", 100, "wins_percent", 45, 74),
        ("kitty-defense", 100, "wins_percent", 58, 85),
        ("kattelox", 7, "median_rounds", 55, 115),
    ],
)
def test_the_policies_play_about_as_well_as_they_should(game, games, figure, least, most):
    assert least <= simulate(game, {}, games, seed=1)[figure] <= most
