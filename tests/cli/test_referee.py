import json
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

import samples.photos
from foldwar.cli import main
from foldwar.cli.referee.output import ask
from foldwar.cli.referee.steps import in_order_of_play
from rules.referee.questions import Answer, Head, Question, Topic
from tests.vision.photos import blank_sheet

DEMO = sorted(map(str, (Path(samples.photos.__file__).parent / "demo").iterdir()))


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_the_demo_is_read_to_its_end():
    done = run("demo")
    assert done.stdout.count(" hits ") >= 7
    assert "The bottom player has won." in done.stdout


def test_json_and_the_record_agree_and_a_bad_photo_changes_nothing(tmp_path):
    record = str(tmp_path / "battle.json")
    done = run(
        "referee", *DEMO[:2], "gone.jpg", DEMO[1], DEMO[2], "--sudden-death", "--json", "--record", record
    )
    told = json.loads(done.stdout)
    assert done.exit_code == 1
    assert [turn["action"] for turn in told["turns"]] == ["attack", "none", "none", "attack"]
    assert told["turns"][1]["reason"] == "no_file"
    replayed = json.loads(run("replay", record, "--json").stdout)
    assert replayed["life"] == {each["id"]: each["life"] for each in told["soldiers"]}


@pytest.mark.parametrize("option", [["--fresh", "other.jpg"], ["--record", DEMO[1]]])
def test_options_that_make_no_sense_are_refused_first(option):
    assert run("referee", *DEMO[:2], *option).exit_code == 2


def test_a_question_at_the_terminal_shows_its_picture_and_asks_again_after_nonsense():
    answers, heads = (Answer("yes", "Yes"), Answer("no", "No")), (Head("s1", (0, 50), "knight"),)
    question = Question(Topic.KINDS, "Right?", answers, heads=heads)
    referee = SimpleNamespace(question_picture=lambda: b"a picture", soldiers=())
    done = CliRunner().invoke(
        click.command()(lambda: click.echo(f"[{ask(question, referee)}]")), input="7\n2\n"
    )
    assert "bottom half, from the left: Knight" in done.output
    assert "question.png" in done.output
    assert done.output.endswith("[no]\n")


def test_declarations_stand_among_the_photos():
    done = run("referee", DEMO[0], "pass", "pass:north", "base", "heal:s1:s9", "--sudden-death", "--json")
    turns = json.loads(done.stdout)["turns"]
    assert [turn.get("reason", turn["action"]) for turn in turns] == [
        "who_starts",
        "pass",
        "no_base",
        "unknown_piece",
    ]
    assert (turns[1]["side"], done.exit_code) == ("north", 1)


@pytest.mark.parametrize(
    ("given", "played"),
    [
        ("set-up t1 t10 t11 t2 t9", "set-up t1 t2 t9 t10 t11"),
        ("t0 t10 t11 t1 t2", "t0 t1 t2 t10 t11"),
        ("t0 t2 t1 t10", "t0 t2 t1 t10"),
        ("t0 t1 t1 t2", "t0 t1 t1 t2"),
        ("t10 pass t2", "t10 pass t2"),
    ],
)
def test_a_shells_order_is_put_right_and_no_other(given, played):
    assert in_order_of_play(f"a/{name}.jpg" for name in given.split()) == [
        f"a/{name}.jpg" for name in played.split()
    ]


def test_a_set_up_that_cannot_be_read_gives_way_to_the_next(tmp_path):
    (blank := tmp_path / "blank.jpg").write_bytes(blank_sheet())
    done = run("referee", str(blank), "gone.jpg")
    assert (done.exit_code, "no battle on it" in done.stderr) == (1, True)
    assert json.loads(run("referee", "gone.jpg", "--json").stdout)["reason"] == "no_file"
    told = json.loads(run("referee", "gone.jpg", DEMO[0], "--json").stdout)
    assert ([turn["reason"] for turn in told["turns"]], len(told["soldiers"])) == (["no_file"], 6)
