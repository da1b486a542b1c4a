"""The project as a user gets it: the README's example, and the wheel away from the checkout."""

import json
import os
import re
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest

import foldwar
from foldwar.install.wheel_hook import nested
from rules.record import read_record
from samples.photos import demo_photos, sample_photo

ROOT = Path(__file__).parent.parent


def test_the_readmes_examples(tmp_path, monkeypatch, capsys):
    scoring, refereeing = re.findall(
        r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (tmp_path / "battle.jpg").write_bytes(sample_photo("first-battle"))
    for name, photo in zip(("setup.jpg", "turn-1.jpg"), demo_photos(), strict=False):
        (tmp_path / name).write_bytes(photo)
    monkeypatch.chdir(tmp_path)
    exec(scoring, names := {})
    verdict, *marks = capsys.readouterr().out.splitlines()
    assert verdict.startswith("Unfinished")
    assert any("Hits the" in mark for mark in marks)
    exec(refereeing, names)
    assert "hits the top Knight" in capsys.readouterr().out
    record = read_record((tmp_path / "battle.json").read_bytes())
    assert [step.action.do for step in record.steps] == ["attack", "pass"]


def test_the_api_explains_bad_arguments():
    with pytest.raises(foldwar.Unreadable, match="not a picture"):
        foldwar.score(b"Dear diary")
    with pytest.raises(ValueError, match="classic"):
        foldwar.score(b"", rules="clasic")


def test_an_import_that_the_wheel_cannot_rewrite_stops_the_build():
    assert (
        nested(b"    from rules.a import b", Path("c.py")) == b"    from foldwar._internal.rules.a import b"
    )
    with pytest.raises(ValueError, match=r"c\.py: write `from rules\.x import y`"):
        nested(b"import rules.a", Path("c.py"))


def test_the_wheel_scores_and_serves_beside_a_users_own_modules(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        tops = {name.partition("/")[0] for name in wheel.namelist()}
        assert {top for top in tops if not top.endswith(".dist-info")} == {"foldwar"}
        assert not [name for name in wheel.namelist() if re.search("/(tests|generator|install)/", name)]
        wheel.extractall(tmp_path / "site")
    for own in ("rules", "vision", "webapp", "samples"):
        (tmp_path / f"{own}.py").write_text("raise SystemExit('A file of the user was imported.')")
    (tmp_path / "scan.jpg").write_bytes(sample_photo("scan"))
    # Without `site`, the checkout's editable install is out of reach, and only the libraries are lent.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path / "site"), *libraries])}
    command = [sys.executable, "-S", "-u", "-m", "foldwar"]
    away = {"cwd": tmp_path, "env": environment, "stdout": subprocess.PIPE, "text": True}

    scored = subprocess.run([*command, "score", "scan.jpg", "--json"], check=True, **away)
    assert json.loads(scored.stdout)["marks"]

    with subprocess.Popen(
        [*command, "serve", "--port", "0", "--no-browser", "--data", "data"], **away
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path in (
                "/",
                "/score",
                "/campaigns",
                "/static/base.css",
                "/static/score/score.js",
                "/samples/scan.jpg",
            ):
                with direct.open(address + path) as answer:
                    assert answer.read()
        finally:
            server.kill()
