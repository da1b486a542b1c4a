"""The first start from a download."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from foldwar.install import set_up
from tests.downloads import make_download

LAUNCHER = "Start on Mac or Linux.command"
posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows' launcher is tried by `make test-windows`.")


@pytest.fixture
def download(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python3").symlink_to(Path(sys.executable).resolve())
    return make_download(tmp_path, LAUNCHER)


def double_click(folder, **environment):
    """Returns what the window showed, and what pip has been asked for so far."""
    home, log = folder.parent, folder.parent / "log"
    search_path = f"{home / 'bin'}:{os.defpath}"
    environment |= {"PATH": search_path, "PYTHONPATH": str(home / "stand-ins"), "LOG": str(log)}
    shown = subprocess.run([folder / LAUNCHER], env=environment, input="", capture_output=True, text=True)
    return shown.stdout + shown.stderr, log.read_text().splitlines() if log.exists() else []


@posix_only
def test_it_sets_up_once_and_again_only_when_the_folder_has_moved(download):
    shown, asked = double_click(download)
    assert "Step 2 of 3" in shown
    assert shown.endswith("started serve --reuse\n")
    assert asked == ["pip .", "pip onnxruntime>=1.20"]
    assert double_click(download) == ("started serve --reuse\n", asked)
    shown, asked = double_click(download.rename(download.with_name("Games")))
    assert (shown.endswith("started serve --reuse\n"), len(asked)) == (True, 4)


@posix_only
def test_a_set_up_that_failed_says_what_to_check_and_is_tried_again(download):
    shown, _ = double_click(download, OFFLINE="No route to host")
    assert ("needs the internet" in shown, "started" in shown) == (True, False)
    assert "started" in double_click(download)[0]


@posix_only
def test_an_environment_that_an_old_python_left_is_replaced(download):
    (old := download / ".venv" / "bin" / "python").parent.mkdir(parents=True)
    old.write_text("#!/bin/sh\nexit 1\n")
    old.chmod(0o755)
    assert "started" in double_click(download)[0]


@posix_only
def test_with_no_python_that_will_do_it_says_where_to_get_one(download):
    script = download / "foldwar" / "install" / "set_up.py"
    script.write_text(script.read_text().replace("OLDEST_PYTHON = (3, 11)", "OLDEST_PYTHON = (4, 0)"))
    assert "https://www.python.org/downloads/" in double_click(download)[0]
    assert not (download / ".venv").exists()


def test_windows_launcher_has_windows_line_ends():
    script = (set_up.ROOT / "Start on Windows.bat").read_bytes()
    assert script.isascii()
    assert script.count(b"\n") == script.count(b"\r\n")
