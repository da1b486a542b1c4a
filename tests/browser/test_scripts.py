"""The linter knows no browser's names, so Chromium says which of the names that it misses are real."""

import json
import subprocess
from pathlib import Path

from deno import find_deno_bin

ROOT = Path(__file__).parents[2]


def test_every_name_that_a_script_uses_is_defined(page, monkeypatch):
    monkeypatch.setenv("DENO_NO_UPDATE_CHECK", "1")
    command = [find_deno_bin(), "lint", "--json", "--rules-include=no-undef"]
    found = json.loads(subprocess.run(command, cwd=ROOT, capture_output=True).stdout)["diagnostics"]
    files = {each["message"].split()[0]: each["filename"] for each in found if each["code"] == "no-undef"}
    assert "document" in files
    page.goto("/settings")
    missing = page.evaluate("names => names.filter(name => !(name in globalThis))", list(files))
    assert {name: files[name] for name in missing} == {}
