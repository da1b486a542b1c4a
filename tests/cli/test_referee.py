import json
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import samples.photos
from foldwar.cli import main
from foldwar.cli.referee.output import ask
from rules.referee.questions import Answer, Question, Region, Topic
from tests.vision.photos import blank_sheet
from vision.decode import decode_page
from vision.page import find_page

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


def test_a_set_up_with_no_battle(tmp_path):
    (tmp_path / "blank.jpg").write_bytes(blank_sheet())
    done = run("referee", str(tmp_path / "blank.jpg"), DEMO[1])
    assert (done.exit_code, "no battle on it" in done.stderr) == (1, True)


@pytest.mark.parametrize("option", [["--fresh", "other.jpg"], ["--record", DEMO[1]]])
def test_options_that_make_no_sense_are_refused_first(option):
    assert run("referee", *DEMO[:2], *option).exit_code == 2


def test_a_question_at_the_terminal_shows_its_picture_and_asks_again_after_nonsense():
    question = Question(Topic.BASE, "Base?", (Answer("yes", "Yes"), Answer("no", "No")), Region((0, 50)))
    page = find_page(decode_page(blank_sheet()))
    done = CliRunner().invoke(click.command()(lambda: click.echo(f"[{ask(question, page)}]")), input="7\n2\n")
    assert "question.png" in done.output
    assert done.output.endswith("[no]\n")
