"""The arguments of `foldwar referee`: photos, with declarations among them."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from pathlib import Path

import click

from foldwar import Referee, Report

_DECLARATION = re.compile(
    r"(?P<do>pass|base)(:(?P<side>north|south))?|heal:(?P<medic>[^:]+):(?P<patient>[^:]+)"
)
_LAST_NUMBER = re.compile(r"\d+(?=\D*$)")


def declaration(argument: str) -> Callable[[Referee], Report] | None:
    """What an argument declares, such as `pass`, `base:north` or `heal:s3:s1`. None if it is a file."""
    said = _DECLARATION.fullmatch(argument)
    if said is None or os.path.isfile(argument):  # noqa: PTH113 - it raises nothing for a strange name
        return None
    if said["medic"]:
        return lambda referee: referee.heal(said["medic"], said["patient"])
    declare = Referee.pass_turn if said["do"] == "pass" else Referee.base
    return lambda referee: declare(referee, said["side"])  # type: ignore[arg-type]


def in_order_of_play(files: Iterable[str]) -> list[str]:
    """Puts right the order that a shell gives `turn*.jpg`: 1, 10, 2. Any other order stands as given."""
    ordered = []
    for _, alike in groupby(
        files, key=lambda file: _LAST_NUMBER.sub("0", str(Path(file).parent / Path(file).stem))
    ):
        run = list(alike)
        numbers = [found[0] for file in run if (found := _LAST_NUMBER.search(Path(file).stem))]
        if len(set(numbers)) == len(run) and _is_alphabetical(numbers):
            by_number = [file for _, file in sorted(zip(map(int, numbers), run, strict=True))]
            if by_number != run:
                click.echo(f"Playing {by_number[0]} to {by_number[-1]} by their numbers.", err=True)
            run = by_number
        ordered += run
    return ordered


def _is_alphabetical(numbers: list[str]) -> bool:
    # Some languages sort "turn10.jpg" before "turn1.jpg", and others after it.
    return all(first < second or first.startswith(second) for first, second in pairwise(numbers))
