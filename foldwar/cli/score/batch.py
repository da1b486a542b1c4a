"""Scores many files side by side. Whatever one of them does, the rest are scored."""

import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2

from rules.house import HouseRules
from vision.decode import file_bytes
from vision.errors import Unreadable
from vision.report import pictures
from vision.report.result import Score
from vision.report.scoring import Failed, Scored, score_pages

# Each photo being read holds about 200 MB.
_MOST_WORKERS = 2


@dataclass(frozen=True)
class Answer:
    outcome: Score | Failed
    picture: bytes | None = None


@dataclass(frozen=True)
class Batch:
    rules: HouseRules
    paper_mm: tuple[float, float] | None
    picture_suffix: str | None  # None if no annotated sheet is wanted

    def answers(self, files: list[str]) -> Iterator[list[Answer]]:
        """Yields each file's pages in order, reading only a few files ahead."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        workers = min(len(files), cores, _MOST_WORKERS)
        cv2.setNumThreads(max(1, cores // workers))
        with ThreadPoolExecutor(workers) as pool:
            waiting: deque[Future[list[Answer]]] = deque()
            for file in files:
                waiting.append(pool.submit(self._pages, file))
                if len(waiting) > workers:
                    yield waiting.popleft().result()
            yield from (each.result() for each in waiting)

    def _pages(self, file: str) -> list[Answer]:
        answers = []
        try:
            for outcome in score_pages(file_bytes(Path(file)), file, self.rules, self.paper_mm):
                answers.append(self._answer(outcome))
        except Unreadable as error:
            answers.append(Answer(Failed(file, None, error)))
        except Exception as fault:
            message = f"Foldwar went wrong on this file ({type(fault).__name__}). Try another photo of it."
            answers.append(Answer(Failed(file, None, Unreadable("fault", message))))
        return answers

    def _answer(self, outcome: Scored | Failed) -> Answer:
        if isinstance(outcome, Failed):
            return Answer(outcome)
        if not self.picture_suffix:
            return Answer(outcome.score)
        sheet, verdict = pictures.clean_sheet(outcome.reading.page), outcome.score.verdict.text
        drawn = pictures.annotated(sheet, outcome.rulings, outcome.rules.mark_sizes, verdict)
        return Answer(outcome.score, pictures.encode(drawn, self.picture_suffix))
