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
    [(["--paper", "a9"], "210x297"), (["--picture", "out.doc"], ".png"), (["--rules", "clasic"], "classic")],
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
    check = "import sys, foldwar.cli.score; print({'flask', 'sqlalchemy', 'pydantic'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout == "set()\n"
