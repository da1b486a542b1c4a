"""A folder of labelled sheets. Drawing one takes as long as a step of training, so each is drawn once."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from samples.training.examples import Example
from samples.training.labels import Labelled, label


@dataclass(frozen=True)
class Store:
    folder: Path

    def fill(self, seeds: range, draw: Callable[[Generator], Example]) -> None:
        """Draws the sheet of each seed that is not there yet."""
        for seed in seeds:
            if not (path := self.folder / f"{seed:06}.npz").exists():
                rng = np.random.default_rng(seed)
                label(rng, draw(rng)).save(path)

    def add(self, name: str, sheet: Labelled, copies: int) -> None:
        for copy in range(copies):
            sheet.save(self.folder / f"{name}-{copy}.npz")

    def some(self, rng: Generator, count: int) -> list[Labelled]:
        """Random sheets, of those that are there now: more may be drawn while a network trains."""
        paths = self._paths()
        return [Labelled.load(paths[index]) for index in rng.integers(len(paths), size=count)]

    def __iter__(self) -> Iterator[Labelled]:
        return map(Labelled.load, self._paths())

    def _paths(self) -> list[str]:
        return sorted(entry.path for entry in os.scandir(self.folder) if entry.name.endswith(".npz"))
