"""`make fuzz`: runs the fuzzers side by side. Their corpora, logs and findings stay in build/fuzz."""

import argparse
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

TARGETS = ("records", "rules", "rosters", "imports", "mending")
FOLDER = Path("build", "fuzz")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=TARGETS, help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=600)
    asked = parser.parse_args()
    if unknown := set(asked.targets) - set(TARGETS):
        parser.error(f"There is no fuzzer called {min(unknown)}. Choose from {', '.join(TARGETS)}.")
    with ExitStack() as held:
        runs = {name: held.enter_context(start(name, asked.seconds, held)) for name in asked.targets}
    for name, run in runs.items():
        log = FOLDER / f"{name}.log"
        inputs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace")) or ["0"]
        finding = f"FOUND: see {log}" if run.returncode else "no finding"
        print(f"{name:8} {int(inputs[-1]):>10,} inputs   {finding}")
    sys.exit(any(run.returncode for run in runs.values()))


def start(name, seconds, held):
    (corpus := FOLDER / name).mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={corpus}-", "-print_final_stats=1"]
    limits = ["-max_len=30000", "-timeout=60", "-rss_limit_mb=1500"]
    log = held.enter_context((FOLDER / f"{name}.log").open("w"))
    command = [sys.executable, "-m", "tests.fuzz.one", name, corpus, *options, *limits]
    return subprocess.Popen(command, stdout=log, stderr=log)


if __name__ == "__main__":
    main()
