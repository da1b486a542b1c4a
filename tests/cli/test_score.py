import csv
import io
import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from foldwar.cli import main
from tests.vision.photos import battle_photo, blank_sheet


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "turn 10.jpg").write_bytes(battle_photo()[0])
    (tmp_path / "turn 2.jpg").write_bytes(blank_sheet())
    (tmp_path / "notes.txt").write_text("Dear diary")
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, ["score", *arguments], catch_exceptions=False)


def test_the_verdict_comes_first_and_the_picture_is_saved(folder):
    done = run("turn 10.jpg", "--picture", "ruled.png")
    assert done.exit_code == 0
    assert done.stdout.startswith("Unfinished, ")
    assert "Hits the " in done.stdout
    with Image.open(folder / "ruled.png") as picture:
        assert picture.format == "PNG"


def test_one_bad_file_does_not_stop_the_others(folder):
    done = run("notes.txt", "turn 10.jpg", "gone.jpg", "turn 2.jpg", "--json")
    text, battle, gone, blank = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 1
    assert [each.get("reason") for each in (text, battle, gone, blank)] == [
        "not_an_image",
        None,
        "no_file",
        "no_battle",
    ]
    assert (list(battle)[:2], battle["file"], len(blank["corners"])) == (
        ["file", "verdict"],
        "turn 10.jpg",
        4,
    )


def test_a_fault_in_foldwar_itself_does_not_stop_the_others(folder, monkeypatch):
    monkeypatch.setattr("vision.report.scoring.score_photo", lambda *_: 1 / 0)
    lines = run("turn 10.jpg", "notes.txt", "--json").stdout.splitlines()
    assert [json.loads(line)["reason"] for line in lines] == ["fault", "not_an_image"]


def test_several_sheets_end_with_a_summary_and_a_subfolder_is_named(folder):
    (folder / "Last week.jpg").mkdir()
    full, short = run("."), run(".", "--summary")
    blank, battle = short.stdout.splitlines()
    assert blank.startswith("turn 2.jpg: not scored. ")
    assert battle.startswith("turn 10.jpg: Unfinished, ")
    assert "Hits the " in full.stdout
    assert full.stdout.endswith(short.stdout)
    assert "Skipped the subfolder Last week.jpg" in short.stderr
    assert "no photo in this folder" in run("Last week.jpg").stderr


def test_the_table_has_a_row_a_sheet_and_its_names_stay_text(folder):
    names = ["turn 10.jpg", "=1+1.jpg", "007", "Łukasz, 戦.jpg"]
    done = CliRunner(charset="cp1252").invoke(main, ["score", "--csv", *names])
    rows = list(csv.DictReader(io.StringIO(done.stdout_bytes.decode("utf-8-sig"))))
    assert next(iter(rows[0])) == "file"
    assert [row["file"] for row in rows] == ["turn 10.jpg", "'=1+1.jpg", "'007", "Łukasz, 戦.jpg"]
    assert [(row["result"], bool(row["error"])) for row in rows[:2]] == [("unfinished", False), ("", True)]
    assert int(rows[0]["top_standing"]) > 0


@pytest.mark.parametrize(
    "arguments",
    [["score", "Ł.jpg", "--summary"], ["referee", "Ł.jpg"], ["replay", "Ł.json"], ["backup", "--data", "Ł"]],
)
def test_a_name_that_the_output_cannot_hold_is_no_fault(folder, arguments):
    done = CliRunner(charset="cp1252").invoke(main, arguments, catch_exceptions=False)
    assert "?" in done.output


@pytest.mark.parametrize("argument", [".", "turn*.jpg"])
def test_folders_and_wildcards_are_read_in_numbered_order(folder, argument):
    lines = run(argument, "--json").stdout.splitlines()
    assert [json.loads(line)["file"] for line in lines] == ["turn 2.jpg", "turn 10.jpg"]


def test_each_page_of_a_pdf_gets_a_line_and_a_picture(folder):
    with Image.open("turn 2.jpg") as blank, Image.open("turn 10.jpg") as battle:
        blank.save("both.pdf", save_all=True, append_images=[battle], quality=90)
    lines = map(json.loads, run("both.pdf", "--json", "--picture", "out.jpg").stdout.splitlines())
    assert [(line["page"], "verdict" in line) for line in lines] == [(1, False), (2, True)]
    assert (folder / "out-2.jpg").exists()


def test_the_picture_never_replaces_the_photo(folder):
    done = run("turn 10.jpg", "--picture", "turn 10.jpg")
    assert (done.exit_code, (folder / "turn 10.jpg").read_bytes()) == (1, battle_photo()[0])


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        (["--paper", "a9"], "210x297"),
        (["--picture", "out.doc"], ".png"),
        (["--rules", "clasic"], "classic"),
        (["--csv", "--json"], "Choose one"),
    ],
)
def test_a_bad_option_says_what_to_give(folder, option, advice):
    done = run("turn 10.jpg", *option)
    assert (done.exit_code, advice in done.stderr) == (2, True)


def test_scoring_leaves_no_telemetry_identifier_behind(folder):
    home = folder / "home"
    home.mkdir()
    environment = {key: value for key, value in os.environ.items() if not key.startswith(("ORT_", "XDG_"))}
    command = [sys.executable, "-c", "import foldwar; foldwar.score('turn 10.jpg')"]
    subprocess.run(command, env=environment | {"HOME": str(home)}, check=True)
    assert list(home.iterdir()) == []


def test_scoring_loads_no_web_app_or_database():
    check = (
        "import sys, foldwar.cli.score.command; print({'flask', 'sqlalchemy', 'pydantic'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"
