"""Runs one fuzzer: `python -m tests.fuzz.one TARGET CORPUS_OR_FINDING [LIBFUZZER_OPTION...]`."""

import json
import random
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

from tests.fuzz.mutating import mutated


def main(name, corpus, *options):
    with atheris.instrument_imports(include=["rules", "webapp"]):
        module = import_module(f"tests.fuzz.targets.{name}")
    with module.target() as (seeds, check):
        if Path(corpus).is_dir():
            for number, seed in enumerate(seeds):
                Path(corpus, f"seed-{number}").write_bytes(seed)
        atheris.Setup([name, corpus, *options], check, custom_mutator=mutate)
        atheris.Fuzz()


def mutate(data, most_bytes, seed):
    """Changed bytes are seldom JSON any more, so JSON mostly has a value changed instead."""
    chance = random.Random(seed)
    if chance.random() < 0.9:
        with suppress(ValueError, RecursionError):
            return json.dumps(mutated(json.loads(data), chance)).encode()[:most_bytes]
    return atheris.Mutate(data, most_bytes)


if __name__ == "__main__":
    main(*sys.argv[1:])
