"""A scored photo, with the pictures that its page shows. Nothing is stored, so they travel in the page."""

from dataclasses import dataclass

from rules.referee.wording import DOUBTS
from vision.report import pictures
from vision.report.overlay import MarkOverlay, bounds_mm, mark_overlay
from vision.report.result import Mark, Score
from vision.report.scoring import Scored
from webapp.mending.sketch import data_url


@dataclass(frozen=True)
class MarkView:
    mark: Mark
    overlay: MarkOverlay
    doubt: str | None
    evidence_url: str


@dataclass(frozen=True)
class ScoreView:
    score: Score
    sheet_url: str
    bounds_mm: tuple[float, float, float, float]
    cross_radius_mm: float
    marks: list[MarkView]


def score_view(scored: Scored) -> ScoreView:
    sheet, sizes = pictures.clean_sheet(scored.reading.page), scored.rules.mark_sizes
    marks = [
        MarkView(
            mark,
            mark_overlay(ruling),
            DOUBTS[ruling.doubt] if ruling.doubt else None,
            data_url(pictures.encode(pictures.evidence(sheet, ruling.mark, ruling.all_hits, sizes))),
        )
        for mark, ruling in zip(scored.score.marks, scored.rulings, strict=True)
    ]
    return ScoreView(
        scored.score, data_url(pictures.encode(sheet.pixels)), bounds_mm(sheet), sizes.cross_radius_mm, marks
    )
