"""What it costs to refuse bad input: `python -m tests.benchmarks.refusals [PART_OF_A_NAME]`. For Linux.

Each input goes to a fresh process. A command's time includes its start; a request's is its own. The time is
the processor's, and the memory is the whole process's peak.
"""

import json
import math
import re
import resource
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_SECONDS, MOST_MB = 2, 300
_GIVE_UP_SECONDS = 10
_COMMANDS = {"score": ["score"], "replay": ["replay"], "rules": ["simulate", "--games", "1", "--rules"]}
_FILE_FIELDS = {"/api/score": "photo", "/api/campaigns/import": "file"}


def main(wanted=""):
    from tests.benchmarks.bad_inputs import BAD_INPUTS

    all_met = True
    for name, (taker, make) in BAD_INPUTS.items():
        if wanted not in name:
            continue
        with TemporaryDirectory() as folder:
            (file := Path(folder, "input")).write_bytes(make())
            command = [sys.executable, "-m", __spec__.name, "--give", taker, file]
            done = subprocess.run(command, stdout=subprocess.PIPE)
        gave_up = [False, "It crashed, or was given up on.", math.inf, math.inf]
        refused, said, seconds, peak_mb = gave_up if done.returncode else json.loads(done.stdout)
        met = refused and seconds < MOST_SECONDS and peak_mb < MOST_MB
        all_met &= met
        said = " ".join(said.rpartition(str(file))[2].strip(": ").split())
        print(
            f"{name:40}{seconds:6.2f} s{peak_mb:5.0f} MB  {'ok' if met else 'MISSED':7}{said[:70]}",
            flush=True,
        )
    sys.exit(not all_met)


def give(taker, file):
    resource.setrlimit(resource.RLIMIT_CPU, (_GIVE_UP_SECONDS, _GIVE_UP_SECONDS))
    refused, said, seconds = to_command(taker, file) if taker in _COMMANDS else to_route(taker, Path(file))
    peak_kb = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(json.dumps([refused, said, seconds, int(peak_kb) * 1024 / 1e6]))


def to_command(name, file):
    from click.testing import CliRunner

    from foldwar.cli import main as foldwar

    done = CliRunner().invoke(foldwar, [*_COMMANDS[name], file], catch_exceptions=False)
    return done.exit_code != 0, done.output, time.process_time()


def to_route(path, file):
    from webapp.app import create_app

    app = create_app(file.parent / "data")
    with closing(app.extensions["database"]), file.open("rb") as content:
        if path in _FILE_FIELDS:
            body = {"data": {_FILE_FIELDS[path]: content}}
        elif content.peek(1).startswith(b"{"):
            body = {"input_stream": content, "content_type": "application/json"}
        else:
            body = {"json": {"name": "Club", "roster": content.read().decode()}}
        began = time.process_time()
        reply = app.test_client().post(path, **body)
        return 400 <= reply.status_code < 500, str(reply.json.get("error")), time.process_time() - began


if __name__ == "__main__":
    give(*sys.argv[2:]) if sys.argv[1:2] == ["--give"] else main(*sys.argv[1:])
