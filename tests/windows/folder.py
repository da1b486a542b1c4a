"""Uses a copy of the Windows folder under Wine. Only `make test-windows` runs these."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pillow_heif
import pytest
from PIL import Image

import foldwar
from foldwar.install import windows
from foldwar.install.set_up import ROOT
from samples.photos import TITLES
from tests.downloads import make_download
from tests.webapp.server import Server
from tests.windows import wine

SAMPLES = [ROOT / "samples" / "photos" / f"{name}.jpg" for name in TITLES]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Moved, as a teacher would, to a place with a space and an accent in its name."""
    return shutil.copytree(
        windows.FOLDER, tmp_path_factory.mktemp("stick") / "Zoé's club (1)", copy_function=link
    )


def link(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)


def start(script, *arguments, cwd, stderr=subprocess.PIPE, **environment):
    command = ["wine", "cmd", "/c", "call", wine.windows_path(script), *arguments]
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": stderr}
    text = {"encoding": "utf-8", "errors": "replace"}
    return subprocess.Popen(command, cwd=cwd, env=wine.environment(**environment), **streams, **text)


def run(script, *arguments, status=0, **options):
    """Returns the output, with the errors too if it is meant to fail."""
    with start(script, *arguments, **options) as process:
        said, errors = process.communicate("\n", timeout=1200)
    assert process.returncode == status, said + errors
    return said + errors if status else said


@contextmanager
def launched(folder, data):
    options = ["--no-browser", "--port", "0", "--data", wine.windows_path(data)]
    with start(folder / windows.LAUNCHER, *options, cwd=data.parent, stderr=subprocess.STDOUT) as process:
        try:
            found = next(filter(None, (re.search(r"127\.0\.0\.1:(\d+)/", line) for line in process.stdout)))
            yield (server := Server(process, int(found[1])))
            assert server.ask("/api/quit", {}) == (200, {"stopped": True})
            assert process.wait(120) == 0
        finally:
            if process.poll() is None:
                wine.stop()


@contextmanager
def without(library):
    aside = (wine.SYSTEM_32 / library).rename(wine.PREFIX / library)
    try:
        yield
    finally:
        aside.rename(wine.SYSTEM_32 / library)


def rulings(score):
    hits = [[(hit["name"], hit["part"]) for hit in mark["hits"]] for mark in score["marks"]]
    return score["verdict"]["outcome"], [soldier["name"] for soldier in score["soldiers"]], hits


def scored(folder, photos, cwd):
    said = run(folder / "foldwar.bat", "score", "--json", *map(wine.windows_path, photos), cwd=cwd)
    return [rulings(json.loads(line)) for line in said.splitlines()]


def test_it_holds_every_licence_and_nothing_that_may_not_be_handed_on(folder):
    names = [file.name.lower() for file in folder.rglob("*.dll")]
    barred = re.compile(r"(vcruntime140(_1)?|msvcp140|vcomp140|ucrtbase)\.dll|api-ms|.*(x265|ffmpeg)")
    assert "python3.dll" in names
    assert list(filter(barred.match, names)) == []
    listed = (folder / "licences" / "README.txt").read_text().lower().replace("_", "-")
    for wheel in folder.glob("python/Lib/site-packages/*.dist-info"):
        assert f"\n{wheel.name.partition('-')[0].lower().replace('_', '-')} " in listed
    assert "LESSER GENERAL PUBLIC" in (folder / "licences" / "pi_heif" / "LGPL-3.txt").read_text()


def test_the_samples_get_the_same_rulings_as_here(folder, tmp_path):
    assert scored(folder, SAMPLES, tmp_path) == [rulings(foldwar.score(each).as_json()) for each in SAMPLES]


def test_heic_and_pdf_are_read_and_any_name_is_printed(folder, tmp_path):
    pillow_heif.register_heif_opener()
    (photos := tmp_path / "photos").mkdir()
    with Image.open(SAMPLES[0]) as photo:
        photo.save(photos / "Łukasz.heic")
        photo.save(photos / "戦.pdf")
    said = run(folder / "foldwar.bat", "score", "photos", "--summary", cwd=tmp_path)
    assert [line.partition(",")[0] for line in said.splitlines()] == [
        "photos\\Łukasz.heic: Unfinished",
        "photos\\戦.pdf: Unfinished",
    ]


def test_opencv_stands_in_where_onnx_runtime_will_not_load(folder, tmp_path):
    (binary,) = folder.glob("python/Lib/site-packages/onnxruntime/capi/*.pyd")
    aside = binary.rename(tmp_path / binary.name)
    try:
        binary.write_bytes(b"Not a library")
        assert scored(folder, SAMPLES[:1], tmp_path) == [rulings(foldwar.score(SAMPLES[0]).as_json())]
    finally:
        aside.replace(binary)


def test_the_demo_is_played_to_a_win(folder, tmp_path):
    assert re.search(r"\bwins\b", run(folder / "foldwar.bat", "demo", cwd=tmp_path))


def test_the_launcher_serves_once_and_a_backup_restores(folder, tmp_path):
    data, other = tmp_path / "data", tmp_path / "other"
    with launched(folder, data) as server:
        assert server.ask("/api/campaigns", {"name": "Łódź", "players": ["Ann", "Ben"]})[0] == 201
        assert [server.ask(path)[0] for path in ("/score", "/static/forms.js")] == [200, 200]
        again = run(
            folder / windows.LAUNCHER, "--no-browser", "--data", wine.windows_path(data), cwd=tmp_path
        )
        assert f"already running at http://127.0.0.1:{server.port}/" in again
        rival = ["serve", "--no-browser", "--data", "rival", "--port", str(server.port)]
        assert "is in use" in run(folder / "foldwar.bat", *rival, cwd=tmp_path, status=1)
        run(folder / "foldwar.bat", "backup", "copy.sqlite", "--data", "data", cwd=tmp_path)
    run(folder / "foldwar.bat", "backup", "--restore", "copy.sqlite", "--data", "other", cwd=tmp_path)
    with launched(folder, other) as server:
        assert [each["name"] for each in server.ask("/api/campaigns")[1]["campaigns"]] == ["Łódź"]


def test_the_launcher_says_where_to_get_microsofts_runtime(folder, tmp_path):
    with without("vcruntime140.dll"):
        assert "vc_redist.x64.exe" in run(folder / windows.LAUNCHER, cwd=tmp_path, status=1)


def test_inside_a_zip_file_the_launcher_asks_to_be_unpacked(tmp_path):
    assert "Extract All" in run(shutil.copy(ROOT / windows.LAUNCHER, tmp_path), cwd=tmp_path, status=1)


def test_in_a_download_the_launcher_asks_for_python_and_then_sets_up_once(tmp_path):
    launcher = make_download(tmp_path, windows.LAUNCHER) / windows.LAUNCHER
    assert "python.org/downloads" in run(launcher, cwd=tmp_path, status=1)
    python = shutil.copytree(windows.PYTHON_PACKAGES, tmp_path / "python", copy_function=link)
    # Making an environment ignores PYTHONPATH.
    wine.hide_copy_file_2(python / "Lib")
    places = {
        "WINEPATH": python,
        "PYTHONPATH": tmp_path / "stand-ins",
        "LOG": tmp_path / "log",
    }
    environment = {name: wine.windows_path(place) for name, place in places.items()} | wine.NO_DESKTOP
    first, second = (run(launcher, cwd=tmp_path, **environment) for _ in range(2))
    assert "Step 2 of 3" in first
    assert first.endswith(second)
    assert second == "started serve --reuse\n"
