import json

import pytest
from click.testing import CliRunner

from foldwar.cli import main


def foldwar(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def test_json_is_the_tally_of_records_that_replay(tmp_path):
    folder = tmp_path / "new" / "games"
    run = foldwar(
        "simulate", "--south", "hard", "--north", "easy", "--games", 3, "--records", folder, "--json"
    )
    replays = [
        json.loads(line) for line in foldwar("replay", *folder.iterdir(), "--json").stdout.splitlines()
    ]
    assert [replay["refused"] for replay in replays] == [[], [], []]
    results = [replay["result"] for replay in replays]
    assert json.loads(run.stdout) == {result: results.count(result) for result in ("north", "south", "draw")}
    assert run.stderr == ""


def test_the_seed_decides_the_battles(tmp_path):
    for folder, seed in (("a", 1), ("b", 1), ("c", 2)):
        foldwar("simulate", "--games", 1, "--seed", seed, "--records", tmp_path / folder)
    a, b, c = ((tmp_path / folder / "battle-0001.json").read_text() for folder in "abc")
    assert a == b != c


def test_house_rules_add_each_kinds_win_rate(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        'sudden_death = true\nin_play = ["knight", "troll"]\nsoldiers = ["troll"]\n'
        "[kinds.troll]\nletter = T\nlife = 2\nmove = 1\naction = attack\nreach = 3\n"
    )
    troll = json.loads(foldwar("simulate", "--games", 4, "--rules", rules, "--json").stdout)["kinds"]["troll"]
    assert 0 < troll["battles"] <= 4
    assert troll["interval"][0] <= troll["wins_percent"] <= troll["interval"][1]
    text = foldwar("simulate", "--games", 4, "--rules", rules).stdout
    assert "Bottom Robot (normal): " in text and "95% range" in text and "\nTroll " in text


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--south", "brutal"], "'easy', 'normal', 'hard'"),
        (["--games", 0], "not in the range"),
        (["--rules", "clasic"], "neither a file nor a preset"),
        (["--records", __file__], "is a file"),
        (["--records", f"{__file__}/games"], "Choose another folder"),
    ],
)
def test_bad_options_are_explained(args, words):
    run = foldwar("simulate", *args)
    assert run.exit_code and words in run.stderr and not run.stdout
