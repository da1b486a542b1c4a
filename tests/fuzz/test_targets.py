"""Keeps the fuzzers working between runs of `make fuzz`: a seed that is refused would teach them nothing."""

from importlib import import_module

import pytest

from tests.fuzz.__main__ import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_are_accepted_and_nothing_is_not(name):
    with import_module(f"tests.fuzz.targets.{name}").target() as (seeds, check):
        assert [check(seed) for seed in seeds] == [True] * len(seeds)
        assert not check(b"")
