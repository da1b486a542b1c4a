"""`make fuzz`: runs the fuzzers, one to a core. Their corpora, logs and findings stay in build/fuzz."""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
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
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(partial(fuzz, seconds=asked.seconds), asked.targets))
    sys.exit(not all(clean))


def fuzz(name, seconds):
    """Runs one fuzzer, says how it went, and returns whether it found nothing."""
    (corpus := FOLDER / name).mkdir(parents=True, exist_ok=True)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={corpus}-", "-print_final_stats=1"]
    limits = ["-max_len=30000", "-timeout=60", "-rss_limit_mb=1500"]
    command = [sys.executable, "-m", "tests.fuzz.one", name, corpus, *options, *limits]
    with (log := FOLDER / f"{name}.log").open("w") as output:
        failed = subprocess.run(command, stdout=output, stderr=output).returncode
    inputs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace")) or ["0"]
    finding = f"FOUND: see {log}" if failed else "no finding"
    print(f"{name:8} {int(inputs[-1]):>10,} inputs   {finding}", flush=True)
    return not failed


if __name__ == "__main__":
    main()
