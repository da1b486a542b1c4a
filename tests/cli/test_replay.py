import json

import click
import pytest
from click.testing import CliRunner
from PIL import Image

from foldwar.cli import main
from foldwar.cli.options import rules_option
from tests.fixtures import FIXTURES

PLAIN, FULL = str(FIXTURES / "record-1-plain.json"), str(FIXTURES / "record-1-full.json")


def replay(*args, charset="utf-8"):
    return CliRunner(charset).invoke(main, ["replay", *map(str, args)], catch_exceptions=False)


def test_json_gives_the_result_on_one_line():
    assert json.loads(replay(PLAIN, "--json").stdout) == {
        "file": PLAIN,
        "life": {"s1": 3, "s2": 2, "n1": 2, "n2": 2},
        "arm": {"n1": 2},
        "lame": ["n1"],
        "mines": {"north": 1, "south": 0},
        "forts": {"south": 7},
        "result": None,
        "refused": [
            {"turn": 3, "reason": "too_far", "message": "That is 3.9 in away; a Knight reaches 3 in."}
        ],
        "flagged": [],
        "to_play": "north",
    }


def test_the_story_is_for_people():
    told = replay(PLAIN).stdout.removeprefix(PLAIN)
    assert "   1  The bottom Knight hits the top Archer's leg: he cannot move again." in told
    assert "  Archer  2 life, arm hurt for 2 turns, lame" in told
    assert "north" not in told


def test_a_name_that_the_terminal_cannot_show_does_not_stop_the_story():
    assert "????? has won." in replay(FULL, charset="cp1252").stdout


def test_one_bad_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    result = replay(tmp_path / "missing.json", tmp_path / "photo.jpg", tmp_path, FULL, "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.exit_code, ["error" in line for line in lines]) == (1, [True, True, True, False])


@pytest.mark.parametrize(("turn", "colour"), [(0, (255, 255, 255)), (1, (26, 26, 26))])
def test_the_picture_shows_where_that_turns_mark_landed(tmp_path, turn, colour):
    replay(PLAIN, "--turn", turn, "--picture", tmp_path / "sheet.png")
    with Image.open(tmp_path / "sheet.png") as picture:
        px_per_mm = picture.height / 296
        assert picture.getpixel((round((116 + 28.5) * px_per_mm), round((148 - 79) * px_per_mm))) == colour


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--turn", 11], "Choose from 0 (the set-up) to 10"),
        (["--picture", "sheet.txt"], ".png or .jpg"),
        (["--picture", "no/such/folder/sheet.png"], "cannot be saved"),
        ([FULL, "--picture", "sheet.png"], "one record"),
    ],
)
def test_a_bad_option_says_what_to_do(args, message):
    result = replay(PLAIN, *args)
    assert result.exit_code
    assert message in result.stderr


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ([], "19.05 False"),
        (["--rules", "sudden-death"], "19.05 True"),
        (["--rules", str(FIXTURES / "house-rules.toml")], "23.25 True"),
        (["--rules", "clasic"], 'Did you mean "classic"?'),
    ],
)
def test_the_rules_option_takes_a_preset_or_a_file(args, said):
    command = click.command("show")(
        rules_option(lambda rules: click.echo(f"{rules.coin_mm} {rules.sudden_death}"))
    )
    assert said in CliRunner().invoke(command, args, catch_exceptions=False).output
