import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from foldwar.cli import main
from foldwar.cli.side.saves import SaveFile
from rules.side_games import GAMES, Match, SideError

LOGS = Path(__file__).parents[1] / "rules" / "side_games" / "logs"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def side(command, *typed, status=0):
    result = CliRunner().invoke(
        main, ["side", *command.split()], input="".join(f"{line}\n" for line in typed), catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return " ".join(result.output.split())


def saved(game):
    return json.loads(side(f"replay foldwar-{game}.json --json"))


def test_a_game_is_left_resumed_taken_back_and_replayed():
    assert "ELink2k" in side("play kitty-defense --set dice=own", "stay", "EE2222H", "accept", "quit")
    assert saved("kitty-defense")["board"]["monster"]["cubes"] == 5
    output = side("play kitty-defense", "replay 1", "back", "reroll 2 h", "c c", "1")
    assert "Resuming" in output and "That was step 1 of 3" in output
    assert saved("kitty-defense")["board"]["monster"]["cubes"] == 4
    assert "[2] [2] [2] [2] [H] [E] [E]" in side("replay foldwar-kitty-defense.json --step 2")


def test_wrong_words_get_reasons_and_play_nothing():
    output = side("play ninja-vs-robot --seed 3", "herb", "attack Z", "atack", "9", "1 2", "back", "replay 7")
    for reason in (
        "already full",
        '"Z" is not one of your choices',
        'mean "attack"',
        "from 1 to",
        "nothing after",
        "no step",
    ):
        assert reason in output
    assert saved("ninja-vs-robot")["steps"] == 0


def test_missing_values_are_asked_for_and_can_be_abandoned():
    output = side("play l5r-robot", "", "back", "begin 9", "6", "more", "attack 2 12", "declare rings", "1")
    assert "Your province strength (0 to 99)" in output and "gold 4?" in output
    assert "[2] destroyed" in output and "game is over" in output
    assert saved("l5r-robot")["outcome"]["result"] == "win"


def test_two_people_trade_and_move_on_the_map():
    command = "play kattelox --set seat-2=Zoë --set start_zenny=900 --set dice=own"
    assert "G2---@1---G4" in side(command, "trade 2", "400", "", "", "", "accept", "roll", "3", "move g3")
    assert [player["zenny"] for player in saved("kattelox")["board"]["players"][:2]] == [500, 1_300]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_help_and_draws_its_saved_log(game):
    assert game in side("about") and "dice: Who rolls" in side(f"about {game}")
    Path("old.json").write_bytes((LOGS / f"{game}.json").read_bytes())
    assert Match.load(Path("old.json").read_bytes()).outcome.text in side("replay old.json")


def test_a_saved_game_is_never_written_over():
    side("play kitty-defense --save game.json", "stay")
    before = Path("game.json").read_bytes()
    assert "add --new" in side("play kitty-defense --save game.json --seed 1", status=1)
    assert "holds a game of kitty-defense" in side("play kattelox --save game.json", status=1)
    assert "5 to 40" in side("play kitty-defense --save game.json --new --set city_level=1", status=1)
    side("play kitty-defense --save game.json --new")
    assert Path("game-1.json").read_bytes() == before
    Path("notes.txt").write_text("my notes")
    assert "not a sound saved game" in side("play kattelox --save notes.txt", status=1)
    assert Path("notes.txt").read_text() == "my notes"


def test_a_second_terminal_cannot_undo_the_first():
    side("play kitty-defense --save game.json")
    stale = SaveFile(Path("game.json"))
    match = stale.read()
    side("play kitty-defense --save game.json", "stay")
    with pytest.raises(SideError, match="changed from somewhere else"):
        stale.write(match)


@pytest.mark.parametrize(
    ("command", "status", "message"),
    [
        ("play kattelox --save nowhere/game.json", 1, "cannot be saved"),
        ("play kattelox --set seats", 2, "NAME=VALUE"),
        ("replay nothing.json", 1, "no file"),
        ("replay .", 1, "cannot be read"),
        ("simulate l5r-robot", 1, "own cards"),
    ],
)
def test_bad_input_gets_a_message(command, status, message):
    assert message in side(command, status=status)


def test_simulate_repeats_itself_and_obeys_options():
    command = "simulate ninja-vs-robot --games 20 --seed 5 --json"
    assert side(command) == side(command)
    easier = json.loads(side(f"{command} --set carry_energy=on --set dots_per_place=1"))
    assert easier["wins_percent"] > json.loads(side(command))["wins_percent"]
    assert "Median rounds" in side("simulate kattelox --games 1 --set start_zenny=50000")
